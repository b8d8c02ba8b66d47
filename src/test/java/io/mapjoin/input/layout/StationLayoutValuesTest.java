package io.mapjoin.input.layout;

import static io.mapjoin.input.FixedWidthFixtures.DWD_STATION;
import static io.mapjoin.input.FixedWidthFixtures.GHCN_STATION;
import static io.mapjoin.input.FixedWidthFixtures.ISD_HISTORY;
import static io.mapjoin.input.FixedWidthFixtures.ISH_HISTORY;

import org.junit.jupiter.api.Test;

class StationLayoutValuesTest extends LayoutFixture {
    @Test
    void isdHistoryHasTwoCodesForAMissingElevation() {
        parseStations("isd-history", ISD_HISTORY + "\n" + overwriteRecord(ISD_HISTORY, 75, "-0999.0"))
                .assertColumn("elevation", "812.0|missing", "m")
                .assertColumn("begin", "2001-01-01|2001-01-01", "");
        parseStations("isd-history-csv", """
                USAF,WBAN,STATION NAME,LAT,ELEV(M)
                099990,00012,RED HILL,+61.500,-0999.0
                099991,00012,LOW MOOR,,-0999.9
                """)
                .assertColumn("ELEV(M)", "missing|missing", "m")
                .assertColumn("LAT", "61.5|", "°")
                .assertColumn("WBAN", "00012|00012", "");
    }

    @Test
    void ishHistoryIsInThousandthsAndTenths() {
        parseStations("ish-history", ISH_HISTORY)
                .assertColumn("longitude", "8.25", "°")
                .assertColumn("elevation", "812.0", "m");
        parseStations(
                        "ish-history-csv",
                        "USAF,WBAN,STATION NAME,LAT,LON,ELEV(.1M)\n099990,00012,RED HILL,+61500,-999999,+08125\n")
                .assertColumn("LAT", "61.5", "°")
                .assertColumn("LON", "missing", "°")
                .assertColumn("ELEV(.1M)", "812.5", "m");
    }

    @Test
    void parsesGhcnStationList() {
        parseStations("ghcn-stations", GHCN_STATION)
                .assertColumn("latitude", "61.5", "°")
                .assertColumn("elevation", "", "m");
    }

    @Test
    void measuresThePositionsOfDwdLists() {
        String shiftedRecord = "      " + DWD_STATION.replace(" 51.5000", "   51.5000");
        parseStations("dwd-stations", shiftedRecord)
                .assertColumn("id", "00991", "")
                .assertColumn("elevation", "812.0", "m")
                .assertColumn("latitude", "51.5", "°")
                .assertColumn("state", "Hessen", "")
                .assertColumn("end", "2031-03-04", "");
        parseStations("dwd-stations-wide", shiftedRecord.replace("Hessen", " ".repeat(40) + "Hessen"))
                .assertColumn("name", "Groß Rotberg (Süd)", "")
                .assertColumn("state", "Hessen", "");
    }

    @Test
    void parsesDwdStationHistory() {
        parseStations("dwd-history", """
                Stations_id;Stationshoehe;Geogr.Breite;Geogr.Laenge;von_datum;bis_datum;Stationsname
                   991;  812.00; 51.5000;  8.2500;20010101;        ;Rotberg
                """)
                .assertColumn("Stationshoehe", "812.0", "m")
                .assertColumn("von_datum", "2001-01-01", "");
    }

    @Test
    void parsesEcadSexagesimalCoordinates() {
        parseStations("ecad-stations", "STAID,STANAME,CN,LAT,LON,HGHT\n9,RED HILL,NO,+61:30:00,-000:15:00,-999\n")
                .assertColumn("LAT", "61.5", "°")
                .assertColumn("LON", "-0.25", "°")
                .assertColumn("HGHT", "missing", "m");
    }
}
