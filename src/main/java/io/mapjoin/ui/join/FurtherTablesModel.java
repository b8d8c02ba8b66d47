package io.mapjoin.ui.join;

import io.mapjoin.engine.schema.Column;
import io.mapjoin.input.preview.JoinPreview;
import io.mapjoin.result.metadata.LookupSummary;
import io.mapjoin.spec.JobOptions;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.spec.LookupSpec;
import io.mapjoin.ui.concurrent.TaskRunner;
import io.mapjoin.ui.model.Observables;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The view model of the tables whose columns a job adds to the station list. */
final class FurtherTablesModel {
    /** The column names of each table, by location. They are read separately, because a preview needs a valid key. */
    final ObjectProperty<Map<String, List<String>>> columnNames = new SimpleObjectProperty<>(Map.of());

    private final JoinModel model;
    private final TaskRunner columnRunner;

    /** The number of station columns before a table was added, until its columns have been selected; otherwise -1. */
    private int previousColumnCount = -1;

    /**
     * One further table.
     *
     * @param key the key as {@code STATION_COLUMN=LOOKUP_COLUMN}, or empty if it is neither selected nor detected
     * @param match the match report, or null without a preview of this table
     */
    record Entry(String location, List<String> columnNames, String key, LookupSummary.@Nullable TableMatch match) {}

    FurtherTablesModel(JoinModel model) {
        this.model = model;
        columnRunner = new TaskRunner(model.executor);
        model.baseJob.map(job -> job.input().lookup().tables()).subscribe((oldTables, tables) -> loadColumnNames());
        Observables.addChangeListener(this::selectAddedColumns, model.previewResult);
    }

    private LookupSpec getSpec() {
        return model.baseJob.get().input().lookup();
    }

    private void loadColumnNames() {
        JobSpec job = model.baseJob.get().with(JobOptions.CLUSTER, model.getClusterName());
        columnRunner.startTask(
                () -> model.previewService.loadTableColumnNames(job),
                columnNames::set,
                model.notificationModel::showWarning);
    }

    List<Entry> listEntries() {
        List<String> tables = getSpec().tables();
        JoinPreview preview = model.previewResult.get().joinPreview();
        List<LookupSummary.TableMatch> matches =
                preview == null ? List.of() : preview.lookup().summary().tables();
        return IntStream.range(0, tables.size())
                .mapToObj(index -> createEntry(index, matches.size() == tables.size() ? matches.get(index) : null))
                .toList();
    }

    private Entry createEntry(int index, LookupSummary.@Nullable TableMatch match) {
        LookupSpec spec = getSpec();
        String location = spec.tables().get(index);
        List<String> names = columnNames.get().getOrDefault(location, List.of());
        String key;
        if (spec.tableKeys().size() == spec.tables().size()) {
            key = spec.tableKeys().get(index);
        } else if (match != null) {
            key = match.stationKey() + "=" + match.key();
        } else {
            key = spec.tableKeys().stream()
                    .filter(text -> names.contains(StringUtils.substringAfter(text, '=')))
                    .findFirst()
                    .orElse("");
        }
        return new Entry(location, names, key, match);
    }

    void addTable(String location) {
        previousColumnCount = model.stations.getExtendedColumns().size();
        model.setOption(
                JobOptions.LOOKUPS,
                Stream.concat(getSpec().tables().stream(), Stream.of(location))
                        .distinct()
                        .toList());
    }

    /** The default selection includes the columns of a new table, but an explicit one must be extended. */
    private void selectAddedColumns() {
        int columnCount = model.stations.getExtendedColumns().size();
        if (previousColumnCount >= 0 && columnCount > previousColumnCount) {
            List<Integer> columnIndexes = Stream.concat(
                            model.stations.getValueColumns().stream(),
                            IntStream.range(previousColumnCount, columnCount).boxed())
                    .distinct()
                    .toList();
            previousColumnCount = -1;
            if (!columnIndexes.equals(model.stations.getValueColumns())) {
                model.stations.selectValueColumns(columnIndexes);
            }
        }
    }

    void setKey(int index, String stationColumn, String tableColumn) {
        List<String> keys = listKeys();
        keys.set(index, stationColumn + "=" + tableColumn);
        keys.removeIf(String::isEmpty);
        model.setOption(JobOptions.LOOKUP_KEYS, keys);
    }

    private List<String> listKeys() {
        return listEntries().stream().map(Entry::key).collect(Collectors.toCollection(ArrayList::new));
    }

    void removeTable(int index) {
        List<String> removedNames = listEntries().get(index).columnNames();
        List<String> keys = listKeys();
        List<String> tables = new ArrayList<>(getSpec().tables());
        keys.remove(index);
        tables.remove(index);
        keys.removeIf(String::isEmpty);
        previousColumnCount = -1;
        // A column of a table has a numeric suffix if an earlier column has its name.
        model.stations.setOption(
                JobOptions.COLUMNS,
                model.stations.getOptions().columns().stream()
                        .filter(name -> Column.indexOf(model.stations.getColumns(), name) >= 0
                                || !(removedNames.contains(name)
                                        || removedNames.contains(name.replaceFirst("_\\d+$", ""))))
                        .toList());
        model.baseJob.set(model.baseJob.get().with(JobOptions.LOOKUPS, tables).with(JobOptions.LOOKUP_KEYS, keys));
    }
}
