package io.mapjoin.input.schema;

import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.engine.schema.UnitConversion;
import io.mapjoin.spec.column.ScaledUnit;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a column's name states about its values: their quantity and unit, or that they are codes. */
final class ColumnName {
    private static final int MAX_NAME_LENGTH = 200;
    private static final Pattern BRACKET_PATTERN = Pattern.compile("[(\\[（]([^)\\]）]*)[)\\]）]");
    private static final Pattern WORD_BOUNDARY_PATTERN =
            Pattern.compile("[^\\p{L}\\d]+|(?<=\\p{Ll})(?=\\p{Lu})|(?<=\\p{L}{3})(?=\\d)");
    private static final Pattern UNIT_BOUNDARY_PATTERN =
            Pattern.compile("(?<=[ _,.-])(?<!\\d[.,])|(?=[°º℃℉%])|(?<=\\p{Ll}{3})(?=[CFK]$)");
    private static final Pattern CODE_PATTERN =
            Pattern.compile(" (flags?|qc|quality|attributes|zip|zipcode|postcode|postal|plz|phone|fips|wmo|wban|usaf) "
                    + "| (id|code|nr|no|type|status|source|class|category|frshtt) $|(编号|代码|番号) $");
    private static final Pattern TEXT_PATTERN = Pattern.compile(
            " (name|notes?|remarks?|comments?|description|text|weather|conditions?|events?|observer|date|time) |备注");
    private static final Pattern TIME_PATTERN =
            Pattern.compile(" (date|datum|time|begin|start|end|from|to|since|until|von|bis|opened|closed) |日期");
    private static final Pattern CLOCK_PATTERN = Pattern.compile(
            " (hhmm(ss)?|hh mm|hrmn|clock|time of day|uhrzeit|heure|hora|时刻|時刻|column \\d+)( utc| lst)? ");
    private static final Pattern DIFFERENCE_PATTERN =
            Pattern.compile(" (anomaly|anom|range|diff|difference|delta|departure|change|spread|depression|bias|error"
                    + "|std|sd|stdev|stddev|deviation|amplitude|tendency|trend) |距平|较差");
    private static final Pattern DERIVED_VALUE_PATTERN =
            Pattern.compile(" (days|count|hours|duration|time|probability|prob|chance|rate|index|chill|run|u|v) |日数");
    private static final Pattern SCALE_PATTERN = Pattern.compile("(?i)tenth|[x×*] ?10|0[.,]0?1");
    private static final Pattern LENGTH_PATTERN = Pattern.compile(" (height|depth|distance|altitude|elevation|level) ");

    /** The spellings that are also words or abbreviations. They are units only after the name of a fitting quantity. */
    private static final Set<String> AMBIGUOUS_SPELLINGS =
            Set.of("c", "f", "k", "m", "in", "h", "s", "hr", "min", "sec", "mi", "pa", "mb", "kn", "kt", "ft", "deg");

    private final String text;
    private final ColumnRole role;

    /** The words outside brackets, in lower case, each enclosed in spaces. */
    private final String words;

    private final @Nullable Quantity quantity;

    ColumnName(Column column) {
        text = column.name().length() > MAX_NAME_LENGTH ? "" : column.name().replace("\\n", " ");
        role = column.role();
        String unbracketedText = BRACKET_PATTERN.matcher(text).replaceAll(" ");
        words = " "
                + WORD_BOUNDARY_PATTERN
                        .matcher(unbracketedText)
                        .replaceAll(" ")
                        .strip()
                        .toLowerCase(Locale.ROOT) + " ";
        quantity = role.isTemperature()
                ? Quantity.TEMPERATURE
                : role != ColumnRole.OTHER || containsWords(DERIVED_VALUE_PATTERN) ? null : Quantity.findInWords(words);
    }

    private boolean containsWords(Pattern pattern) {
        return pattern.matcher(words).find();
    }

    /** Returns true if the values are identifiers or flags, which are text even if they consist of digits. */
    boolean denotesCodes() {
        return role == ColumnRole.OTHER && containsWords(CODE_PATTERN);
    }

    boolean denotesText() {
        return containsWords(TEXT_PATTERN);
    }

    boolean denotesTime() {
        return containsWords(TIME_PATTERN);
    }

    /** Returns true if the column may be the time of day of an adjacent date. A column without a header may be. */
    boolean mayDenoteClock() {
        return CLOCK_PATTERN.matcher(words).matches();
    }

    /** Returns the measured quantity, or null if it is unknown or the values are differences. */
    @Nullable
    Quantity getQuantity() {
        return containsWords(DIFFERENCE_PATTERN) ? null : quantity;
    }

    /** Returns the unit that the name states in brackets or at its end. */
    Optional<ScaledUnit> findUnit() {
        for (Matcher matcher = BRACKET_PATTERN.matcher(text); matcher.find(); ) {
            Optional<ScaledUnit> unit = parseBracketedUnit(matcher.group(1));
            if (unit.isPresent()) {
                return unit;
            }
        }
        String unbracketedText = BRACKET_PATTERN.matcher(text).replaceAll("").strip();
        for (Matcher matcher = UNIT_BOUNDARY_PATTERN.matcher(unbracketedText); matcher.find(); ) {
            String prefix = unbracketedText.substring(0, matcher.start());
            // A number before a length is the height of the sensor, as in soil_10_cm.
            Optional<ScaledUnit> unit = prefix.isEmpty()
                    ? Optional.empty()
                    : parseUnit(unbracketedText.substring(matcher.start()), false)
                            .filter(found -> !(found.symbol().endsWith("m") && prefix.matches(".*\\P{L}\\d+[ _]")));
            if (unit.isPresent()) {
                return unit;
            }
        }
        return Optional.empty();
    }

    private Optional<ScaledUnit> parseBracketedUnit(String content) {
        for (String part : content.split(";|,(?!\\d)|, ", -1)) {
            Optional<ScaledUnit> unit = parseUnit(part.strip().replaceFirst("^(in|en) (?!(?i:hg))", ""), true);
            if (unit.isPresent()) {
                return unit;
            }
        }
        return Optional.empty();
    }

    private Optional<ScaledUnit> parseUnit(String unitText, boolean isBracketed) {
        String spelling = unitText.toLowerCase(Locale.ROOT);
        if (quantity == Quantity.WIND_SPEED && (spelling.equals("ms") || spelling.equals("m_s"))) {
            return ScaledUnit.parse("m/s");
        }
        boolean isAmbiguous = AMBIGUOUS_SPELLINGS.contains(spelling)
                && !(isBracketed && (spelling.length() > 1 || unitText.equals("m") || unitText.equals("h")));
        // A scale elsewhere in the name would make the unit wrong by a factor.
        return ScaledUnit.parse(
                        quantity == Quantity.PRESSURE && isBracketed && spelling.equals("in") ? "inHg" : unitText)
                .filter(unit -> unit.scale() > 0 || !SCALE_PATTERN.matcher(text).find())
                .filter(unit -> fitsQuantity(unit.symbol(), isAmbiguous));
    }

    private boolean fitsQuantity(String symbol, boolean isAmbiguous) {
        if (quantity != null) {
            return quantity.hasUnit(symbol)
                    || (!isAmbiguous && !UnitConversion.listConvertibleUnits().contains(symbol));
        }
        boolean isLength = role == ColumnRole.ELEVATION || containsWords(LENGTH_PATTERN);
        return !isAmbiguous || (isLength && (symbol.equals("m") || symbol.equals("ft")));
    }

    /** Returns the unit of a difference if the name denotes one. Its conversion has no offset. */
    String adjustUnitSymbol(String symbol) {
        if (!Quantity.TEMPERATURE.hasUnit(symbol) || !containsWords(DIFFERENCE_PATTERN)) {
            return symbol;
        }
        return symbol.equals("°F") ? "Δ°F" : "Δ°C";
    }
}
