package io.mapjoin.input.filter;

import io.mapjoin.engine.filter.Condition;
import io.mapjoin.engine.filter.Variable;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ObservationTime;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.UnitSystem;
import io.mapjoin.input.ResolvedInputs;
import io.mapjoin.spec.InputRole;
import io.mapjoin.spec.column.Columns;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The columns that a job's conditions can refer to: those of the result under their names there, followed by the
 * columns of both inputs that are not written.
 *
 * @param origins the input column of each column of {@code schema}
 */
public record ConditionScope(Schema schema, List<Origin> origins) {
    /** The index in an {@link Origin} of the weather key, which may be composed of several columns. */
    static final int KEY = -1;

    /** A column of an input's table. */
    public record Origin(InputRole role, int columnIndex) {}

    public static ConditionScope of(ResolvedInputs inputs, UnitSystem unitSystem) {
        List<Column> resultColumns = inputs.getJoinColumns();
        Set<Origin> origins = new LinkedHashSet<>(List.of(new Origin(InputRole.WEATHER, KEY)));
        addOrigins(InputRole.STATIONS, inputs.stations().getSelection().valueColumns().stream(), origins);
        addOrigins(InputRole.WEATHER, inputs.weatherSelection().valueColumns().stream(), origins);
        Schema weatherSchema = inputs.getWeatherSchema();
        Schema stationSchema = inputs.getStationSchema();
        List<Integer> keyColumns = inputs.weatherSelection().key().columns();
        addOrigins(
                InputRole.WEATHER,
                IntStream.range(0, weatherSchema.getColumnCount())
                        .boxed()
                        .filter(columnIndex -> !keyColumns.equals(List.of(columnIndex))),
                origins);
        addOrigins(
                InputRole.STATIONS,
                IntStream.range(0, stationSchema.getColumnCount())
                        .boxed()
                        .filter(columnIndex -> !stationSchema
                                .getColumn(columnIndex)
                                .name()
                                .equalsIgnoreCase(resultColumns.get(0).name())),
                origins);
        List<Column> columns = new ArrayList<>();
        for (Origin origin : origins) {
            // The input's definition is used, because the result's lacks what depends on unwritten columns.
            Column column = origin.columnIndex == KEY
                    ? resultColumns.get(0)
                    : origin.role == InputRole.WEATHER
                            ? Columns.toWeatherResultColumn(weatherSchema.getColumn(origin.columnIndex))
                            : Columns.toStationResultColumn(stationSchema.getColumn(origin.columnIndex));
            boolean isWritten = columns.size() < resultColumns.size();
            columns.add(
                    isWritten
                            ? column.withName(resultColumns.get(columns.size()).name())
                            : column);
        }
        return new ConditionScope(
                new Schema(Columns.withUniqueNames(columns)).withUnitSystem(unitSystem), List.copyOf(origins));
    }

    private static void addOrigins(InputRole role, Stream<Integer> columnIndexes, Set<Origin> origins) {
        columnIndexes.forEach(columnIndex -> origins.add(new Origin(role, columnIndex)));
    }

    InputRole getRole(Condition condition) {
        int columnIndex = condition.variable.columnIndex;
        return columnIndex == Variable.OBSERVATION_TIME ? InputRole.WEATHER : origins.get(columnIndex).role;
    }

    /** Returns the indexes in its input's table of the columns that {@code condition} tests. */
    Stream<Integer> getInputColumnIndexes(Condition condition) {
        int columnIndex = condition.variable.columnIndex;
        List<Integer> columnIndexes = columnIndex == Variable.OBSERVATION_TIME
                ? new ObservationTime(schema).getColumnIndexes()
                : List.of(columnIndex);
        return columnIndexes.stream().map(index -> origins.get(index).columnIndex);
    }
}
