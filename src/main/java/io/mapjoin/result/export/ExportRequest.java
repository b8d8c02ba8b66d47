package io.mapjoin.result.export;

import io.mapjoin.engine.filter.Condition;
import io.mapjoin.engine.mapreduce.PartFormat;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.result.Relation;
import io.mapjoin.result.ResultDirectory;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The rows, columns and values of an export.
 *
 * @param columnIndexes the exported columns in output order, at least one. The other columns still serve quality rules,
 *     conditions and coordinates
 * @param parsesValues whether to write parsed values in the unit system of the relation's schema instead of the fields
 * @param conditions the conditions that the export evaluates, which are bound to the relation's schema
 * @param appliedConditions the conditions that all rows of the relation satisfy already, for a workbook's list of
 *     sources
 * @param guardsFormulas whether CSV and TSV prefix text that a spreadsheet would evaluate; see {@link FormulaEscaper}
 */
public record ExportRequest(
        Relation relation,
        List<Integer> columnIndexes,
        boolean parsesValues,
        List<Condition> conditions,
        List<String> appliedConditions,
        boolean guardsFormulas) {

    /** Returns the request for the parsed values of all rows and columns, with the formula guard. */
    public static ExportRequest of(Relation relation) {
        List<Integer> allColumnIndexes =
                IntStream.range(0, relation.schema().getColumnCount()).boxed().toList();
        return new ExportRequest(relation, allColumnIndexes, true, List.of(), List.of(), true);
    }

    /** Returns false if the part files of {@code result} store parsed values, so that there is no raw text. */
    public static boolean hasRawValues(ResultDirectory result) {
        return result.getReport().job().outputFormat() == PartFormat.TSV;
    }

    public ExportRequest withColumnIndexes(List<Integer> value) {
        return new ExportRequest(
                relation, List.copyOf(value), parsesValues, conditions, appliedConditions, guardsFormulas);
    }

    public ExportRequest withParsedValues(boolean value) {
        return new ExportRequest(relation, columnIndexes, value, conditions, appliedConditions, guardsFormulas);
    }

    public ExportRequest withConditions(List<Condition> value) {
        return new ExportRequest(
                relation, columnIndexes, parsesValues, List.copyOf(value), appliedConditions, guardsFormulas);
    }

    public ExportRequest withAppliedConditions(List<String> value) {
        return new ExportRequest(relation, columnIndexes, parsesValues, conditions, List.copyOf(value), guardsFormulas);
    }

    public ExportRequest withFormulaGuard(boolean value) {
        return new ExportRequest(relation, columnIndexes, parsesValues, conditions, appliedConditions, value);
    }

    /** Returns the schema by which the first pass parses the fields. */
    Schema getInitialSchema() {
        return parsesValues ? relation.schema() : relation.schema().toTextSchema();
    }
}
