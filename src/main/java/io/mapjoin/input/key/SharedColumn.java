package io.mapjoin.input.key;

import io.mapjoin.engine.lookup.KeyNormalizer;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.input.detect.FieldType;
import io.mapjoin.input.layout.ColumnNameClassifier;
import io.mapjoin.input.lookup.LookupInput;
import io.mapjoin.input.table.ColumnSelection;
import io.mapjoin.input.table.InputTable;
import io.mapjoin.input.table.RowSample;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A column that both inputs have besides the key. If its values contradict a match, the ids are unique only within one
 * value of the column, such as one network.
 */
final class SharedColumn {
    private static final int SAMPLE_POINT_COUNT = 64;
    private static final int SAMPLE_ROW_COUNT = 20_000;

    /** The names of columns that are compared even if the two inputs have no value in common. */
    private static final Pattern NETWORK_PATTERN = Pattern.compile("(network|agency|provider)(id|code)?");

    final int weatherIndex;
    final int stationIndex;

    private final Set<String> weatherValues = new HashSet<>();
    private final Map<String, Set<String>> weatherValuesById = new HashMap<>();
    private final Map<String, Set<String>> stationValuesById = new HashMap<>();

    /** False if the inputs may spell the same value differently, such as {@code DE} and {@code Germany}. */
    private boolean comparable;

    private SharedColumn(int weatherIndex, int stationIndex, String name) {
        this.weatherIndex = weatherIndex;
        this.stationIndex = stationIndex;
        comparable = NETWORK_PATTERN.matcher(name).matches();
    }

    /** Returns the shared columns in which a sampled row differs from a station row that it matches on {@code pair}. */
    static List<SharedColumn> findContradicting(
            InputTable weather, InputTable stations, KeyPair pair, List<KeySample> weatherSamples) {
        List<SharedColumn> columns = listColumns(stations, pair, weatherSamples);
        if (columns.isEmpty()) {
            return columns;
        }
        ColumnSelection weatherSelection = new ColumnSelection(
                pair.weather.key(),
                columns.stream().map(column -> column.weatherIndex).toList());
        for (List<String> row : RowSample.sampleEvenly(
                        weather, weather.createSources(weatherSelection), SAMPLE_POINT_COUNT, SAMPLE_ROW_COUNT)
                .rows()) {
            visitValues(row, columns, SharedColumn::addWeatherValue);
        }
        ColumnSelection stationSelection = new ColumnSelection(
                pair.station.key(),
                columns.stream().map(column -> column.stationIndex).toList());
        LookupInput.scanSources(stations, stations.createSources(stationSelection), (source, batch) -> {
            for (int rowIndex = 0; rowIndex < batch.size; rowIndex++) {
                visitValues(batch.getFields(rowIndex), columns, SharedColumn::addStationValue);
            }
        });
        return columns.stream().filter(SharedColumn::contradictsMatch).toList();
    }

    private static List<SharedColumn> listColumns(InputTable stations, KeyPair pair, List<KeySample> weatherSamples) {
        List<SharedColumn> columns = new ArrayList<>();
        if (!stations.hasHeader()) {
            return columns;
        }
        List<String> stationNames = stations.getColumns().stream()
                .map(column -> ColumnNameClassifier.normalizeName(column.name()))
                .toList();
        for (KeySample sample : weatherSamples) {
            int stationIndex = sample.headerName().isEmpty() ? -1 : stationNames.indexOf(sample.headerName());
            if (stationIndex >= 0
                    && mayQualifyIds(sample, stations.getColumns().get(stationIndex))
                    && !pair.weather.key().columns().containsAll(sample.key().columns())
                    && !pair.station.key().columns().contains(stationIndex)) {
                columns.add(new SharedColumn(sample.key().columns().get(0), stationIndex, sample.headerName()));
            }
        }
        return columns;
    }

    /** Names, measurements, row numbers and the ids of other systems differ for reasons other than a wrong match. */
    private static boolean mayQualifyIds(KeySample sample, Column stationColumn) {
        KeyHint hint = KeyHint.ofHeader(stationColumn);
        return (hint == KeyHint.NONE
                        || (hint == KeyHint.ID && !sample.headerName().equals("id")))
                && (stationColumn.role() == ColumnRole.ID || stationColumn.role() == ColumnRole.OTHER)
                && (!sample.numbersRows()
                        || NETWORK_PATTERN.matcher(sample.headerName()).matches());
    }

    private interface ValueVisitor {
        void visitValue(SharedColumn column, String id, String value);
    }

    private static void visitValues(List<String> row, List<SharedColumn> columns, ValueVisitor visitor) {
        String id = KeyNormalizer.normalizeKey(row.get(0));
        for (int i = 0; i < columns.size() && !id.isEmpty(); i++) {
            String value = KeyNormalizer.normalizeKey(row.get(i + 1));
            if (FieldType.of(value) == FieldType.TEXT || FieldType.parseUnsignedInt(value) >= 0) {
                visitor.visitValue(columns.get(i), id, value);
            }
        }
    }

    private void addWeatherValue(String id, String value) {
        weatherValues.add(value);
        weatherValuesById.computeIfAbsent(id, unused -> new HashSet<>()).add(value);
    }

    private void addStationValue(String id, String value) {
        comparable |= weatherValues.contains(value);
        if (weatherValuesById.containsKey(id)) {
            stationValuesById.computeIfAbsent(id, unused -> new HashSet<>()).add(value);
        }
    }

    private boolean contradictsMatch() {
        return comparable
                && (hasUnlistedValue() || stationValuesById.values().stream().anyMatch(values -> values.size() > 1));
    }

    /** Returns true if the weather has a listed id with a value that the station list does not have for that id. */
    boolean hasUnlistedValue() {
        return stationValuesById.entrySet().stream()
                .anyMatch(entry ->
                        !entry.getValue().containsAll(weatherValuesById.getOrDefault(entry.getKey(), Set.of())));
    }
}
