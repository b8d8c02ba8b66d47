package io.mapjoin.engine.schema;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A test of one field of a row, such as a quality flag. It holds if any of its criteria is met. */
@JsonInclude(JsonInclude.Include.NON_DEFAULT)
public final class FieldTest {
    @JsonProperty("column")
    private String columnName = "";

    @JsonProperty("subfield")
    private int subfieldNumber;

    @JsonProperty("equals")
    private List<String> values = Collections.emptyList();

    @JsonProperty("startsWith")
    private List<String> prefixes = Collections.emptyList();

    @JsonProperty("contains")
    private String characters = "";

    @JsonProperty("notEmpty")
    private boolean matchesAnyText;

    private FieldTest() {}

    /** Creates a test. The accessors describe the parameters. */
    public FieldTest(
            String columnName, int subfieldNumber, List<String> values, String characters, boolean matchesAnyText) {
        this.columnName = columnName;
        this.subfieldNumber = subfieldNumber;
        this.values = new ArrayList<>(values);
        this.characters = characters;
        this.matchesAnyText = matchesAnyText;
    }

    /** Returns the name of the tested column, or an empty string for the column that has the rule. */
    public String columnName() {
        return columnName;
    }

    /** Returns the 1-based number of the tested comma-separated subfield, or 0 for the whole field. */
    int subfieldNumber() {
        return subfieldNumber;
    }

    /** Returns the values of which the text must equal one. */
    List<String> values() {
        return values;
    }

    /** Returns the texts of which the text must start with one. */
    List<String> prefixes() {
        return prefixes;
    }

    /** Returns the ASCII characters of which the text must contain one. */
    String characters() {
        return characters;
    }

    boolean matchesAnyText() {
        return matchesAnyText;
    }

    public FieldTest withPrefixes(List<String> value) {
        FieldTest copy = withColumnName(columnName);
        copy.prefixes = new ArrayList<>(value);
        return copy;
    }

    FieldTest withColumnName(String newColumnName) {
        FieldTest copy = new FieldTest(newColumnName, subfieldNumber, values, characters, matchesAnyText);
        copy.prefixes = prefixes;
        return copy;
    }

    private List<Object> listProperties() {
        return Arrays.asList(columnName, subfieldNumber, values, prefixes, characters, matchesAnyText);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FieldTest && listProperties().equals(((FieldTest) other).listProperties());
    }

    @Override
    public int hashCode() {
        return listProperties().hashCode();
    }

    @Override
    public String toString() {
        return listProperties().toString();
    }
}
