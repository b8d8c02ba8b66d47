package io.mapjoin.input.layout;

import static io.mapjoin.input.FixedWidthFixtures.DLY;
import static io.mapjoin.input.FixedWidthFixtures.GSOD;
import static io.mapjoin.input.FixedWidthFixtures.ISD;
import static io.mapjoin.input.FixedWidthFixtures.ISD_LITE;
import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.engine.schema.TimeStep;
import org.junit.jupiter.api.Test;

class NoaaLayoutValuesTest extends LayoutFixture {
    @Test
    void parsesClassicTenths() {
        parseWeather("classic", "099990-00012\t203103040600\t-25\n099990-00012\t203103040700\t+9999\n")
                .assertColumn("temperature", "-2.5|missing", "°C")
                .assertTimes("2031-03-04T06:00:00|2031-03-04T07:00:00");
    }

    @Test
    void eachIsdMeasurementHasItsOwnQualityCode() {
        parseWeather(
                        "isd",
                        overwriteRecord(ISD, 93, "3")
                                + overwriteRecord(ISD, 76, "7")
                                + overwriteRecord(ISD, 85, "2N1")
                                + overwriteRecord(ISD, 85, "1V7")
                                + overwriteRecord(ISD, 105, "6"))
                .assertColumn("temperature", "failed|-2.5|-2.5|-2.5|-2.5", "°C")
                .assertColumn("ceiling", "22000.0|failed|22000.0|22000.0|22000.0", "m")
                .assertColumn("visibility", "10000.0|10000.0|failed|10000.0|10000.0", "m")
                .assertColumn("pressure", "1013.2|1013.2|1013.2|1013.2|failed", "hPa")
                .assertColumn("latitude", "61.5|61.5|61.5|61.5|61.5", "°")
                .assertColumn("source", "4|4|4|4|4", "");
    }

    @Test
    void isdLiteTraceIsZero() {
        parseWeather("isd-lite", ISD_LITE)
                .assertColumn("rain_6h", "0.0", "mm")
                .assertColumn("rain_1h", "", "mm")
                .assertColumn("wind_direction", "270.0", "°")
                .assertColumn("wind_speed", "4.6", "m/s")
                .assertTimes("2031-03-04T06:00:00");
    }

    @Test
    void gsodRecordsHaveImperialUnitsAndUnreportedRain() {
        parseWeather("gsod", overwriteRecord(GSOD, 58, " 999.9 24") + overwriteRecord(GSOD, 120, "0.00I"))
                .assertColumn("station_pressure", "999.9|", "hPa")
                .assertColumn("rain", "0.04|missing", "in")
                .assertColumn("wind_speed", "8.9|8.9", "kn")
                .assertColumn("events", "001000|001000", "")
                .toMetric()
                .assertColumn("temperature", "-2.5|-2.5", "°C");
    }

    @Test
    void gsodStationPressureDependsOnItsCount() {
        parseWeather("gsod-csv", """
                STATION,DATE,TEMP,STP,STP_ATTRIBUTES,PRCP,PRCP_ATTRIBUTES,FRSHTT
                09999000012,2031-03-04,27.5,003.1,24,0.12,G,010000
                09999000012,2031-03-05,9999.9,999.9,24,0.00,I,000000
                09999000012,2031-03-06,30.0,999.9," 0",99.99," ",000000
                """)
                .assertColumn("STP", "1003.1|999.9|missing", "hPa")
                .assertColumn("PRCP", "0.12|missing|missing", "in")
                .assertColumn("TEMP", "27.5|missing|30.0", "°F");
    }

    @Test
    void gsodStationPressureWithoutItsCountTreatsNinesAsMissing() {
        parseWeather("gsod-csv", "STATION,DATE,STP\n09999000012,2031-03-04,003.1\n09999000012,2031-03-05,999.9\n")
                .assertColumn("STP", "1003.1|missing", "hPa");
    }

    @Test
    void ghcnDailyRecordAppliesItsQualityFlag() {
        parseWeather("ghcn-dly", DLY).assertColumn("value", "-2.5|failed", "").assertTimes("2031-02-01|2031-02-03");
    }

    @Test
    void eachGhcnElementHasItsOwnScaleAndUnit() {
        ParsedTable table = parseWeather("ghcn-year", """
                ZZM00099001,20310304,PRCP,127,,,E,
                ZZM00099001,20310304,SNOW,127,,,E,
                ZZM00099001,20310304,AWND,31,,,E,
                ZZM00099001,20310304,SX32,-14,,,E,
                ZZM00099001,20310304,FRGB,12,,,E,
                ZZM00099001,20310304,WDF2,270,,,E,
                """);
        table.assertColumn("value", "12.7|127.0|3.1|-1.4|12.0|270.0", "")
                .toMetric()
                .assertColumn("value", "12.7|127.0|3.1|-1.4|120.0|270.0", "");
        assertThat(table.getColumn("value").elements())
                .filteredOn(element -> element.role() == ColumnRole.MAX_TEMPERATURE)
                .extracting(element -> element.name())
                .containsExactly("TMAX");
    }

    @Test
    void ghcnQualityFlagAppliesUnderAnyHeader() {
        parseWeather("ghcn-year", """
                ID,DATE,ELEMENT,DATA_VALUE,M_FLAG,Q_FLAG,S_FLAG,OBS_TIME
                ZZM00099001,20310304,TMAX,105,,,E,0700
                ZZM00099001,20310305,TMAX,480,,X,E,0700
                """)
                .assertColumn("DATA_VALUE", "10.5|failed", "")
                .assertColumn("OBS_TIME", "0700|0700", "");
    }

    @Test
    void detectsGlobalHourlyWithAnySubsetOfColumns() {
        parseWeather("global-hourly", """
                "DATE","STATION","SLP","VIS","OC1","KB1","WND"
                "2031-03-04T06:00:00","09999000012","10132,1","016093,1,N,7","0103,1","024,1","270,1,N,0046,1"
                "2031-03-04T07:00:00","09999000012","99999,9","000400,3,N,1","9999,9","024,1","999,9,C,0000,1"
                """)
                .assertColumn("SLP", "1013.2|missing", "hPa")
                .assertColumn("VIS", "16093.0|failed", "m")
                .assertColumn("OC1", "10.3|missing", "m/s")
                .assertColumn("KB1", "024,1|024,1", "")
                .assertColumn("WND", "270,1,N,0046,1|999,9,C,0000,1", "");
    }

    @Test
    void convertedGlobalHourlyValuesAreNotScaledAgain() {
        parseWeather("table", "STATION,DATE,REPORT_TYPE,TMP\n09999000012,2031-03-04T06:00:00,FM-12,-2.5\n")
                .assertColumn("TMP", "-2.5", "");
    }

    @Test
    void ghcnhQualityCodeDependsOnTheSource() {
        parseWeather("ghcnh", """
                Station_ID|Year|Month|Day|Hour|Minute|precipitation|precipitation_Quality_Code|precipitation_Source_Code
                ZZM00099001|2031|03|04|06|00|0.5|5|343
                ZZM00099001|2031|03|04|06|10|0.5|5|220
                ZZM00099001|2031|03|04|06|20|0.5|G|382
                ZZM00099001|2031|03|04|06|30|0.5|A|343
                ZZM00099001|2031|03|04|06|40|0.5|k|343
                """)
                .assertColumn("precipitation", "0.5|failed|failed|0.5|failed", "mm")
                .assertColumn("precipitation_Source_Code", "343|220|382|343|343", "")
                .assertColumn("Minute", "0|10|20|30|40", "");
    }

    @Test
    void ghcnhQualityCodeAppliesToAnUndeclaredVariable() {
        parseWeather("ghcnh", """
                STATION|DATE|temperature|temperature_Quality_Code|soil_heat|soil_heat_Quality_Code
                ZZM00099001|2031-03-04T06:00:00|1.5|1|2.5|1
                ZZM00099001|2031-03-04T07:00:00|1.5|7|3.5|3
                """)
                .assertColumn("temperature", "1.5|failed", "°C")
                .assertColumn("soil_heat", "2.5|failed", "");
    }

    @Test
    void climateDataOnlineHasFlagsButNoUnitOrScale() {
        parseWeather("cdo", """
                STATION,DATE,AWND,AWND_ATTRIBUTES,TMAX,TMAX_ATTRIBUTES,WDF2
                ZZM00099001,2031-03-04,7.2,",,W",34,",I,W",270
                ZZM00099001,2031-03-05,99.9,",X,W",35,"H,,W",-9999
                """)
                .toMetric()
                .assertColumn("AWND", "7.2|failed", "")
                .assertColumn("TMAX", "failed|35.0", "")
                .assertColumn("WDF2", "270.0|missing", "°");
    }

    @Test
    void gsomAttributesDifferBetweenElements() {
        ParsedTable table = parseWeather("gsom", """
                STATION,DATE,TAVG,TAVG_ATTRIBUTES,PRCP,PRCP_ATTRIBUTES,EMXT,EMXT_ATTRIBUTES
                ZZM00099001,2031-03,4.25,"2,W",31.5,"1,T,,W",17.2,",W,21,"
                ZZM00099001,2031-04,8.5,",W",900.0,",,X,W",21.1,",W,30,+"
                """);
        table.assertColumn("TAVG", "4.25|8.5", "")
                .assertColumn("PRCP", "31.5|failed", "")
                .assertColumn("EMXT", "17.2|21.1", "")
                .assertTimes("2031-03-01|2031-04-01");
        assertThat(table.getColumn("DATE").timeStep()).isEqualTo(TimeStep.MONTH);
    }

    @Test
    void annualSummaryIsNotReadAsDailyData() {
        parseWeather("gsom", "STATION,DATE,PRCP,PRCP_ATTRIBUTES\nZZM00099001,2031,812.5,\",W\"\n")
                .assertColumn("PRCP", "812.5", "")
                .assertTimes("2031-01-01");
    }

    @Test
    void lcdUnitsDependOnTheFormOfTheId() {
        String text = """
                STATION,DATE,HourlyDryBulbTemperature,HourlyPrecipitation,HourlyVisibility,HourlyWindDirection,DailyHeatingDegreeDays
                ID,2031-03-04T06:52:00,41,T,2.50V,VRB,9
                ID,2031-03-04T07:52:00,48s,0.50,*,270,
                """;
        parseWeather("lcd", text.replace("ID,", "09999000012,"))
                .assertColumn("HourlyPrecipitation", "0.0|0.5", "in")
                .assertColumn("HourlyVisibility", "2.5|missing", "mi")
                .assertColumn("HourlyWindDirection", "missing|270.0", "°")
                .toMetric()
                .assertColumn("HourlyDryBulbTemperature", "5.0|failed", "°C")
                .assertColumn("DailyHeatingDegreeDays", "5.0|", "Δ°C");
        parseWeather("lcd-metric", text.replace("ID,", "ZZM00099001,"))
                .assertColumn("HourlyDryBulbTemperature", "41.0|failed", "°C")
                .assertColumn("HourlyPrecipitation", "0.0|0.5", "mm")
                .assertColumn("HourlyVisibility", "2.5|missing", "km");
    }

    @Test
    void eachNdbcColumnHasItsOwnMissingValueCode() {
        parseWeather("ndbc", """
                #YY  MM DD hh mm WDIR WSPD   PRES  WTMP  VIS
                #yr  mo dy hr mn degT m/s     hPa  degC   mi
                2031 03 04 06 50  99  7.5  999.0   9.5  2.0
                2031 03 04 07 50 999 99.0 9999.0 999.0 99.0
                2031 03 04 08 50  MM   MM     MM    MM   MM
                """)
                .assertColumn("WDIR", "99.0|missing|missing", "°")
                .assertColumn("WSPD", "7.5|missing|missing", "m/s")
                .assertColumn("PRES", "999.0|missing|missing", "hPa")
                .assertColumn("WTMP", "9.5|missing|missing", "°C")
                .assertColumn("VIS", "2.0|missing|missing", "mi")
                .assertTimes("2031-03-04T06:50:00|2031-03-04T07:50:00|2031-03-04T08:50:00");
    }

    @Test
    void twoDigitNdbcYearIsNotAYearOfTheFirstCentury() {
        ParsedTable table = parseWeather(
                "ndbc", "YY MM DD hh WD WSPD BAR\n96 03 04 06 999 7.5 1001.5\n96 03 04 07 120 7.0 1001.0\n");
        table.assertColumn("WD", "missing|120.0", "°").assertColumn("BAR", "1001.5|1001.0", "hPa");
        assertThat(table.getColumn("YY").role()).isEqualTo(ColumnRole.OTHER);
    }
}
