package io.mapjoin.input;

import io.mapjoin.engine.buffer.KeyDictionary;
import io.mapjoin.engine.format.text.InputSource;
import io.mapjoin.engine.lookup.DuplicateKeyPolicy;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.engine.schema.ObservationTime;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.input.detect.DetectedFile;
import io.mapjoin.input.detect.DetectedFile.HeaderStatus;
import io.mapjoin.input.key.JoinKeyResolver;
import io.mapjoin.input.listing.InputFileLister;
import io.mapjoin.input.lookup.LookupInput;
import io.mapjoin.input.read.ReadContext;
import io.mapjoin.input.schema.InputSchema;
import io.mapjoin.input.site.SiteAssignment;
import io.mapjoin.input.site.SiteTable;
import io.mapjoin.input.table.ColumnSelection;
import io.mapjoin.input.table.InputTable;
import io.mapjoin.spec.InputRole;
import io.mapjoin.spec.InputSpec;
import io.mapjoin.spec.JobOptions;
import io.mapjoin.spec.LookupSpec;
import io.mapjoin.spec.ReadOptions;
import io.mapjoin.spec.column.ColumnUnits;
import io.mapjoin.spec.column.Columns;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Both inputs with detected formats and resolved keys, and with the station list loaded. Previews and runs use it. */
public record ResolvedInputs(
        InputTable weather,
        ColumnSelection weatherSelection,
        InputSchema weatherSchema,
        LookupInput stations,
        @Nullable SiteTable sites) {
    public static ResolvedInputs read(InputSpec spec, ReadContext context) {
        ResolvedInputs inputs = readWithCheckedHeaders(spec, context);
        inputs.weatherSelection.valueColumns().forEach(inputs.weatherSchema::validateColumn);
        inputs.stations.getSelection().valueColumns().forEach(inputs.stations.getSchema()::validateColumn);
        inputs.readPeriods(spec);
        inputs = new ResolvedInputs(
                inputs.weather,
                inputs.weatherSelection,
                inputs.weatherSchema,
                inputs.stations,
                inputs.readSites(spec.lookup(), context));
        return spec.columnUnits().isEmpty() ? inputs : inputs.applyUnits(spec.columnUnits());
    }

    /**
     * Periods are detected only without a policy for duplicates, which is the user's choice among the rows of an id.
     */
    private void readPeriods(InputSpec spec) {
        List<String> columnNames = spec.lookup().periodColumns();
        boolean hasTime = hasObservationTime();
        if (columnNames.size() == 2 && !hasTime) {
            throw InputRole.WEATHER.createValidationError("lookup.periodsNeedTime", weather.getDisplayName());
        }
        if (columnNames.size() == 2
                || (columnNames.isEmpty() && hasTime && spec.duplicates() == DuplicateKeyPolicy.STOP)) {
            stations.readPeriods(columnNames);
        }
    }

    private boolean hasObservationTime() {
        return !new ObservationTime(getWeatherSchema()).getColumnIndexes().isEmpty();
    }

    /**
     * Creates the error for an observation whose {@code id} has conflicting rows. It says if only a missing time
     * prevents the use of periods.
     */
    public MapJoinException createDuplicateKeyError(String id) {
        MapJoinException error = stations.createDuplicateKeyError(id);
        if (hasObservationTime()) {
            return error;
        }
        stations.readPeriods(List.of());
        return stations.getPeriods() == null
                ? error
                : InputRole.WEATHER.createValidationError("lookup.duplicateWithoutTime", weather.getDisplayName(), id);
    }

    private @Nullable SiteTable readSites(LookupSpec spec, ReadContext context) {
        if (!spec.hasSites()) {
            if (spec.nearestCount() != null || spec.maxDistanceKilometres() != null) {
                throw MapJoinException.invalidJob("lookup.needsSites");
            }
            return null;
        }
        if (!stations.getDetails().hasCoordinates()) {
            throw InputRole.STATIONS.createValidationError(
                    "lookup.noStationCoordinates", stations.getInputTable().getDisplayName());
        }
        return SiteTable.read(spec, context);
    }

    private static ResolvedInputs readWithCheckedHeaders(InputSpec spec, ReadContext context) {
        ReadOptions weatherOptions = spec.weatherOptions();
        ReadOptions stationOptions = spec.stationOptions();
        ResolvedInputs inputs = read(spec, weatherOptions, stationOptions, context);
        // If the name of the weather key is a station id, the first row of one of the inputs was misclassified.
        int stationIndex = inputs.findKeyNameAmongIds();
        if (stationIndex == KeyDictionary.ABSENT) {
            return inputs;
        }
        if (!inputs.hasCertainWeatherHeader()) {
            return inputs.mayHeaderBeData()
                    ? read(spec, weatherOptions.withoutHeader(), stationOptions, context)
                    : inputs;
        }
        HeaderStatus listHeaderStatus =
                inputs.stations.getInputTable().getRepresentativeFile().headerStatus();
        return stationIndex == 0 && stationOptions.header() == null && listHeaderStatus != HeaderStatus.PRESENT
                ? read(spec, weatherOptions, stationOptions.with(JobOptions.HEADER, true), context)
                : inputs;
    }

    private static ResolvedInputs read(
            InputSpec spec, ReadOptions weatherOptions, ReadOptions stationOptions, ReadContext context) {
        Set<String> stationLocations = Stream.concat(
                        Stream.of(spec.stations()),
                        Stream.concat(
                                spec.lookup().tables().stream(),
                                Stream.of(spec.lookup().sitesFile()).filter(location -> !location.isEmpty())))
                .map(location -> InputFileLister.statFile(InputRole.STATIONS, location, context.storage()).location)
                .collect(Collectors.toSet());
        InputTable weather =
                InputTable.read(InputRole.WEATHER, spec.weather(), stationLocations, weatherOptions, context);
        try {
            return resolveKeys(spec, weather, stationOptions, context);
        } catch (LookupInput.NonEmptyTrailingFieldException e) {
            return resolveKeys(spec, weather, stationOptions, context.withEmptyColumnsKept());
        }
    }

    /** Returns the index of the station whose id is the header of the weather key, or {@link KeyDictionary#ABSENT}. */
    private int findKeyNameAmongIds() {
        return weather.hasHeader() && weatherSelection.key().columns().size() == 1
                ? stations.getLookupTable().getIds().find(weatherSelection.key().getColumnName(weather.getColumns()))
                : KeyDictionary.ABSENT;
    }

    private boolean hasCertainWeatherHeader() {
        DetectedFile file = weather.getRepresentativeFile();
        return weather.getOptions().header() != null
                || weather.getLayout().inputRole() != null
                || (file.headerStatus() == HeaderStatus.PRESENT
                        && file.columns().stream().anyMatch(column -> column.role() != ColumnRole.OTHER));
    }

    private boolean mayHeaderBeData() {
        Column keyColumn =
                weather.getColumns().get(weatherSelection.key().columns().get(0));
        // An ambiguous header of the station list is also loaded as a row, so column names of the list are excluded.
        return keyColumn.role() == ColumnRole.OTHER
                && Column.indexOf(stations.getInputTable().getColumns(), keyColumn.name()) < 0;
    }

    private static ResolvedInputs resolveKeys(
            InputSpec spec, InputTable weather, ReadOptions stationOptions, ReadContext context) {
        InputTable stations = InputTable.read(
                InputRole.STATIONS, spec.getFiles(InputRole.STATIONS), Set.of(), stationOptions, context);
        SwappedInputValidator.validateInputOrder(weather, stations);
        SelfJoinValidator.validateDisjoint(weather, stations, spec.stations());
        JoinKeyResolver.ResolvedKeys keys = new JoinKeyResolver(weather, stations).resolveKeys();
        LookupInput lookupInput = LookupInput.read(
                FurtherTableReader.extendList(stations, keys.stationKey(), spec, context),
                keys.stationRowCount(),
                spec);
        return new ResolvedInputs(
                weather,
                ColumnSelection.ofWeather(weather, keys.weatherKey()),
                InputSchema.infer(weather, keys.weatherKey()),
                lookupInput,
                null);
    }

    /** A name in {@code unitsByColumnName} is that of a result column or, failing that, of an unwritten column. */
    private ResolvedInputs applyUnits(Map<String, String> unitsByColumnName) {
        List<Column> weatherColumns = getWeatherSchema().getColumns();
        List<Column> resultColumns = getJoinColumns();
        List<Column> namedColumns = new ArrayList<>(weatherColumns);
        namedColumns.addAll(getStationSchema().getColumns());
        // Indexes refer to namedColumns. The written columns come first, so that they keep their names in the result.
        Set<Integer> indexes = new LinkedHashSet<>();
        stations.getSelection().valueColumns().forEach(index -> indexes.add(weatherColumns.size() + index));
        indexes.addAll(weatherSelection.valueColumns());
        IntStream.range(0, namedColumns.size()).forEach(indexes::add);
        List<Column> scope = new ArrayList<>(List.of(resultColumns.get(0)));
        for (int index : indexes) {
            Column column = namedColumns.get(index);
            scope.add(
                    scope.size() < resultColumns.size()
                            ? column.withName(resultColumns.get(scope.size()).name())
                            : column);
        }
        Schema statedSchema = ColumnUnits.applyUnits(new Schema(scope), unitsByColumnName);
        int scopeIndex = 1;
        for (int index : indexes) {
            namedColumns.set(
                    index,
                    statedSchema
                            .getColumn(scopeIndex++)
                            .withName(namedColumns.get(index).name()));
        }
        stations.setColumns(namedColumns.subList(weatherColumns.size(), namedColumns.size()));
        return new ResolvedInputs(
                weather,
                weatherSelection,
                weatherSchema.withColumns(namedColumns.subList(0, weatherColumns.size())),
                stations,
                sites);
    }

    /** Returns the typed columns of the weather input, in the order of its table, whether they are written or not. */
    public Schema getWeatherSchema() {
        return weatherSchema.schema();
    }

    /** Returns the typed columns of the station list, in the order of its table, whether they are written or not. */
    public Schema getStationSchema() {
        return stations.getSchema().schema();
    }

    /** Creates a source for each weather file, projected to the key and the selected columns. */
    public List<InputSource> createSources() {
        return weather.createSources(weatherSelection);
    }

    /** Returns the tables that the job reads. */
    public List<InputTable> listTables() {
        List<InputTable> tables = new ArrayList<>(List.of(weather, stations.getInputTable()));
        stations.getList()
                .getFurtherTables()
                .forEach(table -> tables.add(table.content().getInputTable()));
        if (sites != null && sites.inputTable() != null) {
            tables.add(sites.inputTable());
        }
        return tables;
    }

    /**
     * Returns the columns of {@link #getJoinColumns}, with the site's columns and its distance after the station
     * columns.
     */
    public List<Column> getResultColumns() {
        List<Column> joinColumns = getJoinColumns();
        if (sites == null) {
            return joinColumns;
        }
        // The site's columns are renamed last, so that a column has the same name in a job without sites.
        List<Column> columns = new ArrayList<>(Columns.concatenateTables(
                List.of(joinColumns, sites.columns(), List.of(SiteAssignment.DISTANCE_COLUMN))));
        Collections.rotate(
                columns.subList(1 + stations.getSelection().valueColumns().size(), columns.size()),
                columns.size() - joinColumns.size());
        return columns;
    }

    /** Returns the id, the station columns and the weather columns. Names are unique, ignoring case. */
    public List<Column> getJoinColumns() {
        return Columns.concatenateTables(List.of(
                List.of(Column.of(
                        weather.hasHeader() ? weatherSelection.key().getColumnName(weather.getColumns()) : "id",
                        ColumnRole.ID)),
                stations.getAddedColumns(),
                weatherSelection.valueColumns().stream()
                        .map(index ->
                                Columns.toWeatherResultColumn(getWeatherSchema().getColumn(index)))
                        .toList()));
    }
}
