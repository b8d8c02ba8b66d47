package io.mapjoin.engine.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.stream.Collectors;

/** Evaluates a {@link NullRule} on the rows of one schema. */
public final class NullRuleEvaluator {
    /** The {@link ValueStatus} of a value for which the rule holds. */
    public final byte status;

    private final BoundTest[] tests;

    private static final class BoundTest {
        final FieldTest test;
        final int columnIndex;
        final TokenSet values;
        final TokenSet prefixes;
        final boolean[] characterFlags = new boolean[256];

        BoundTest(FieldTest test, int columnIndex) {
            this.test = test;
            this.columnIndex = columnIndex;
            values = new TokenSet(test.values());
            prefixes = new TokenSet(test.prefixes());
            for (byte character : test.characters().getBytes(UTF_8)) {
                characterFlags[character & 0xFF] = true;
            }
        }

        boolean matchesRow(FieldBatch batch, int row) {
            byte[] data = batch.data;
            int start = batch.getStart(row, columnIndex);
            int end = batch.getEnd(row, columnIndex);
            if (test.subfieldNumber() > 0) {
                start = Subfields.findStart(data, start, end, test.subfieldNumber());
                end = Subfields.findEnd(data, start, end);
            }
            for (int offset = start; offset < end; offset++) {
                if (characterFlags[data[offset] & 0xFF] || (test.matchesAnyText() && data[offset] != ' ')) {
                    return true;
                }
            }
            return values.contains(data, start, end) || prefixes.matchPrefix(data, start, end) > 0;
        }
    }

    private NullRuleEvaluator(NullRule rule, Schema schema, int columnIndex) {
        status = rule.marksMissing() ? ValueStatus.MISSING : ValueStatus.FAILED;
        tests = rule.tests().stream()
                .map(test -> new BoundTest(
                        test, test.columnName().isEmpty() ? columnIndex : schema.indexOf(test.columnName())))
                .toArray(BoundTest[]::new);
    }

    /**
     * Returns an evaluator for each rule of the column at {@code columnIndex} whose columns are all in {@code schema}.
     */
    public static List<NullRuleEvaluator> bindRules(Schema schema, int columnIndex) {
        return schema.getColumn(columnIndex).nullRules().stream()
                .filter(rule -> rule.getReferencedNames().allMatch(name -> schema.indexOf(name) >= 0))
                .map(rule -> new NullRuleEvaluator(rule, schema, columnIndex))
                .collect(Collectors.toList());
    }

    public boolean matchesRow(FieldBatch batch, int row) {
        for (BoundTest test : tests) {
            if (!test.matchesRow(batch, row)) {
                return false;
            }
        }
        return true;
    }
}
