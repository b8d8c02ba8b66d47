package io.mapjoin.ui.result.summary;

import io.mapjoin.engine.filter.Variable;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.result.query.SummaryRequest;
import io.mapjoin.result.query.SummaryRequest.Statistic;
import io.mapjoin.ui.model.UiText;
import io.mapjoin.ui.result.table.RelationTable.Header;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/**
 * Arranges the columns of a summary or pivot for display beside its chart: the keys, the values, and then the station's
 * other columns. A statistic and its coverage are then visible without scrolling. Exports keep the relation's order.
 */
final class SummaryHeaders {
    private final Schema schema;
    private final Map<Integer, String> valueTitles = new LinkedHashMap<>();

    private SummaryHeaders(Schema schema) {
        this.schema = schema;
    }

    static List<Header> listHeaders(SummaryTable table) {
        SummaryHeaders builder = new SummaryHeaders(table.relation().schema());
        SummaryRequest request = table.request();
        if (request == null) {
            return builder.listPivotHeaders(table.filter().schema());
        }
        List<String> variableNames = request.statistics().stream()
                .map(item -> StringUtils.substringAfter(item, ':').strip())
                .distinct()
                .toList();
        variableNames.forEach(name -> builder.addVariable(name, variableNames.size() > 1));
        return builder.arrangeColumns(
                index -> request.groupKeys().stream().anyMatch(key -> builder.schema.indexOf(key) == index));
    }

    /** Lists the elements in the order of the layout, which starts with the common ones. */
    private List<Header> listPivotHeaders(Schema resultSchema) {
        int dateIndex = SummaryChartColumns.findPivotDateIndex(schema);
        IntStream.concat(
                        Variable.listAll(resultSchema).stream()
                                .mapToInt(variable -> schema.indexOf(variable.getName())),
                        IntStream.range(0, schema.getColumnCount()))
                .filter(index -> index > dateIndex)
                .forEach(index ->
                        valueTitles.putIfAbsent(index, schema.getColumn(index).name()));
        return arrangeColumns(index -> index == dateIndex);
    }

    private void addVariable(String name, boolean titlesHaveName) {
        List<String> suffixes = Arrays.stream(Statistic.values())
                .map(Statistic::getName)
                .filter(suffix -> schema.indexOf(name + "_" + suffix) >= 0)
                .collect(Collectors.toCollection(ArrayList::new));
        boolean hasCoverage = schema.indexOf(name + "_coverage") >= 0;
        suffixes.add(Math.min(1, suffixes.size()), hasCoverage ? "coverage" : "days");
        suffixes.addAll(List.of("days", "count"));
        for (String suffix : suffixes) {
            String title = UiText.of("chart.statistic." + suffix);
            int index = schema.indexOf(name + "_" + suffix);
            if (index >= 0) {
                valueTitles.putIfAbsent(index, titlesHaveName ? UiText.of("summary.statistic", title, name) : title);
            }
        }
    }

    private List<Header> arrangeColumns(IntPredicate isKey) {
        List<Header> headers = new ArrayList<>();
        List<Header> trailingHeaders = new ArrayList<>();
        for (int index = 0; index < schema.getColumnCount(); index++) {
            Column column = schema.getColumn(index);
            boolean isLeading = isKey.test(index) || column.role() == ColumnRole.ID || column.role() == ColumnRole.NAME;
            if (!valueTitles.containsKey(index)) {
                (isLeading ? headers : trailingHeaders).add(new Header(index, column.name()));
            }
        }
        valueTitles.forEach((index, title) -> headers.add(new Header(index, title)));
        headers.addAll(trailingHeaders);
        return headers;
    }
}
