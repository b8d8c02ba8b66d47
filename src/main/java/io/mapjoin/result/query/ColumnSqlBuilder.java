package io.mapjoin.result.query;

import io.mapjoin.engine.filter.Condition;
import io.mapjoin.engine.filter.Operator;
import io.mapjoin.engine.filter.Variable;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.UnitConversion;
import io.mapjoin.engine.schema.ValueType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Builds the SQL expressions for the values of a {@link TypedTable} in a schema's unit system. A number is a double,
 * and a time is microseconds since 1970.
 */
final class ColumnSqlBuilder {
    /** The id of a row. An empty id is valid, so null is mapped to the empty string. */
    static final String ID_SQL = "coalesce(c0, '')";

    private final Schema schema;
    private final TypedTable table;
    private final SqlParameters parameters;

    ColumnSqlBuilder(Schema schema, TypedTable table, SqlParameters parameters) {
        this.schema = schema;
        this.table = table;
        this.parameters = parameters;
    }

    /** Returns the table expression that reads the files. */
    String buildTableSql() {
        // DuckDB interprets paths as glob patterns.
        List<String> paths = table.files().stream()
                .map(file -> file.toString().replaceAll("[*?\\[]", "[$0]"))
                .toList();
        return "read_parquet([%s], hive_partitioning = false) AS result_rows(%s)"
                .formatted(
                        parameters.bindTexts(paths),
                        table.columnIndexes().stream()
                                .map(TypedTable::getColumnSql)
                                .collect(Collectors.joining(", ")));
    }

    String buildElementSql() {
        return TypedTable.getColumnSql(schema.getElementColumnIndex());
    }

    /** Returns the value of {@code variable}, which is null in the rows of other elements. */
    String buildVariableSql(Variable variable) {
        if (!variable.isElement) {
            return buildValueSql(variable.columnIndex);
        }
        List<Column> elements = schema.getColumn(variable.columnIndex).elements();
        Column element =
                elements.get(elements.stream().map(Column::name).toList().indexOf(variable.getName()));
        return "CASE WHEN %s = %s THEN %s END"
                .formatted(
                        buildElementSql(),
                        parameters.bindText(element.name()),
                        buildNumberSql(variable.columnIndex, element.unit()));
    }

    /**
     * Returns the value of a column by its declared type. For {@link Variable#OBSERVATION_TIME}, it is null if the
     * schema has no time.
     */
    String buildValueSql(int columnIndex) {
        if (columnIndex == Variable.OBSERVATION_TIME) {
            return RowScan.findTimeIndex(schema)
                    .map(ColumnSqlBuilder::buildMicrosSql)
                    .orElse("NULL::BIGINT");
        }
        Column column = schema.getColumn(columnIndex);
        if (!column.type().isNumeric()) {
            return column.type().isTemporal() ? buildMicrosSql(columnIndex) : TypedTable.getColumnSql(columnIndex);
        }
        String defaultSql = buildNumberSql(columnIndex, column.unit());
        Map<String, List<String>> elementNamesBySql = new TreeMap<>();
        for (Column element : schema.getElementColumnIndex() < 0 ? List.<Column>of() : column.elements()) {
            elementNamesBySql
                    .computeIfAbsent(buildNumberSql(columnIndex, element.unit()), unused -> new ArrayList<>())
                    .add(element.name());
        }
        elementNamesBySql.remove(defaultSql);
        return elementNamesBySql.isEmpty()
                ? defaultSql
                : elementNamesBySql.entrySet().stream()
                        .map(entry -> "WHEN %s IN (%s) THEN %s"
                                .formatted(buildElementSql(), parameters.bindTexts(entry.getValue()), entry.getKey()))
                        .collect(Collectors.joining(" ", "CASE ", " ELSE " + defaultSql + " END"));
    }

    private static String buildMicrosSql(int columnIndex) {
        return "epoch_us(" + TypedTable.getColumnSql(columnIndex) + ")";
    }

    /** Performs the same floating-point operations as {@link UnitConversion#convertValue}. */
    private String buildNumberSql(int columnIndex, String unit) {
        String valueSql = TypedTable.getColumnSql(columnIndex) + "::DOUBLE";
        UnitConversion conversion = UnitConversion.of(unit, schema.getUnitSystem());
        if (conversion.isIdentity()) {
            return valueSql;
        }
        // The cast rounds half to even, like Math.rint. A double that is too large for it is already an integer.
        String scaledSql = "((%s * %s + %s) * 1e6)"
                .formatted(
                        valueSql,
                        SqlParameters.formatDouble(conversion.factor),
                        SqlParameters.formatDouble(conversion.offset));
        return "(coalesce(try_cast(%1$s AS BIGINT)::DOUBLE, %1$s) / 1e6)".formatted(scaledSql);
    }

    /** Returns true if the column is text despite its declared type. */
    boolean isRevisedToText(int columnIndex) {
        return table.textColumnIndexes().contains(columnIndex);
    }

    /** Returns the value of a column by the type of {@link #getOutputColumn}. */
    String buildOutputSql(int columnIndex) {
        return isRevisedToText(columnIndex)
                ? "nullif(split_part(line, chr(9), %s), '')".formatted(columnIndex + 1)
                : buildValueSql(columnIndex);
    }

    /** Returns the definition of a column's parsed values, with the type that fits all rows. */
    Column getOutputColumn(int columnIndex) {
        if (columnIndex == Variable.OBSERVATION_TIME) {
            int timeIndex = RowScan.findTimeIndex(schema).orElseThrow();
            return timeIndex >= 0 && !isRevisedToText(timeIndex)
                    ? getOutputColumn(timeIndex).withName(Variable.TIME_NAME)
                    : Variable.listAll(schema).get(0).definition;
        }
        Column column = schema.getColumn(columnIndex);
        return isRevisedToText(columnIndex)
                ? column.toTextColumn()
                : column.withType(table.storedSchema().getColumn(columnIndex).type())
                        .toParsedColumn(schema.getUnitSystem());
    }

    /**
     * Returns the number of leading digits of a text, or null if there are none. As the first sort key, it orders 9
     * before 10 without parsing.
     */
    static String buildDigitCountSql(String textSql) {
        return "nullif(strlen(%1$s) - strlen(ltrim(%1$s, '0123456789')), 0)".formatted(textSql);
    }

    /** Returns the predicate that holds in the same rows as {@link ConditionEvaluator}. */
    String buildConditionSql(Condition condition) {
        String valueSql = buildVariableSql(condition.variable);
        if (condition.variable.definition.type() == ValueType.TEXT) {
            String literalsSql = parameters.bindTexts(condition.getLiterals());
            return condition.operator == Operator.CONTAINS
                    ? buildContainsSql(valueSql, literalsSql)
                    : "%s %s (%s)".formatted(valueSql, condition.operator.symbol, literalsSql);
        }
        List<String> bounds = Stream.concat(
                        Arrays.stream(condition.getNumberBounds()).mapToObj(SqlParameters::formatDouble),
                        Arrays.stream(condition.getTimeBounds()).mapToObj("'%s'::BIGINT"::formatted))
                .toList();
        return IntStream.range(0, bounds.size() / 2)
                .mapToObj(index ->
                        "%s BETWEEN %s AND %s".formatted(valueSql, bounds.get(2 * index), bounds.get(2 * index + 1)))
                .collect(Collectors.joining(" OR "));
    }

    static String buildContainsSql(String textSql, String substringSql) {
        return "contains(lower(%s), lower(%s))".formatted(textSql, substringSql);
    }
}
