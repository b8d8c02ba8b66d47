package io.mapjoin.input.layout;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.engine.schema.TimeStep;
import org.junit.jupiter.api.Test;

class EuropeanLayoutValuesTest extends LayoutFixture {
    @Test
    void dwdMissingValueCodeAppliesToEveryColumn() {
        parseWeather("dwd", """
                STATIONS_ID;MESS_DATUM;QN_4;RSKF;SHK_TAG;TMK;XY_NEU;eor
                991;20310304;   3;   6;  12; -2.5;-999;eor
                991;20310305;-999;-999;-999;-999.0; 1.5;eor
                """)
                .assertColumn("QN_4", "3|missing", "")
                .assertColumn("RSKF", "6|missing", "")
                .assertColumn("SHK_TAG", "12.0|missing", "cm")
                .assertColumn("TMK", "-2.5|missing", "°C")
                .assertColumn("XY_NEU", "missing|1.5", "")
                .assertTimes("2031-03-04|2031-03-05");
    }

    @Test
    void parsesDwdHourlyCodes() {
        parseWeather("dwd", """
                STATIONS_ID;MESS_DATUM;V_N_I;V_N;D;SD_SO;V_TE005;eor
                991;2031030406;   P;  7;990;45.0; 3.5;eor
                991;2031030407;-999; -1;120;-999;-999;eor
                """)
                .assertColumn("V_N_I", "P|missing", "")
                .assertColumn("V_N", "7.0|missing", "okta")
                .assertColumn("D", "missing|120.0", "°")
                .assertColumn("SD_SO", "45.0|missing", "min")
                .assertColumn("V_TE005", "3.5|missing", "°C")
                .assertTimes("2031-03-04T06:00:00|2031-03-04T07:00:00");
    }

    @Test
    void dwdSunshineUnitDependsOnTheProduct() {
        String header = "STATIONS_ID;MESS_DATUM;SONNENSCHEINDAUER;eor\n";
        parseWeather("dwd", header + "991;20310304;5.5;eor\n").assertColumn("SONNENSCHEINDAUER", "5.5", "h");
        parseWeather("dwd", header + "991;2031030412;55;eor\n").assertColumn("SONNENSCHEINDAUER", "55.0", "min");
    }

    @Test
    void dwdIntervalsAreMonthsYearsOrMinutes() {
        String header = "STATIONS_ID;MESS_DATUM_BEGINN;MESS_DATUM_ENDE;";
        ParsedTable months = parseWeather("dwd-monthly", header + "MO_RR;MX_FX\n991;20310301;20310331;41.5;-999\n")
                .assertColumn("MO_RR", "41.5", "mm")
                .assertColumn("MX_FX", "missing", "m/s");
        assertThat(months.getColumn("MESS_DATUM_BEGINN").timeStep()).isEqualTo(TimeStep.MONTH);
        ParsedTable years = parseWeather("dwd-monthly", header + "JA_TT\n991;20310101;20311231;9.25\n")
                .assertColumn("JA_TT", "9.25", "°C");
        assertThat(years.getColumn("MESS_DATUM_BEGINN").timeStep()).isEqualTo(TimeStep.YEAR);
        ParsedTable minutes = parseWeather("dwd-monthly", header + "RS_01\n991;203103040601;203103040602;0.03\n")
                .assertColumn("RS_01", "0.03", "mm")
                .assertTimes("2031-03-04T06:01:00");
        assertThat(minutes.getColumn("MESS_DATUM_BEGINN").timeStep()).isEqualTo(TimeStep.DAY);
    }

    @Test
    void eachEcadElementHasItsOwnQualityColumn() {
        parseWeather("ecad", """
                STAID, SOUID,    DATE,   PP, Q_PP,   SD, Q_SD
                    9,100009,20310304,10132,    0,   12,    1
                    9,100009,20310305,10990,    1,   14,    0
                    9,100009,20310306,-9999,    9,    0,    9
                """)
                .assertColumn("PP", "1013.2|failed|missing", "hPa")
                .assertColumn("SD", "failed|14.0|missing", "cm")
                .assertColumn("SOUID", "100009|100009|100009", "");
    }

    @Test
    void ecadLegendReplacesTheDeclaredScale() {
        String table = "\n\nSTAID, SOUID,    DATE,   TG, Q_TG\n" + "    9,100009,20310304,  125,    0\n".repeat(2);
        parseWeather("ecad", "24-28 TG   : Temperature in 0.01 &#176;C" + table).assertColumn("TG", "1.25|1.25", "°C");
        parseWeather("ecad", "24-28 TG   : Temperature in 0.1 &#176;F" + table).assertColumn("TG", "12.5|12.5", "°F");
        parseWeather("ecad", "24-28 TG   : Temperature in the shade" + table).assertColumn("TG", "12.5|12.5", "°C");
    }

    @Test
    void parsesKnmiHourlyCodes() {
        parseWeather("knmi", """
                # STN,YYYYMMDD,   HH,   DD,   FH,   SQ,    Q,   RH,    N
                  901,20310304,   23,  990,   15,   -1,   12,   -1,    9
                  901,20310304,   24,  120,   20,    5,    0,   12,    8
                """)
                .assertColumn("DD", "missing|120.0", "°")
                .assertColumn("FH", "1.5|2.0", "m/s")
                .assertColumn("SQ", "0.0|0.5", "h")
                .assertColumn("Q", "12.0|0.0", "J/cm²")
                .assertColumn("RH", "0.0|1.2", "mm")
                .assertColumn("N", "missing|8.0", "okta")
                .assertTimes("2031-03-04T23:00:00|2031-03-05T00:00:00");
    }

    @Test
    void knmiLegendGivesTheUnitOfAnUndeclaredColumn() {
        parseWeather("knmi", """
                # TB1 : Soil (in 0.1 degrees Celsius)
                #
                # STN,YYYYMMDD,   TN,  TNH,  TB1, EV24
                  901,20310304,   -1,    6,   35,    8
                  901,20310305,  -12,   24,   30,   11
                """)
                .assertColumn("TB1", "3.5|3.0", "°C")
                .assertColumn("TN", "-0.1|-1.2", "°C")
                .assertColumn("TNH", "6|24", "")
                .assertColumn("EV24", "0.8|1.1", "mm");
    }

    @Test
    void convertsSynopKelvinsAndPascals() {
        parseWeather("meteofrance-synop", """
                numer_sta;date;pmer;tend;t;n;rr3;
                09901;20310304060000;101320;-120;270.650000;101;-0.100000;
                09901;20310304090000;mq;mq;mq;75;1.200000;
                """)
                .assertColumn("t", "270.65|missing", "K")
                .toMetric()
                .assertColumn("t", "-2.5|missing", "°C")
                .assertColumn("pmer", "1013.2|missing", "hPa")
                .assertColumn("tend", "-1.2|missing", "hPa")
                .assertColumn("n", "missing|75.0", "%")
                .assertColumn("rr3", "0.0|1.2", "mm")
                .assertTimes("2031-03-04T06:00:00|2031-03-04T09:00:00");
    }

    @Test
    void synopTableInCelsiusIsNotReadAsKelvins() {
        parseWeather("table", "numer_sta;date;t\n09901;20310304060000;-2.5\n")
                .toMetric()
                .assertColumn("t", "-2.5", "");
    }
}
