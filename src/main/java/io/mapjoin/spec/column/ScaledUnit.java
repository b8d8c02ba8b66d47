package io.mapjoin.spec.column;

import io.mapjoin.engine.schema.Column;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The unit of the values in a file.
 *
 * @param symbol the symbol that {@code UnitConversion} and {@link Column#unit()} use
 * @param scale the number of implied decimal places, such as 1 for tenths
 */
public record ScaledUnit(String symbol, int scale) {
    private static final int MAX_TEXT_LENGTH = 40;

    /** Each entry is a symbol and its other spellings, in the form that {@link #normalizeSpelling} returns. */
    private static final List<String> SPELLINGS = List.of(
            "°C c celsius °celsius centigrade 摄氏度",
            "°F f fahrenheit °fahrenheit 华氏度",
            "K °k kelvin kelvins",
            "Δ°C",
            "Δ°F",
            "mm millimeter millimeters millimetre millimetres 毫米",
            "cm centimeter centimeters centimetre centimetres 厘米",
            "in inch inches",
            "m meter meters metre metres masl 米",
            "ft foot feet",
            "km kilometer kilometers kilometre kilometres 公里 千米",
            "mi mile miles",
            "nmi",
            "m/s m/sec ms-1 mps 米/秒",
            "km/h km/hr kmh kmh-1 kph kmph",
            "mph mi/h",
            "kn kt kts knot knots",
            "hPa mb mbar millibar millibars hectopascal hectopascals 百帕",
            "Pa pascal pascals",
            "kPa",
            "inHg",
            "mmHg",
            "% pct percent",
            "° °t °true °n °e 度",
            "h hr hrs hours",
            "min minutes",
            "s sec seconds",
            "okta oktas",
            "mm/h mm/hr",
            "in/h in/hr",
            "W/m² wm-2 wm2",
            "J/cm²",
            "MJ/m²",
            "kg/m² kgm-2");

    private static final Map<String, String> SYMBOLS_BY_SPELLING = new HashMap<>();
    private static final Pattern DEGREE_PATTERN = Pattern.compile("º|˚|deg(rees?)?");
    private static final Pattern IGNORED_CHARACTER_PATTERN = Pattern.compile("[\\s\\u00a0_^·()\\[\\]]");
    private static final Pattern SCALED_UNIT_PATTERN =
            Pattern.compile("(?:0?[.,](0{0,2}1)|1/1(0{1,3})|(tenths?)(?:of(?:an?)?)?)(.+)|(.+?)[x×*/]1(0{1,3})");

    static {
        for (String entry : SPELLINGS) {
            String[] spellings = entry.split(" ", -1);
            for (String spelling : spellings) {
                SYMBOLS_BY_SPELLING.put(spelling.toLowerCase(Locale.ROOT).replace('²', '2'), spellings[0]);
            }
        }
    }

    /** Returns the unit of {@code column}. Its symbol is empty if the unit is unknown. */
    public static ScaledUnit of(Column column) {
        return new ScaledUnit(column.unit(), column.scale());
    }

    /** Parses a spelling such as {@code degC}, {@code tenths_celsius}, {@code 0.1 mm} or {@code °C x10}. */
    public static Optional<ScaledUnit> parse(String text) {
        if (text.isEmpty() || text.length() > MAX_TEXT_LENGTH) {
            return Optional.empty();
        }
        String spelling = normalizeSpelling(text);
        Matcher matcher = SCALED_UNIT_PATTERN.matcher(spelling);
        if (!matcher.matches()) {
            return findUnit(spelling, 0);
        }
        if (matcher.group(5) != null) {
            return findUnit(matcher.group(5), matcher.group(6).length());
        }
        String digits = matcher.group(1) != null ? matcher.group(1) : matcher.group(2);
        return findUnit(matcher.group(4), digits == null ? 1 : digits.length());
    }

    private static String normalizeSpelling(String text) {
        String spelling = text.toLowerCase(Locale.ROOT)
                .replace("℃", "°c")
                .replace("℉", "°f")
                .replace("⁻", "-")
                .replace('¹', '1')
                .replace('²', '2');
        return IGNORED_CHARACTER_PATTERN
                .matcher(DEGREE_PATTERN.matcher(spelling).replaceAll("°"))
                .replaceAll("");
    }

    private static Optional<ScaledUnit> findUnit(String spelling, int scale) {
        return Optional.ofNullable(SYMBOLS_BY_SPELLING.get(spelling)).map(symbol -> new ScaledUnit(symbol, scale));
    }

    /** Returns the symbols that {@link #parse} can return. */
    public static List<String> listSymbols() {
        return SPELLINGS.stream().map(entry -> entry.split(" ", 2)[0]).toList();
    }

    /** Returns {@code column} with this unit and scale. Its type is unchanged. */
    public Column applyTo(Column column) {
        return column.withUnit(symbol).withScale(scale);
    }

    /** Returns a spelling that {@link #parse} accepts, such as {@code 0.1 mm}. */
    @Override
    public String toString() {
        return scale == 0 ? symbol : BigDecimal.ONE.movePointLeft(scale).toPlainString() + " " + symbol;
    }
}
