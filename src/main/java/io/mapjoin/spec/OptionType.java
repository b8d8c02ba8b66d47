package io.mapjoin.spec;

import io.mapjoin.engine.format.text.Separator;
import io.mapjoin.engine.storage.StorageClient;
import io.mapjoin.error.MapJoinException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The value type of a {@link JobOption}: its Java type, default, command-line syntax and valid range. */
public final class OptionType<T> {
    /** An option that takes no parameter on the command line. */
    public static final OptionType<Boolean> FLAG = new OptionType<>("", false, Boolean.class);

    static final OptionType<String> LOCATION = new OptionType<>("PATH", "", String.class);
    static final OptionType<List<String>> LOCATIONS = ofList("PATH");
    static final OptionType<List<String>> COLUMNS = ofCommaList("COLS");
    static final OptionType<List<String>> GROUP_KEYS = ofCommaList("KEYS");
    static final OptionType<List<String>> STATISTICS = ofCommaList("STAT:VARIABLE,...");
    static final OptionType<String> LOCAL_FILE = new OptionType<>("FILE", "", String.class)
            .validatedBy(path -> !StorageClient.isRemote(path), "jobanalysis.notLocal");
    static final OptionType<List<String>> CONDITIONS = ofList("CONDITION");
    static final OptionType<Map<String, String>> COLUMN_UNITS = ofMap("COLUMN=UNIT")
            .validatedBy(
                    units -> units.entrySet().stream()
                            .allMatch(entry -> StringUtils.isNoneBlank(entry.getKey(), entry.getValue())),
                    "jobanalysis.blankUnit");
    static final OptionType<Map<String, String>> PROPERTIES = ofMap("KEY=VALUE")
            .validatedBy(properties -> properties.values().stream().allMatch(Objects::nonNull), "cli.missingValue");
    static final OptionType<List<String>> PERIOD_COLUMNS = ofCommaList("FROM,TO|none")
            .validatedBy(
                    names -> names.stream().allMatch(Objects::nonNull)
                            && (names.isEmpty()
                                    || names.size() == 2
                                    || (names.size() == 1 && names.get(0).equalsIgnoreCase(LookupSpec.NO_PERIODS))),
                    "lookup.badPeriod");
    static final OptionType<List<String>> LOOKUP_KEYS = ofList("STATION_COLUMN=LOOKUP_COLUMN")
            .validatedBy(
                    keys -> keys.stream().allMatch(key -> key != null && key.matches("[^=]+=.+")), "lookup.badKey");
    static final OptionType<List<String>> SITES = ofList("NAME,LAT,LON");
    static final OptionType<Integer> NEAREST_COUNT = new OptionType<Integer>("K", null, Integer.class)
            .validatedBy(count -> count >= 1 && count <= LookupSpec.MAX_NEAREST_COUNT, "lookup.badNearest");
    static final OptionType<Double> DISTANCE = new OptionType<Double>("KM", null, Double.class)
            .validatedBy(kilometres -> kilometres >= 0 && Double.isFinite(kilometres), "lookup.badDistance");
    static final OptionType<Double> PERCENTAGE = new OptionType<Double>("PERCENT", null, Double.class)
            .validatedBy(percent -> percent >= 0 && percent <= 100, "cli.badPercent");
    static final OptionType<Integer> LINE_COUNT = new OptionType<Integer>("LINES", null, Integer.class)
            .parsedBy(OptionType::parseLineCount)
            .validatedBy(lineCount -> lineCount >= 0, "cli.negativeValue");
    static final OptionType<Boolean> YES_OR_NO = new OptionType<Boolean>("yes|no", null, Boolean.class)
            .parsedBy(OptionType::parseBoolean)
            .formattedBy(value -> value ? "yes" : "no");
    static final OptionType<Separator> SEPARATOR = new OptionType<Separator>("SEP", null, Separator.class)
            .parsedBy(OptionType::parseSeparator)
            .formattedBy(OptionType::formatEnum);

    private final String parameterLabel;
    private final @Nullable T defaultValue;
    private final Class<?> valueClass;
    private final List<Class<?>> typeArguments;
    private @Nullable Function<String, T> parser;
    private Function<T, List<String>> formatter = value -> List.of(String.valueOf(value));
    private boolean commaSeparated;
    private Predicate<T> validator = value -> true;
    private String errorKey = "";

    private OptionType(
            String parameterLabel, @Nullable T defaultValue, Class<?> valueClass, Class<?>... typeArguments) {
        this.parameterLabel = parameterLabel;
        this.defaultValue = defaultValue;
        this.valueClass = valueClass;
        this.typeArguments = List.of(typeArguments);
    }

    /** Creates a list type whose option is repeated for each element, so that an element may contain commas. */
    private static OptionType<List<String>> ofList(String parameterLabel) {
        return new OptionType<List<String>>(parameterLabel, List.of(), List.class, String.class)
                .repeatedFor(elements -> elements)
                .validatedBy(elements -> elements.stream().allMatch(Objects::nonNull), "cli.missingValue");
    }

    private static OptionType<List<String>> ofCommaList(String parameterLabel) {
        OptionType<List<String>> type = ofList(parameterLabel).formattedBy(elements -> String.join(",", elements));
        type.commaSeparated = true;
        return type;
    }

    private static OptionType<Map<String, String>> ofMap(String parameterLabel) {
        return new OptionType<Map<String, String>>(parameterLabel, Map.of(), Map.class, String.class, String.class)
                .repeatedFor(entries -> entries.entrySet().stream()
                        .map(entry -> entry.getKey() + "=" + entry.getValue())
                        .toList());
    }

    static OptionType<String> ofText(String parameterLabel) {
        return new OptionType<>(parameterLabel, null, String.class);
    }

    static <E extends Enum<E>> OptionType<E> ofEnum(String parameterLabel, E defaultValue) {
        return new OptionType<>(parameterLabel, defaultValue, defaultValue.getDeclaringClass())
                .formattedBy(OptionType::formatEnum);
    }

    private OptionType<T> parsedBy(Function<String, T> newParser) {
        parser = newParser;
        return this;
    }

    private OptionType<T> formattedBy(Function<T, String> newFormatter) {
        return repeatedFor(value -> List.of(newFormatter.apply(value)));
    }

    private OptionType<T> repeatedFor(Function<T, List<String>> newFormatter) {
        formatter = newFormatter;
        return this;
    }

    /** Sets the range check. The message {@code newErrorKey} receives the name of the option as its argument. */
    private OptionType<T> validatedBy(Predicate<T> newValidator, String newErrorKey) {
        validator = newValidator;
        errorKey = newErrorKey;
        return this;
    }

    public String getParameterLabel() {
        return parameterLabel;
    }

    public @Nullable T getDefaultValue() {
        return defaultValue;
    }

    public Class<?> getValueClass() {
        return valueClass;
    }

    /** Returns the element type of a list, or the key and value types of a map. */
    public Class<?>[] getTypeArguments() {
        return typeArguments.toArray(Class<?>[]::new);
    }

    /**
     * Returns the parser of command-line parameters, which throws {@link MapJoinException}. Returns null if the
     * standard conversion to the value class applies.
     */
    public @Nullable Function<String, T> getParser() {
        return parser;
    }

    /** Returns whether one command-line parameter contains several elements, separated by commas. */
    public boolean isCommaSeparated() {
        return commaSeparated;
    }

    /** Returns one command-line parameter for each occurrence of the option that {@code value} needs. */
    List<String> formatParameters(T value) {
        return formatter.apply(value);
    }

    void validateValue(T value, String optionName) {
        if (!validator.test(value)) {
            throw MapJoinException.invalidJob(errorKey, optionName);
        }
    }

    private static String formatEnum(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static Separator parseSeparator(String rawValue) {
        String name = rawValue.equals("\\t")
                ? "tab"
                : rawValue.equalsIgnoreCase("space") ? "spaces" : rawValue.replace('-', '_');
        return Arrays.stream(Separator.values())
                .filter(separator ->
                        separator.name().equalsIgnoreCase(name) || rawValue.equals(String.valueOf(separator.symbol)))
                .findFirst()
                .orElseThrow(() -> MapJoinException.invalidJob("cli.badSeparator", rawValue));
    }

    private static Boolean parseBoolean(String rawValue) {
        return switch (rawValue.toLowerCase(Locale.ROOT)) {
            case "yes", "true" -> true;
            case "no", "false", "none" -> false;
            default -> throw MapJoinException.invalidJob("cli.badBoolean", rawValue);
        };
    }

    private static Integer parseLineCount(String rawValue) {
        if (!rawValue.matches("\\d{1,4}")) {
            throw MapJoinException.invalidJob("cli.badLineCount", rawValue);
        }
        return Integer.valueOf(rawValue);
    }
}
