package io.mapjoin.engine.schema;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The linear conversion {@code target = source * factor + offset} of one unit to a unit system. */
public final class UnitConversion {
    private static final double MILLIMETRES_PER_INCH = 25.4;
    private static final double METRES_PER_FOOT = 0.3048;
    private static final double KILOMETRES_PER_MILE = 1.609344;
    private static final double KILOMETRES_PER_NAUTICAL_MILE = 1.852;
    private static final double HECTOPASCALS_PER_INCH_OF_MERCURY = 33.8638866667;

    /** Results are rounded to six decimal places, so that 283.15 K is exactly 10 °C. */
    private static final double ROUNDING_FACTOR = 1e6;

    private static final Map<String, UnitConversion> TO_METRIC = new HashMap<>();
    private static final Map<String, String> IMPERIAL_UNITS = new HashMap<>();

    static {
        registerQuantity("°C", "°F", 1 / 1.8, -32 / 1.8);
        registerUnit("K", "°C", 1, -273.15);
        // A temperature difference has no offset.
        registerQuantity("Δ°C", "Δ°F", 1 / 1.8, 0);
        registerQuantity("mm", "in", MILLIMETRES_PER_INCH, 0);
        registerUnit("cm", "mm", 10, 0);
        registerQuantity("m", "ft", METRES_PER_FOOT, 0);
        registerQuantity("km", "mi", KILOMETRES_PER_MILE, 0);
        registerUnit("nmi", "km", KILOMETRES_PER_NAUTICAL_MILE, 0);
        registerQuantity("m/s", "mph", KILOMETRES_PER_MILE / 3.6, 0);
        registerUnit("km/h", "m/s", 1 / 3.6, 0);
        registerUnit("kn", "m/s", KILOMETRES_PER_NAUTICAL_MILE / 3.6, 0);
        registerQuantity("hPa", "inHg", HECTOPASCALS_PER_INCH_OF_MERCURY, 0);
        registerUnit("Pa", "hPa", 0.01, 0);
        registerUnit("kPa", "hPa", 10, 0);
        registerUnit("mmHg", "hPa", HECTOPASCALS_PER_INCH_OF_MERCURY / MILLIMETRES_PER_INCH, 0);
    }

    public final String targetUnit;
    public final double factor;
    public final double offset;

    private UnitConversion(String targetUnit, double factor, double offset) {
        this.targetUnit = targetUnit;
        this.factor = factor;
        this.offset = offset;
    }

    private static void registerQuantity(String metricUnit, String imperialUnit, double factor, double offset) {
        registerUnit(metricUnit, metricUnit, 1, 0);
        registerUnit(imperialUnit, metricUnit, factor, offset);
        IMPERIAL_UNITS.put(metricUnit, imperialUnit);
    }

    private static void registerUnit(String unit, String metricUnit, double factor, double offset) {
        TO_METRIC.put(unit, new UnitConversion(metricUnit, factor, offset));
    }

    /** Returns the conversion of {@code unit} to {@code system}. It is the identity for a unit without a conversion. */
    public static UnitConversion of(String unit, UnitSystem system) {
        UnitConversion toMetric = TO_METRIC.get(unit);
        if (toMetric == null || system == UnitSystem.ORIGINAL) {
            return new UnitConversion(unit, 1, 0);
        }
        if (system == UnitSystem.METRIC) {
            return toMetric;
        }
        String imperialUnit = requireNonNull(IMPERIAL_UNITS.get(toMetric.targetUnit));
        UnitConversion divisor = requireNonNull(TO_METRIC.get(imperialUnit));
        return new UnitConversion(
                imperialUnit, toMetric.factor / divisor.factor, (toMetric.offset - divisor.offset) / divisor.factor);
    }

    /** Returns the symbols of the units that can be converted, in alphabetical order. */
    public static Set<String> listConvertibleUnits() {
        return new TreeSet<>(TO_METRIC.keySet());
    }

    public boolean isIdentity() {
        return factor == 1 && offset == 0;
    }

    public double convertValue(double value) {
        return isIdentity() ? value : Math.rint((value * factor + offset) * ROUNDING_FACTOR) / ROUNDING_FACTOR;
    }
}
