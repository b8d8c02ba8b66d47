package io.mapjoin.result;

import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.input.layout.DelimitedLayout;
import io.mapjoin.input.layout.FixedWidthLayout;
import io.mapjoin.input.layout.Layout;
import io.mapjoin.input.layout.LayoutCatalog;
import io.mapjoin.input.schema.ColumnInference;
import io.mapjoin.result.metadata.Report;
import io.mapjoin.spec.column.Columns;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Gives a report in format 1 the columns of the current format. Its stored rules were incomplete, so only the names and
 * roles are kept: the rules come from the layouts that it names, and from a sample of its rows.
 */
final class Format1Migration {
    private static final int SAMPLE_POINT_COUNT = 8;
    private static final int ROWS_PER_SAMPLE_POINT = 64;
    private static final int MAX_SAMPLE_FIELDS = 500_000;
    private static final Pattern DUPLICATE_SUFFIX_PATTERN = Pattern.compile("_\\d$");
    private static final Set<ColumnRole> STATION_ROLES = EnumSet.of(
            ColumnRole.NAME, ColumnRole.LATITUDE, ColumnRole.LONGITUDE, ColumnRole.ELEVATION, ColumnRole.OTHER);

    private final Report report;
    private final List<Column> storedColumns;
    private final Schema storedSchema;
    private final List<List<String>> sampleRows = new ArrayList<>();
    private final boolean isSampleComplete;
    private final Layout stationLayout;

    private Format1Migration(Report report, RowSource rows) {
        this.report = report;
        storedColumns = report.columns();
        storedSchema = new Schema(storedColumns);
        stationLayout = findLayout(report.stations().input().layout());
        int pageSize = Math.max(
                1,
                Math.min(
                        ROWS_PER_SAMPLE_POINT,
                        MAX_SAMPLE_FIELDS / SAMPLE_POINT_COUNT / Math.max(1, storedColumns.size())));
        long stride = Math.max(pageSize, (rows.getRowCount() - pageSize) / SAMPLE_POINT_COUNT);
        for (long firstRow = 0; firstRow < rows.getRowCount(); firstRow += stride) {
            rows.readRows(firstRow, pageSize).forEach(row -> sampleRows.add(List.of(row)));
        }
        isSampleComplete = stride == pageSize;
    }

    static Report migrateReport(Report report, RowSource rows) {
        return new Format1Migration(report, rows).createReport();
    }

    private static Layout findLayout(String id) {
        return Layout.findById(id).orElse(Layout.TABLE);
    }

    private Report createReport() {
        Layout storedLayout = findLayout(report.weather().layout());
        int weatherStart = Math.max(1, Math.min(storedColumns.size(), findWeatherStart(storedLayout)));
        List<Column> columns =
                new ArrayList<>(List.of(Column.of(storedColumns.get(0).name(), ColumnRole.ID)));
        migrateColumns(stationLayout, 1, weatherStart).stream()
                .map(Columns::toStationResultColumn)
                .forEach(columns::add);
        migrateColumns(detectVariant(storedLayout, weatherStart), weatherStart, storedColumns.size()).stream()
                .map(Columns::toWeatherResultColumn)
                .forEach(columns::add);
        Report.StationListSummary stations = report.stations();
        return new Report(
                report.formatVersion(),
                report.job(),
                report.finishedAt(),
                report.sorted(),
                columns,
                report.rowCounts(),
                report.valueCounts(),
                report.weather(),
                new Report.StationListSummary(
                        stations.input(),
                        stations.stationCount(),
                        stations.matchedStationCount(),
                        stations.malformedRowCount(),
                        migrateDetailColumns(),
                        stations.rowsPerStation(),
                        weatherStart - 1),
                report.lookup(),
                report.unmatchedKeys(),
                report.counters(),
                report.timings());
    }

    /** Returns the index of the first column from the weather input, which format 1 does not record. */
    private int findWeatherStart(Layout weatherLayout) {
        List<String> stationNames = report.job().input().stationOptions().columns();
        List<String> weatherNames = report.job().input().weatherOptions().columns();
        if (stationNames.isEmpty() && Column.indexOf(storedColumns, ColumnRole.NAME) == 1) {
            return 2;
        }
        if (!selectsAllColumns(stationNames)) {
            return 1 + countSelectedColumns(stationNames, "");
        }
        if (!selectsAllColumns(weatherNames)) {
            return storedColumns.size()
                    - countSelectedColumns(weatherNames, report.weather().key());
        }
        int columnIndex = 1;
        while (columnIndex < storedColumns.size() && mayBeStationColumn(columnIndex, weatherLayout)) {
            columnIndex++;
        }
        return columnIndex;
    }

    private static boolean selectsAllColumns(List<String> names) {
        return names.isEmpty() || (names.size() == 1 && names.get(0).equalsIgnoreCase("all"));
    }

    private static int countSelectedColumns(List<String> names, String keyName) {
        return (int) names.stream()
                .map(name -> name.strip().toLowerCase(Locale.ROOT))
                .filter(name -> !name.equals("none") && !name.equalsIgnoreCase(keyName))
                .distinct()
                .count();
    }

    /** If both inputs have a column of one name, the first is the station's and the second has a suffix. */
    private boolean mayBeStationColumn(int columnIndex, Layout weatherLayout) {
        Column column = storedColumns.get(columnIndex);
        return STATION_ROLES.contains(column.role())
                && (storedSchema.indexOf(column.name() + "_2") > columnIndex
                        || !Columns.isDeclared(findDefinition(weatherLayout, getInputName(columnIndex))));
    }

    /** Returns the column's name without the suffix that made it unique. */
    private String getInputName(int columnIndex) {
        String name = storedColumns.get(columnIndex).name();
        String baseName = DUPLICATE_SUFFIX_PATTERN.matcher(name).replaceFirst("");
        int baseIndex = storedSchema.indexOf(baseName);
        return baseIndex >= 0 && baseIndex < columnIndex ? baseName : name;
    }

    /** Selects the layout's variant. Format 1 also gave the name {@code cdo} to GSOM and LCD files. */
    private Layout detectVariant(Layout layout, int weatherStart) {
        if (!(layout instanceof DelimitedLayout delimitedLayout)
                || delimitedLayout.isPositional()
                || layout.inputRole() == null) {
            return layout;
        }
        List<Integer> indexes = IntStream.concat(IntStream.of(0), IntStream.range(weatherStart, storedColumns.size()))
                .boxed()
                .toList();
        DelimitedLayout variant = LayoutCatalog.detectDelimitedLayout(
                layout.id().equals("cdo") ? null : delimitedLayout,
                indexes.stream().map(this::getInputName).toList(),
                sampleRows.stream()
                        .map(row -> indexes.stream().map(row::get).toList())
                        .toList());
        return variant.inputRole() == null ? layout : variant;
    }

    private List<Column> migrateColumns(Layout layout, int fromIndex, int toIndex) {
        List<Column> definitions = new ArrayList<>();
        List<Column> layoutColumns = listColumns(layout);
        boolean isPositional = layout instanceof DelimitedLayout delimitedLayout && delimitedLayout.isPositional();
        boolean hasFileOrder =
                selectsAllColumns(report.job().input().weatherOptions().columns())
                        && toIndex - fromIndex == layoutColumns.size() - 1;
        for (int columnIndex = fromIndex; columnIndex < toIndex; columnIndex++) {
            Column storedColumn = storedColumns.get(columnIndex);
            Column definition = findDefinition(layout, getInputName(columnIndex));
            // A header may have renamed the columns of a positional layout.
            if (isPositional && hasFileOrder) {
                definition = layoutColumns.get(1 + columnIndex - fromIndex);
            } else if (isPositional && !Columns.isDeclared(definition)) {
                definition =
                        findDefinitionByRole(layoutColumns, storedColumn.role()).orElse(definition);
            }
            definitions.add(
                    Columns.isDeclared(definition) && storedColumn.role() != ColumnRole.NAME
                            ? definition
                            : definition.withRole(storedColumn.role()));
        }
        List<Column> columns = ColumnInference.inferColumns(
                definitions,
                sampleRows.stream().map(row -> row.subList(fromIndex, toIndex)).toList(),
                layout.inputRole() != null,
                isSampleComplete);
        return Columns.renameColumns(
                columns,
                storedColumns.subList(fromIndex, toIndex).stream()
                        .map(Column::name)
                        .toList());
    }

    private List<Column> migrateDetailColumns() {
        List<Column> columns = new ArrayList<>();
        for (Column storedColumn : report.stations().detailColumns()) {
            columns.add(findDefinitionByRole(listColumns(stationLayout), storedColumn.role())
                    .orElse(Column.of("", storedColumn.role()))
                    .withName(storedColumn.name()));
        }
        return Columns.concatenateTables(List.of(ColumnInference.inferColumns(columns, List.of(), false, false)));
    }

    private static List<Column> listColumns(Layout layout) {
        return layout instanceof FixedWidthLayout fixedWidthLayout
                ? fixedWidthLayout.getColumns()
                : ((DelimitedLayout) layout).knownColumns();
    }

    private static Column findDefinition(Layout layout, String name) {
        if (layout instanceof DelimitedLayout delimitedLayout && !delimitedLayout.isPositional()) {
            return delimitedLayout.resolveColumn(0, name);
        }
        List<Column> layoutColumns = listColumns(layout);
        int index = Column.indexOf(layoutColumns, name);
        return index < 0 ? Column.of(name) : layoutColumns.get(index);
    }

    /** In format 1, the value of an element had the role {@link ColumnRole#TEMPERATURE}. */
    private static Optional<Column> findDefinitionByRole(List<Column> layoutColumns, ColumnRole role) {
        return layoutColumns.stream()
                .filter(column -> role != ColumnRole.OTHER
                        && role == (column.elements().isEmpty() ? column.role() : ColumnRole.TEMPERATURE))
                .findFirst();
    }
}
