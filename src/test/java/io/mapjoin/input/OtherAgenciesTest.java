package io.mapjoin.input;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Tests synthetic stations and values in the formats of agencies other than NOAA and DWD. */
class OtherAgenciesTest extends AbstractJoinTest {
    @Test
    void canadaJoinsByClimateIdAndNotByStationId() {
        String weather = """
                \uFEFF"Longitude (x)","Latitude (y)","Station Name","Climate ID","Date/Time","Max Temp (°C)","Max Temp Flag"
                "-70.10","50.20","LOON POINT","7099001","2031-01-01","-12.5",""
                "-70.10","50.20","LOON POINT","7099001","2031-01-02","","M"
                """;
        String stationList = """
                Modified Date: 2031-02-01 23:30 UTC
                "This list is a snapshot, and may change."
                "Name","Province","Station ID","Climate ID","WMO ID","Latitude (Decimal Degrees)"
                "ELK BAY","QUEBEC","7099001","709A002","","51.00"
                "LOON POINT A","QUEBEC","15","7099001","71999","50.20"
                """;
        assertThat(joinRows(weather, stationList, "--weather-columns", "Date/Time,6"))
                .containsExactly("7099001|LOON POINT A|2031-01-01|-12.5", "7099001|LOON POINT A|2031-01-02|");
    }

    @Test
    void skipsLongMetOfficePreamble() {
        String preamble = "Conventions,G,BADC-CSV,1\nlocation,G,54.1,-2.2\nheight,G,25,m\n"
                + "long_name,ob_time,Time of observation,1\ntype,ob_time,char\nlong_name,id,Identifier,1\ntype,id,int\n"
                        .repeat(60)
                + "data\n";
        String weather = preamble + "ob_time,id,id_type,src_id,air_temperature\n"
                + "2031-01-01 00:00:00,1302,DCNN,908,4.5\n2031-01-01 01:00:00,1302,DCNN,908,NA\nend data\n";
        String stationList = preamble + "src_id,station_name,station_file_name,station_latitude\n"
                + "00908,\"FELL, TOP \",fell-top,54.1\n01302,MARSH,marsh,52.0\nend data\n";
        CliFixture.CommandResult result = cli.joinTexts(weather, stationList);
        assertThat(readRows(result))
                .containsExactly(
                        "908|FELL, TOP|2031-01-01 00:00:00|1302|DCNN|4.5",
                        "908|FELL, TOP|2031-01-01 01:00:00|1302|DCNN|NA");
        assertThat(result.readRejectedRows())
                .singleElement()
                .satisfies(row -> assertThat(row).endsWith("end data"));
    }

    @Test
    void joinsAustralianArchiveWithAlignedStationList() {
        String weather = cli.writeFile(
                "download.zip",
                ArchiveFixtures.createZip(
                        new ArchiveFixtures.Entry("IDCJAC0010_099001_1800_Note.txt", "How to read this product.\n"),
                        new ArchiveFixtures.Entry("IDCJAC0010_099001_1800_Data.csv", """
                        Product code,Bureau of Meteorology station number,Year,Month,Day,Maximum temperature (Degree C),Quality
                        IDCJAC0010,099001,2031,01,01,,
                        IDCJAC0010,099001,2031,01,02,31.5,Y
                        """)));
        String stationList = cli.writeFile("stations.txt", """
                A list of sites.                      Produced: 01 Feb 2031

                   Site  Dist  Site name                 Start     End      Lat Source         STA
                ------- ----- ----------------------- ------- ------- -------- -------------- ---
                 099001 99    SALT CREEK POST OFFICE     1940      .. -16.2919 MAP 1:100 000  WA
                 099002 99A   DRY WELL                   1957    1983 -15.1806 GPS            WA

                2 stations
                """);
        assertThat(readRows(cli.runJoin("--station-columns", "Site name,Source", weather, stationList)))
                .endsWith("099001|SALT CREEK POST OFFICE|MAP 1:100 000|IDCJAC0010|2031|01|02|31.5|Y");
        assertThat(readRows(cli.runJoin(weather, stationList)))
                .startsWith("099001|SALT CREEK POST OFFICE|IDCJAC0010|2031|01|01||");
    }

    @Test
    void readsKnmiPreambleAndCommentedHeader() {
        String weather = "Bron: een meetnet, met toelichting\n\n"
                + "TG        = Temperatuur, gemiddeld (in 0.1 graden)\n".repeat(12)
                + "\n# STN,YYYYMMDD,   TG,   TX\n\n  901,20310101,  -15,     \n  902,20310101,   20,   48\n";
        String stationList = """
                # STN         LON(east)   LAT(north)  ALT(m)      NAME
                901           5.100       52.100      1.90        Den Dijk
                902           4.700       53.000      -0.50       Polder
                """;
        CliFixture.CommandResult result = cli.joinTexts(weather, stationList);
        assertThat(readRows(result)).containsExactly("901|Den Dijk|20310101|-15|", "902|Polder|20310101|20|48");
        assertThat(result.readReport().at("/columns/3/unit").asText()).isEqualTo("°C");
        assertThat(result.readReport().at("/columns/3/scale").asInt()).isEqualTo(1);
    }

    @Test
    void skipsMetadataFilesInEcadArchive() {
        String preamble =
                "A data set, made on 01-02-2031\nCite it, please, with care\n\n01-06 STAID: Station identifier\n\n";
        String seriesHeader = preamble + "A blended series, with sources\n\nSTAID, SOUID,    DATE,   TG, Q_TG\n";
        String stationList = preamble
                + "STAID,STANAME        ,CN,      LAT,       LON,HGHT\n\n    1,NORRBY         ,SE,+56:52:00,+014:48:00,  166\n    2,SOEDERBY       ,SE,+55:37:00,+013:37:00,  160\n";
        String weather = cli.writeFile(
                "eca.zip",
                ArchiveFixtures.createZip(
                        new ArchiveFixtures.Entry(
                                "TG_STAID000001.txt", seriesHeader + "    1, 35381,20310101,  -21,    0\n"),
                        new ArchiveFixtures.Entry(
                                "TG_STAID000002.txt", "Note\n" + seriesHeader + "    2, 35382,20310101,-9999,    9\n"),
                        new ArchiveFixtures.Entry("elements.txt", "ELEID,DESC,UNIT\nTG1,Mean,0.1 C\n"),
                        new ArchiveFixtures.Entry(
                                "sources.txt",
                                preamble + "STAID, SOUID,SOUNAME,CN,LAT,LON\n1,35381,NORRBY,SE,+56:52:00,+014:48:00\n"),
                        new ArchiveFixtures.Entry("stations.txt", stationList)));
        assertThat(readRows(cli.runJoin(weather, cli.writeFile("stations.txt", stationList))))
                .containsExactly("1|NORRBY|35381|20310101|-21|0", "2|SOEDERBY|35382|20310101|-9999|9");
    }

    @Test
    void readsFrenchRowsWithTrailingSeparator() {
        assertThat(
                        joinRows(
                                "numer_sta;date;pmer;t;\n07901;20310101000000;mq;mq;\n07902;20310101000000;101320;279.15;\n",
                                "ID;Nom;Latitude;Longitude;Altitude\n07901;PONT-L'ÉCLUSE;50.1;1.8;69\n07902;ST-ÉLOI;50.5;3.0;47\n"))
                .containsExactly(
                        "07901|PONT-L'ÉCLUSE|20310101000000|mq|mq", "07902|ST-ÉLOI|20310101000000|101320|279.15");
    }

    @Test
    void switzerlandJoinsByAbbreviation() {
        assertThat(
                        joinRows(
                                "station_abbr;reference_timestamp;tre200d0\nZZA;01.01.2031 00:00;-3.1\n",
                                "station_wigos_id;station_abbr;station_name;station_canton;station_height_masl\n0-20000-0-06999;ZZA;Hochalp / Süd;BE;1321.0\n"))
                .containsExactly("ZZA|Hochalp / Süd|01.01.2031 00:00|-3.1");
    }

    @Test
    void joinsChineseWhitespaceDelimitedRowsOnSecondStationColumn() {
        assertThat(joinRows(
                        "59901 2310 11320   41 2031  1  1  123 32766\r\n59902 2240 11400  630 2031  1  1   98   140\r\n",
                        "省份,区站号,站名,纬度,经度\n广东,59901,东岭,2310,11320\n广东,59902,南湾,2240,11400\n"))
                .containsExactly(
                        "59901|东岭|2310|11320|41|2031|1|1|123|32766", "59902|南湾|2240|11400|630|2031|1|1|98|140");
    }

    @Test
    void japaneseTableWithoutIdsFailsValidation() {
        String weather =
                "ダウンロードした時刻：2031/02/01\n\n,北岬,北岬\n年月日,平均気温(℃),平均気温(℃)\n,,品質情報\n2031/1/1,5.5,8\n2031/1/2,6.1,8\n";
        assertThat(joinExpectingError(weather, "観測所番号,観測所名\n8,南島\n99001,北岬\n")).contains("2031/1/1", "--weather-key");
    }

    @Test
    void readsMeteostatIdFromFileName() {
        cli.writeFile("daily/10991.csv.gz", ArchiveFixtures.compressGzip("2031-01-01,1.5,,12\n"));
        cli.writeFile("daily/D9992.csv.gz", ArchiveFixtures.compressGzip("2031-01-01,-4.0,0.2,12\n"));
        String stationList = cli.writeFile(
                "list.csv", "id,name,country,wmo\n10991,Aufeld,DE,10991\nD9992,Bergkamm,DE,\n12,Other,DE,\n");
        assertThat(readRows(cli.runJoin(cli.resolvePath("daily"), stationList)))
                .containsExactly("10991|Aufeld|2031-01-01|1.5||12", "D9992|Bergkamm|2031-01-01|-4.0|0.2|12");
    }

    @Test
    void ghcnMonthlyInventoryIsNotParsedAsDailyStationList() {
        String stationList =
                "ZZM00099001  57.7667   11.8667   18.0 SANDHAMN_NORTH\nZZM00099002  25.3330   55.5170   34.0 OASIS\n";
        assertThat(joinRows("ZZM00099001,2031,55\n", stationList))
                .containsExactly("ZZM00099001|SANDHAMN_NORTH|2031|55");
    }
}
