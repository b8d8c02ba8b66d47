package io.mapjoin.engine.schema;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A rule that makes a value null if all of its tests hold in the value's row. */
public final class NullRule {
    @JsonProperty("when")
    private final List<FieldTest> tests;

    @JsonProperty("missing")
    @JsonInclude(JsonInclude.Include.NON_DEFAULT)
    private final boolean marksMissing;

    /** Creates a rule. A matching value counts as missing if {@code marksMissing}, and otherwise as failed. */
    @JsonCreator
    public NullRule(@JsonProperty("when") List<FieldTest> tests, @JsonProperty("missing") boolean marksMissing) {
        this.tests = Collections.unmodifiableList(new ArrayList<>(tests));
        this.marksMissing = marksMissing;
    }

    public List<FieldTest> tests() {
        return tests;
    }

    public boolean marksMissing() {
        return marksMissing;
    }

    /** Returns the names of the other columns that the rule reads. */
    @JsonIgnore
    public Stream<String> getReferencedNames() {
        return tests.stream().map(FieldTest::columnName).filter(name -> !name.isEmpty());
    }

    /** Returns a copy in which {@code renamer} is applied to the name of each other column that the rule reads. */
    public NullRule withReferencedNames(UnaryOperator<String> renamer) {
        return new NullRule(
                tests.stream()
                        .map(test -> test.columnName().isEmpty()
                                ? test
                                : test.withColumnName(renamer.apply(test.columnName())))
                        .collect(Collectors.toList()),
                marksMissing);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof NullRule
                && tests.equals(((NullRule) other).tests)
                && marksMissing == ((NullRule) other).marksMissing;
    }

    @Override
    public int hashCode() {
        return Objects.hash(tests, marksMissing);
    }

    @Override
    public String toString() {
        return (marksMissing ? "missing if " : "failed if ") + tests;
    }
}
