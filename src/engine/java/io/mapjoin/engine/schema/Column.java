package io.mapjoin.engine.schema;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * An immutable column with the rules by which {@link ValueParser} reads its values. Layout files and reports store it
 * with the same JSON keys.
 */
@JsonInclude(JsonInclude.Include.NON_DEFAULT)
public final class Column {

    @JsonProperty("name")
    private String name = "";

    @JsonProperty("role")
    @JsonInclude(JsonInclude.Include.ALWAYS)
    private ColumnRole role = ColumnRole.OTHER;

    @JsonProperty("type")
    @JsonInclude(JsonInclude.Include.ALWAYS)
    private ValueType type = ValueType.TEXT;

    @JsonProperty("variable")
    private String variable = "";

    @JsonProperty("description")
    private String description = "";

    @JsonProperty("unit")
    private String unit = "";

    @JsonProperty("scale")
    private int scale;

    @JsonProperty("missing")
    private List<String> missingValueCodes = Collections.emptyList();

    @JsonProperty("trace")
    private List<String> traceCodes = Collections.emptyList();

    @JsonProperty("range")
    private List<Double> validRange = Collections.emptyList();

    @JsonProperty("nullRules")
    private List<NullRule> nullRules = Collections.emptyList();

    @JsonProperty("subfields")
    private boolean hasSubfields;

    @JsonProperty("omitsThousand")
    private boolean omitsThousand;

    @JsonProperty("suffixes")
    private List<String> suffixes = Collections.emptyList();

    @JsonProperty("failedSuffixes")
    private List<String> failedSuffixes = Collections.emptyList();

    @JsonProperty("comma")
    private CommaUsage commaUsage = CommaUsage.UNKNOWN;

    @JsonProperty("dateOrder")
    private DateOrder dateOrder = DateOrder.UNKNOWN;

    @JsonProperty("utc")
    private boolean isUtc;

    @JsonProperty("step")
    private TimeStep timeStep = TimeStep.DAY;

    @JsonProperty("unitStatedByUser")
    private boolean isUnitStatedByUser;

    @JsonProperty("elements")
    private List<Column> elements = Collections.emptyList();

    private Column() {}

    private Column copyWith(Consumer<Column> modifier) {
        Column copy = new Column();
        copy.name = name;
        copy.role = role;
        copy.type = type;
        copy.variable = variable;
        copy.description = description;
        copy.unit = unit;
        copy.scale = scale;
        copy.missingValueCodes = missingValueCodes;
        copy.traceCodes = traceCodes;
        copy.validRange = validRange;
        copy.nullRules = nullRules;
        copy.hasSubfields = hasSubfields;
        copy.omitsThousand = omitsThousand;
        copy.suffixes = suffixes;
        copy.failedSuffixes = failedSuffixes;
        copy.commaUsage = commaUsage;
        copy.dateOrder = dateOrder;
        copy.isUtc = isUtc;
        copy.timeStep = timeStep;
        copy.isUnitStatedByUser = isUnitStatedByUser;
        copy.elements = elements;
        modifier.accept(copy);
        return copy;
    }

    /** Creates a text column without a role. */
    public static Column of(String name) {
        return new Column().withName(name);
    }

    public static Column of(String name, ColumnRole role) {
        return of(name).withRole(role);
    }

    public String name() {
        return name;
    }

    public ColumnRole role() {
        return role;
    }

    public ValueType type() {
        return type;
    }

    /** Returns the measured quantity, such as {@code precipitation}, or an empty string. */
    public String variable() {
        return variable;
    }

    /** Returns a short English description, or an empty string. */
    public String description() {
        return description;
    }

    /** Returns the symbol of the parsed value's unit, such as {@code mm}, or an empty string if it is unknown. */
    public String unit() {
        return unit;
    }

    /** Returns the number of implied decimal places, such as 1 for a value in tenths. */
    public int scale() {
        return scale;
    }

    /** Returns the codes of a missing value. Numbers are compared by value, before the scale is applied. */
    public List<String> missingValueCodes() {
        return Collections.unmodifiableList(missingValueCodes);
    }

    /** Returns the codes of an amount that is too small to measure, which is parsed as 0. */
    public List<String> traceCodes() {
        return Collections.unmodifiableList(traceCodes);
    }

    /**
     * Returns the exclusive lower and upper bound in {@link #unit()} outside which a value is missing, or no bounds.
     */
    public List<Double> validRange() {
        return Collections.unmodifiableList(validRange);
    }

    /** Returns the quality rules. A rule that refers to a column outside the schema never holds. */
    public List<NullRule> nullRules() {
        return Collections.unmodifiableList(nullRules);
    }

    /** Returns true if the field is a comma-separated list whose first item is the value, as in {@code +0020,1}. */
    public boolean hasSubfields() {
        return hasSubfields;
    }

    /** Returns true if a pressure from 1,000 hPa is written without its first digit. */
    public boolean omitsThousand() {
        return omitsThousand;
    }

    /** Returns the texts that may follow a number, such as its unit. */
    public List<String> suffixes() {
        return Collections.unmodifiableList(suffixes);
    }

    /** Returns the texts that follow a number that failed a quality check. */
    public List<String> failedSuffixes() {
        return Collections.unmodifiableList(failedSuffixes);
    }

    public CommaUsage commaUsage() {
        return commaUsage;
    }

    public DateOrder dateOrder() {
        return dateOrder;
    }

    /** Returns true if the file's times state their offset, so that they are known to be UTC once parsed. */
    public boolean isUtc() {
        return isUtc;
    }

    /** Returns the period that starts at each value of a time column. */
    public TimeStep timeStep() {
        return timeStep;
    }

    /** Returns true if the unit comes from the user rather than from the file, so that the user can replace it. */
    public boolean isUnitStatedByUser() {
        return isUnitStatedByUser;
    }

    /**
     * Returns one definition for each value of the {@link ColumnRole#ELEMENT} column, which is its name. It replaces
     * the unit, scale and trace codes in that element's rows.
     */
    public List<Column> elements() {
        return Collections.unmodifiableList(elements);
    }

    public Column withName(String value) {
        return copyWith(copy -> copy.name = value);
    }

    public Column withRole(ColumnRole value) {
        return copyWith(copy -> copy.role = value);
    }

    public Column withType(ValueType value) {
        return copyWith(copy -> copy.type = value);
    }

    public Column withVariable(String value) {
        return copyWith(copy -> copy.variable = value);
    }

    public Column withDescription(String value) {
        return copyWith(copy -> copy.description = value);
    }

    public Column withUnit(String value) {
        return copyWith(copy -> copy.unit = value);
    }

    public Column withScale(int value) {
        return copyWith(copy -> copy.scale = value);
    }

    public Column withMissingValueCodes(List<String> value) {
        return copyWith(copy -> copy.missingValueCodes = new ArrayList<>(value));
    }

    public Column withTraceCodes(List<String> value) {
        return copyWith(copy -> copy.traceCodes = new ArrayList<>(value));
    }

    public Column withValidRange(List<Double> value) {
        return copyWith(copy -> copy.validRange = new ArrayList<>(value));
    }

    public Column withNullRules(List<NullRule> value) {
        return copyWith(copy -> copy.nullRules = new ArrayList<>(value));
    }

    public Column withSuffixes(List<String> value) {
        return copyWith(copy -> copy.suffixes = new ArrayList<>(value));
    }

    public Column withFailedSuffixes(List<String> value) {
        return copyWith(copy -> copy.failedSuffixes = new ArrayList<>(value));
    }

    public Column withSubfields(boolean value) {
        return copyWith(copy -> copy.hasSubfields = value);
    }

    public Column withOmitsThousand(boolean value) {
        return copyWith(copy -> copy.omitsThousand = value);
    }

    public Column withCommaUsage(CommaUsage value) {
        return copyWith(copy -> copy.commaUsage = value);
    }

    public Column withDateOrder(DateOrder value) {
        return copyWith(copy -> copy.dateOrder = value);
    }

    public Column withUtc(boolean value) {
        return copyWith(copy -> copy.isUtc = value);
    }

    public Column withTimeStep(TimeStep value) {
        return copyWith(copy -> copy.timeStep = value);
    }

    public Column withUnitStatedByUser(boolean value) {
        return copyWith(copy -> copy.isUnitStatedByUser = value);
    }

    public Column withElements(List<Column> value) {
        return copyWith(copy -> copy.elements = new ArrayList<>(value));
    }

    /** Returns the column without its rules. Its values are text as they are in the file. */
    public Column toTextColumn() {
        return of(name, role).withDescription(description);
    }

    /** Returns the column that describes this column's parsed values in the text form of {@link ValueFormatter}. */
    public Column toParsedColumn(UnitSystem unitSystem) {
        UnitConversion conversion = UnitConversion.of(unit, unitSystem);
        return toTextColumn().copyWith(copy -> {
            copy.type = type == ValueType.INTEGER && !conversion.isIdentity() ? ValueType.DECIMAL : type;
            copy.variable = variable;
            copy.unit = conversion.targetUnit;
            copy.isUtc = isUtc;
            copy.timeStep = timeStep;
            copy.elements = elements.stream()
                    .map(element -> element.toParsedColumn(unitSystem))
                    .collect(Collectors.toList());
        });
    }

    /** Returns the index of the column called {@code name}, ignoring case, or -1. */
    public static int indexOf(List<Column> columns, String name) {
        for (int i = 0; i < columns.size(); i++) {
            if (columns.get(i).name.equalsIgnoreCase(name)) {
                return i;
            }
        }
        return -1;
    }

    /** Returns the index of the first column with {@code role}, or -1. */
    public static int indexOf(List<Column> columns, ColumnRole role) {
        for (int i = 0; i < columns.size(); i++) {
            if (columns.get(i).role == role) {
                return i;
            }
        }
        return -1;
    }

    private List<Object> listProperties() {
        return Arrays.asList(
                name,
                role,
                type,
                variable,
                description,
                unit,
                scale,
                missingValueCodes,
                traceCodes,
                validRange,
                nullRules,
                hasSubfields,
                omitsThousand,
                suffixes,
                failedSuffixes,
                commaUsage,
                dateOrder,
                isUtc,
                timeStep,
                isUnitStatedByUser,
                elements);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other || (other instanceof Column && listProperties().equals(((Column) other).listProperties()));
    }

    @Override
    public int hashCode() {
        // Planning hashes the columns of each of thousands of files, and a name identifies a column well enough.
        return name.hashCode();
    }

    @Override
    public String toString() {
        return listProperties().toString();
    }
}
