package io.mapjoin.input.schema;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A measured quantity that a column name can denote. If a name matches several, the first one applies. */
enum Quantity {
    DEW_POINT("dew_point", "dew|dewp|dewpoint|dwpt|taupunkt", "露点", "°C °F K"),
    TEMPERATURE(
            "temperature", "(air)?temp|tmp|tmax|tmin|tavg|tmean|tobs|t2m|temp[eé]ratur[ea]?", "气温|温度|気温", "°C °F K"),
    SNOW_DEPTH("snow_depth", "snwd|snowdepth|snow depth|schneehöhe", "积雪|積雪", "mm cm m in ft"),
    SNOWFALL("snowfall", "snowfall", "降雪", "mm cm m in"),
    PRECIPITATION(
            "precipitation",
            "rain|rainfall|prcp|precip|pr[eé]cipitations?|precipitaci[oó]n|niederschlag|regen|pluie|lluvia|neerslag",
            "降水|降雨|雨量",
            "mm cm m in kg/m²"),
    WIND_DIRECTION("wind_direction", "wdir|wind ?dir(ection)?|windrichtung", "风向|風向", "°"),
    WIND_SPEED("wind_speed", "wind|windspeed|wspd|gusts?|windgeschwindigkeit", "风速|風速", "m/s km/h mph kn"),
    PRESSURE("pressure", "pressure|pres|slp|mslp|barometer|luftdruck|pression", "气压|気圧", "hPa Pa kPa inHg mmHg"),
    HUMIDITY("relative_humidity", "humidity|rhum|relh|luftfeuchte|humidité", "湿度", "%"),
    VISIBILITY("visibility", "visibility|vis|visib|sichtweite", "能见度|視程", "m km mi nmi ft"),
    SUNSHINE("sunshine_duration", "sunshine|sonnenscheindauer", "日照", "h min s");

    private final String variable;
    private final Pattern namePattern;

    /** The unit symbols, each enclosed in spaces. */
    private final String units;

    /** {@code wordRegex} matches whole words, and {@code substringRegex} is for scripts without spaces. */
    Quantity(String variable, String wordRegex, String substringRegex, String units) {
        this.variable = variable;
        this.namePattern = Pattern.compile(" (" + wordRegex + ") |" + substringRegex);
        this.units = " " + units + " ";
    }

    /** Returns the quantity that occurs in {@code words}, which are in lower case and enclosed in spaces, or null. */
    static @Nullable Quantity findInWords(String words) {
        for (Quantity quantity : values()) {
            if (quantity.namePattern.matcher(words).find()) {
                return quantity;
            }
        }
        return null;
    }

    String getVariable() {
        return variable;
    }

    boolean hasUnit(String symbol) {
        return units.contains(" " + symbol + " ");
    }
}
