package io.mapjoin.input.layout;

import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Infers the role of a column from its name. */
public final class ColumnNameClassifier {
    private static final Pattern BRACKETED_SUFFIX_PATTERN = Pattern.compile("[(\\[（].*");
    private static final Pattern NON_ALPHANUMERIC_PATTERN = Pattern.compile("[^\\p{L}\\d]+");
    private static final String STATION_REGEX =
            "(stations?|stn|sta|site|estacion|estación|estação|stazione|stasjon|poste)";
    private static final String ID_REGEX =
            "(id|ids|identifier|code|no|nr|num|number|nummer|numer|numero|key|ident|index|abbr|abbreviation|kennung|codigo|código)";
    private static final Pattern STATION_ID_PATTERN = Pattern.compile(STATION_REGEX + ID_REGEX + "?(c|d)?|" + ID_REGEX
            + STATION_REGEX
            + "|(wmo|icao|iata|faa|ghcn|ghcnd|usaf|wban|wigos|climate|airport|sensor|location|src)" + ID_REGEX + "?"
            + "|.*station" + ID_REGEX + "|usafwban|indicativo|stnr|fmisid|(区|台)?站(号|点|点编号|点代码|编号)|(地点|観測所)番号|지점");
    private static final Pattern GENERIC_ID_PATTERN = Pattern.compile("(?!index)" + ID_REGEX + "|编号");
    private static final Pattern ID_SUFFIX_PATTERN = Pattern.compile("(?i:.*[ _.-](id|code))|.*[a-z](Id|ID)");
    private static final String TEMPERATURE_REGEX = "(air)?(temp|temperature|temperatur|temperatura|température)";
    private static final String UNIT_SUFFIX_REGEX = "(deg|degrees)?(c|f|k|celsius|fahrenheit|kelvin)?";

    private static final String COORDINATE_PREFIX_REGEX = "(stations?|geo|.*wgs84)?";
    private static final String DEGREE_SUFFIX_REGEX = "(d|dd|deg|degrees)?";
    private static final Pattern UNIT_PATTERN =
            Pattern.compile("(?i).*(°|℃|℉|%).*|deg.*|[(\\[].*[)\\]]|[ck]|celsius|utc|mm|hpa|m/s|km/h|yyyy.*");

    /**
     * The inferred columns by name. Thousands of files may have different headers made of the same few hundred names.
     */
    private static final Map<String, Column> COLUMN_CACHE = new ConcurrentHashMap<>();

    private static final int MAX_CACHE_SIZE = 10_000;
    private static final int MAX_NAME_LENGTH = 100;

    private static final Map<ColumnRole, Pattern> PATTERNS_BY_ROLE = new EnumMap<>(ColumnRole.class);

    static {
        registerPattern(
                ColumnRole.NAME,
                STATION_REGEX + "?(name|nam|nom|nombre|nome|naam|navn|namn)|(nom|nombre|name)" + STATION_REGEX
                        + "|nomusuel|(airport|location|place)name|站名|站点名称|台站名称?|名称|(地点|観測所)名|지점명");
        registerPattern(
                ColumnRole.LATITUDE,
                COORDINATE_PREFIX_REGEX + "(lat|latitude|latitud|breite|纬度|緯度)" + DEGREE_SUFFIX_REGEX);
        registerPattern(
                ColumnRole.LONGITUDE,
                COORDINATE_PREFIX_REGEX + "(lon|long|lng|longitude|longitud|länge|laenge|经度|経度)" + DEGREE_SUFFIX_REGEX);
        registerPattern(
                ColumnRole.ELEVATION,
                COORDINATE_PREFIX_REGEX
                        + "(elev|elevation|alt|alti|altitude|altitud|height|hght|höhe|hoehe)(m|masl|ft)?|海拔(高度)?");
        registerPattern(
                ColumnRole.TIME,
                "(ob|obend|obs|observation|reference|local|utc)?(date|time|datetime|timestamp)(utc)?|timehour|valid"
                        + "|(yyyymmdd|aaaammjj)(hh)?|datum|zeit|fecha|时间|日期|年月日");
        registerPattern(ColumnRole.YEAR, "year|yyyy|jahr|年");
        registerPattern(ColumnRole.MONTH, "month|mon|monat|月");
        registerPattern(ColumnRole.DAY, "day|tag|日");
        registerPattern(ColumnRole.HOUR, "hour|hh|stunde|时");
        registerPattern(ColumnRole.MINUTE, "minute");
        registerPattern(
                ColumnRole.TEMPERATURE,
                "((mean|avg)?" + TEMPERATURE_REGEX + "(mean|avg)?|tavg|tmean|tobs|tmp|t2m)" + UNIT_SUFFIX_REGEX
                        + "|(平均)?(气温|温度)");
        registerPattern(
                ColumnRole.MAX_TEMPERATURE,
                "(max(imum)?" + TEMPERATURE_REGEX + "|" + TEMPERATURE_REGEX + "max|tmax)" + UNIT_SUFFIX_REGEX
                        + "|最高气温");
        registerPattern(
                ColumnRole.MIN_TEMPERATURE,
                "(min(imum)?" + TEMPERATURE_REGEX + "|" + TEMPERATURE_REGEX + "min|tmin)" + UNIT_SUFFIX_REGEX
                        + "|最低气温");
    }

    /** What a column of text contains according to its name, from the most to the least likely station name. */
    public enum TextCategory {
        /** A name or a label of the row's own subject. */
        LABEL(".*name.*|(station|site)?(label|title|bezeichnung|libellé)|.*名称?"),
        SITE(STATION_REGEX + "|airport|observatory|standort|站点|台站"),
        SETTLEMENT("(city|town|village|place|location|locality|municipality|settlement"
                + "|ort|stadt|gemeinde|ville|commune|lieu|ciudad|localidad|municipio|cidade|城市|地点)(name)?"),
        UNKNOWN("(?!)"),
        /** A property that many stations can share, a code or a remark. */
        ATTRIBUTE(STATION_REGEX + "?(country|nation|state|province|region|county|district|continent|basin"
                + "|operator|owner|agency|organi[sz]ation|provider|network|source|contact|observer|file"
                + "|type|class|category|status|timezone|description|notes?|remarks?|comments?|fips|iso\\d*"
                + "|land|bundesland|betreiber|bemerkung|pays|région|département|pa[ií]s|estado|provincia"
                + "|国家|省份?|地区|类型|备注)(name|code)?");

        private final Pattern pattern;

        TextCategory(String regex) {
            pattern = Pattern.compile(regex);
        }
    }

    private ColumnNameClassifier() {}

    private static void registerPattern(ColumnRole role, String regex) {
        PATTERNS_BY_ROLE.put(role, Pattern.compile(regex));
    }

    /** Returns a column called {@code name}, with the role that the name indicates, if any. */
    public static Column inferColumn(String name) {
        if (name.length() > MAX_NAME_LENGTH) {
            return Column.of(name);
        }
        if (COLUMN_CACHE.size() > MAX_CACHE_SIZE) {
            COLUMN_CACHE.clear();
        }
        return COLUMN_CACHE.computeIfAbsent(name, ColumnNameClassifier::classifyName);
    }

    private static Column classifyName(String name) {
        String normalizedName = normalizeName(name);
        for (Map.Entry<ColumnRole, Pattern> entry : PATTERNS_BY_ROLE.entrySet()) {
            if (entry.getValue().matcher(normalizedName).matches()) {
                return Column.of(name, entry.getKey());
            }
        }
        boolean isId = isStationIdName(name)
                || GENERIC_ID_PATTERN.matcher(normalizedName).matches()
                || ID_SUFFIX_PATTERN.matcher(name).matches();
        return Column.of(name, isId ? ColumnRole.ID : ColumnRole.OTHER);
    }

    public static boolean isKnownName(String name) {
        return !name.isEmpty() && inferColumn(name).role() != ColumnRole.OTHER;
    }

    public static TextCategory classifyTextColumn(String name) {
        String normalizedName = name.length() > MAX_NAME_LENGTH ? "" : normalizeName(name);
        // The label pattern is the last one, because it also matches names such as "operator_name".
        return Stream.of(TextCategory.ATTRIBUTE, TextCategory.SETTLEMENT, TextCategory.SITE, TextCategory.LABEL)
                .filter(category -> category.pattern.matcher(normalizedName).matches())
                .findFirst()
                .orElse(TextCategory.UNKNOWN);
    }

    /** Returns true if {@code field}, from the row after the column names, has the form of a unit. */
    public static boolean isUnit(String field) {
        return field.length() <= MAX_NAME_LENGTH && UNIT_PATTERN.matcher(field).matches();
    }

    /** Returns true if {@code name} denotes a station id rather than a generic id. */
    public static boolean isStationIdName(String name) {
        return STATION_ID_PATTERN.matcher(normalizeName(name)).matches();
    }

    /** Returns {@code name} in lower case, without punctuation, whitespace or a suffix in brackets. */
    public static String normalizeName(String name) {
        return NON_ALPHANUMERIC_PATTERN
                .matcher(BRACKETED_SUFFIX_PATTERN
                        .matcher(name.replace("\\n", " ").toLowerCase(Locale.ROOT))
                        .replaceFirst(""))
                .replaceAll("");
    }

    static boolean isKeyOrTemperature(ColumnRole role) {
        return role == ColumnRole.ID
                || role == ColumnRole.TEMPERATURE
                || role == ColumnRole.MAX_TEMPERATURE
                || role == ColumnRole.MIN_TEMPERATURE;
    }
}
