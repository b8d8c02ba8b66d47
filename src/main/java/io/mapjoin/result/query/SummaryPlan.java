package io.mapjoin.result.query;

import io.mapjoin.engine.filter.Variable;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.error.MapJoinException;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.EnumUtils;
import org.apache.commons.lang3.StringUtils;

/**
 * A {@link SummaryRequest} that is bound to a schema.
 *
 * @param statistics the statistics of each variable, in the order of their first mention
 */
record SummaryPlan(
        List<GroupKey> keys, Map<Variable, Set<SummaryRequest.Statistic>> statistics, double minCoveragePercent) {
    private static final int MAX_CHOICES_LENGTH = 1000;

    static SummaryPlan of(SummaryRequest request, Schema schema, StationColumns stationColumns) {
        List<GroupKey> keys = GroupKey.resolveKeys(request.groupKeys(), schema, stationColumns);
        List<Variable> variables = Variable.listAll(schema).stream()
                .filter(variable -> variable.definition.type().isNumeric())
                .toList();
        if (request.statistics().isEmpty()) {
            throw MapJoinException.invalidJob("query.noStatistic", formatVariables(variables));
        }
        Map<Variable, Set<SummaryRequest.Statistic>> statistics = new LinkedHashMap<>();
        for (String item : request.statistics()) {
            SummaryRequest.Statistic statistic = EnumUtils.getEnumIgnoreCase(
                    SummaryRequest.Statistic.class,
                    StringUtils.substringBefore(item, ":").strip());
            String name = StringUtils.substringAfter(item, ":").strip();
            if (statistic == null || name.isEmpty()) {
                throw MapJoinException.invalidJob("query.invalidStatistic", item, formatVariables(variables));
            }
            Variable variable = variables.stream()
                    .filter(candidate -> candidate.getName().equalsIgnoreCase(name))
                    .findFirst()
                    .orElseThrow(() -> schema.indexOf(name) < 0
                            ? MapJoinException.invalidJob(
                                    "query.unknownVariable", item, name, formatVariables(variables))
                            : MapJoinException.invalidJob("query.notNumeric", item, name, formatVariables(variables)));
            statistics
                    .computeIfAbsent(variable, unused -> new LinkedHashSet<>())
                    .add(statistic);
        }
        Double minCoveragePercent = request.minCoveragePercent();
        if (minCoveragePercent == null) {
            return new SummaryPlan(keys, statistics, 0);
        }
        if (!(minCoveragePercent >= 0 && minCoveragePercent <= 100)) {
            throw MapJoinException.invalidJob("query.invalidCoverage", minCoveragePercent.toString());
        }
        if (GroupKey.findCoveragePeriod(keys).isEmpty()) {
            throw MapJoinException.invalidJob("query.coverageNeedsPeriod");
        }
        return new SummaryPlan(keys, statistics, minCoveragePercent);
    }

    private static String formatVariables(List<Variable> variables) {
        return formatChoices(variables.stream().map(Variable::getName));
    }

    static String formatChoices(Stream<String> names) {
        String choices = names.distinct().collect(Collectors.joining(", "));
        return choices.isEmpty() ? "-" : StringUtils.abbreviate(choices, MAX_CHOICES_LENGTH);
    }

    List<Variable> listVariables() {
        return List.copyOf(statistics.keySet());
    }
}
