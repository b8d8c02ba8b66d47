package io.mapjoin.ui.result.stations;

import io.mapjoin.engine.filter.Variable;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.ValueType;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.result.query.QueryFilter;
import io.mapjoin.result.query.StationInventory.Entry;
import io.mapjoin.ui.concurrent.TaskRunner;
import io.mapjoin.ui.result.map.GeoBounds;
import io.mapjoin.ui.result.session.ResultSessionModel;
import io.mapjoin.ui.result.stations.StationsModel.Inventory;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.collections.ObservableList;

/** Turns a box on the map, or a list of stations, into conditions that govern every tab. */
final class StationConditionsModel {
    /** Maximum number of ids in a filter. A longer list makes a query slow. */
    static final int MAX_STATION_COUNT = 10_000;

    final TaskRunner runner;

    private final ResultSessionModel session;

    /** The conditions of the latest box, which the next box replaces. */
    private List<String> boxConditions = List.of();

    StationConditionsModel(ResultSessionModel session) {
        this.session = session;
        runner = session.createTaskRunner();
    }

    /** Keeps the rows in {@code box}: by the result's coordinates if it has them, and otherwise by station. */
    void applyBox(Inventory inventory, GeoBounds box) {
        runner.startTask(progress -> createBoxConditions(inventory, box, progress), conditions -> {
            replaceConditions(boxConditions, conditions);
            boxConditions = conditions;
        });
    }

    /** Keeps the rows of {@code stations}. */
    void applyStations(Inventory inventory, List<Entry> stations) {
        runner.startTask(
                progress -> createIdCondition(inventory.filter().schema(), stations, progress),
                condition -> replaceConditions(List.of(), List.of(condition)));
    }

    private void replaceConditions(List<String> oldTexts, List<String> newTexts) {
        ObservableList<String> texts = session.analysis.conditionTexts;
        texts.setAll(Stream.concat(texts.stream().filter(text -> !oldTexts.contains(text)), newTexts.stream())
                .distinct()
                .toList());
    }

    private List<String> createBoxConditions(Inventory inventory, GeoBounds box, DoubleConsumer progress) {
        Schema schema = inventory.filter().schema();
        Optional<Variable> latitude = findVariable(schema, ColumnRole.LATITUDE, ValueType::isNumeric);
        Optional<Variable> longitude = findVariable(schema, ColumnRole.LONGITUDE, ValueType::isNumeric)
                .filter(variable -> box.west() >= 0 || hasSignedValues(schema, variable, progress));
        if (latitude.isPresent() && longitude.isPresent()) {
            return List.of(
                    formatBound(latitude.get(), ">=", box.south()),
                    formatBound(latitude.get(), "<=", box.north()),
                    formatBound(longitude.get(), ">=", box.west()),
                    formatBound(longitude.get(), "<=", box.east()));
        }
        List<Entry> stations = inventory.content().stations().stream()
                .filter(station -> station.hasCoordinates() && box.contains(station.latitude(), station.longitude()))
                .toList();
        return List.of(createIdCondition(schema, stations, progress));
    }

    /** Returns false for longitudes from 0 to 360, which a western bound does not match. */
    private boolean hasSignedValues(Schema schema, Variable longitude, DoubleConsumer progress) {
        return session.queryService.suggestValues(QueryFilter.of(schema, List.of()), longitude, 2, progress).stream()
                .allMatch(bound -> Double.parseDouble(bound) <= 180);
    }

    private static Optional<Variable> findVariable(Schema schema, ColumnRole role, Predicate<ValueType> typeFilter) {
        return Variable.listAll(schema).stream()
                .filter(variable -> variable.definition.role() == role && typeFilter.test(variable.definition.type()))
                .findFirst();
    }

    private static String formatBound(Variable variable, String operator, double degrees) {
        return variable.getName() + " " + operator + " "
                + BigDecimal.valueOf(degrees).stripTrailingZeros().toPlainString();
    }

    /** Lists the ids as the result spells them, because a condition compares text and a station can have variants. */
    private String createIdCondition(Schema schema, List<Entry> stations, DoubleConsumer progress) {
        Variable idVariable = findVariable(schema, ColumnRole.ID, type -> true).orElseThrow();
        List<String> ids = stations.isEmpty()
                ? List.of()
                : session.queryService.suggestValues(
                        QueryFilter.of(schema, List.of())
                                .withStationIds(stations.stream().map(Entry::id).toList()),
                        idVariable,
                        MAX_STATION_COUNT + 1,
                        progress);
        if (ids.isEmpty()) {
            throw MapJoinException.invalidJob("stations.filter.empty");
        }
        if (ids.size() > MAX_STATION_COUNT) {
            throw MapJoinException.invalidJob("stations.filter.tooMany", MAX_STATION_COUNT);
        }
        for (String id : ids) {
            if (id.contains(",")) {
                throw MapJoinException.invalidJob("stations.filter.comma", id);
            }
        }
        return idVariable.getName() + " in " + ids.stream().sorted().collect(Collectors.joining(", "));
    }
}
