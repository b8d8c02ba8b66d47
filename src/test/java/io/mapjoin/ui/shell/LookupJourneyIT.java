package io.mapjoin.ui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.input.CliFixture;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Labeled;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

/** Tests validity periods, sites and further tables on the Join page. */
class LookupJourneyIT extends AbstractStudioTest {
    private static final String JOINED_TABLE_QUERY = "#joined-table";
    private static final String WEATHER = "id,date,rain\nA1,1985-06-01,1.5\nA1,2005-06-01,2.5\nB2,2005-06-01,3.5\n";
    private static final String STATIONS =
            "id,name,country,latitude,longitude,elevation (m)\nA1,Alder,FI,60.0,25.0,100\nB2,Birch,NO,62.0,10.0,700\n";

    private CliFixture fixture;

    private void openWindowWithStations(String stations) {
        fixture = new CliFixture(tempDirectory);
        openWindow(null);
        chooseFiles("#weather-choose", fixture.writeFile("weather.csv", WEATHER));
        chooseFiles("#stations-choose", fixture.writeFile("stations.csv", stations));
        waitForText("100%");
    }

    private List<String> runJob() {
        clickWhenEnabled("#runButton");
        waitForResult("3", "3", "0", "0");
        return new CliFixture.CommandResult(0, "", "", tempDirectory.resolve("weather-joined")).readRows();
    }

    @Test
    void movedStationIsJoinedByDate() {
        openWindowWithStations("""
                id,name,valid_from,valid_to
                A1,Old Field,1990-01-01,1999-12-31
                A1,New Field,2000-01-01,
                B2,Birch,1950-01-01,
                """);
        waitForText("By date (valid_from to valid_to); sampled rows outside: 1");

        clickWhenEnabled("#periodLink");
        clickWhenEnabled("Do not use validity periods");
        waitForText("Not joined by date");
        clickWhenEnabled("Use these columns");
        waitForText("By date (valid_from to valid_to)");
        type(KeyCode.ESCAPE);
        waitUntil(() -> lookup(".popover-box").tryQuery().isEmpty());

        assertThat(runJob())
                .containsExactly(
                        "A1\t\t1985-06-01\t1.5", "A1\tNew Field\t2005-06-01\t2.5", "B2\tBirch\t2005-06-01\t3.5");
    }

    @Test
    void siteFromMapPasteOrFileGetsItsNearestStation() {
        openWindowWithStations(STATIONS);
        fireMenuItem("My sites…");
        clickWhenEnabled("#sites-map");
        waitUntil(() -> getNodeText("#sitesArea").startsWith("Site 1,"));

        // One degree of latitude is 111.2 km.
        setFieldText("#sitesArea", "Orchard, 61, 25");
        waitForRow("#siteMatchTable", 0, "Orchard", "A1", "Alder", "111.2 km", "");
        setFieldText("#maxDistanceField", "100");
        waitForText("No sampled station is in range of: Orchard");
        chooseFiles(
                "#sitesFileButton", fixture.writeFile("sites.csv", "site,lat,lon,elevation (m)\nFarm,62.5,10.0,450\n"));
        waitForRow("#siteMatchTable", 0, "Farm", "B2", "Birch", "55.6 km", "+250 m");
        clickWhenEnabled("Close");
        waitForText("1 of 1 sites have a station in the sample");

        assertThat(runJob()).containsExactly("B2\tBirch\tFarm\t62.5\t10.0\t450\t55.6\t2005-06-01\t3.5");
    }

    @Test
    void countryTableAddsSelectableColumns() {
        openWindowWithStations(STATIONS);
        queuePaths(fixture.writeFile(
                "countries.csv", "code,nation,neighbor\nFI,Finland,EE\nNO,Norway,FI\nSE,Sweden,DK\n"));
        fireMenuItem("Add a table…");
        waitForText("2 of 2 rows of the station list match");
        waitForRow(JOINED_TABLE_QUERY, 0, "A1", "Alder", "Finland", "EE", "1985-06-01", "1.5");

        selectComboBoxItem("#table-0-key", "neighbor");
        waitForText("1 of 2 rows of the station list match");
        selectComboBoxItem("#table-0-key", "code");
        waitForText("2 of 2 rows of the station list match");
        clickWhenEnabled("#stationColumnsButton");
        clickOn(callOnFxThread(() -> lookup(".check-list .check-box-list-cell")
                .match((Labeled cell) -> "neighbor".equals(cell.getText()))
                .lookup(".check-box")
                .<Node>query()));
        type(KeyCode.ESCAPE);
        waitForRow(JOINED_TABLE_QUERY, 0, "A1", "Alder", "Finland", "1985-06-01", "1.5");
        assertThat(runJob()).endsWith("B2\tBirch\tNorway\t2005-06-01\t3.5");

        clickWhenEnabled("#page-join");
        clickWhenEnabled("#table-0-remove");
        waitForRow(JOINED_TABLE_QUERY, 0, "A1", "Alder", "1985-06-01", "1.5");
    }
}
