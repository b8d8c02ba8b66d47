package io.mapjoin.input;

import static io.mapjoin.input.ArchiveFixtures.captureBytes;
import static io.mapjoin.input.ArchiveFixtures.compressGzip;
import static io.mapjoin.input.ArchiveFixtures.createTar;
import static io.mapjoin.input.ArchiveFixtures.createZip;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.input.ArchiveFixtures.Entry;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.archivers.zip.ZipEncodingHelper;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests truncated, concatenated and oversized archives, and the archives that DWD publishes. */
class ArchiveInputTest extends AbstractJoinTest {
    private static final Entry FIRST_ENTRY = new Entry("a.csv", "id,date,temp\nK7,2031-03-04,5\n");
    private static final Entry SECOND_ENTRY = new Entry("b.csv", "id,date,temp\nK9,2031-03-05,6\n");
    private static final List<String> EXPECTED_ROWS = List.of("K7|Harbour|2031-03-04|5", "K9|Ridge|2031-03-05|6");
    private static final String DWD_PRODUCT = "STATIONS_ID;MESS_DATUM_BEGINN;MO_TT;eor\n  991;20310301;  4.5;eor\n";

    private CliFixture.CommandResult joinArchive(String name, byte[] bytes) {
        cli.writeFile(name, bytes);
        return joinWithStationList(name);
    }

    /** The second entry has its header at byte 1,024 and its data at 1,536, and the end marker is at 2,048. */
    @ParameterizedTest
    @ValueSource(ints = {1024, 1100, 1536, 1550, 2048})
    void rejectsTruncatedTar(int length) {
        byte[] tar = Arrays.copyOf(createTar(FIRST_ENTRY, SECOND_ENTRY), length);

        assertThat(joinArchive("cut.tar", tar).getValidationError()).contains("cut.tar cannot be read");
        assertThat(joinArchive("cut.tgz", compressGzip(tar)).getValidationError())
                .contains("cut.tgz cannot be read");
    }

    @Test
    void readsAllOfConcatenatedTars() {
        byte[] firstTar = createTar(FIRST_ENTRY);
        byte[] secondTar = createTar(SECOND_ENTRY);

        assertThat(readRows(joinArchive("both.tar", ArrayUtils.addAll(firstTar, secondTar))))
                .isEqualTo(EXPECTED_ROWS);
        assertThat(readRows(
                        joinArchive("both.tgz", ArrayUtils.addAll(compressGzip(firstTar), compressGzip(secondTar)))))
                .isEqualTo(EXPECTED_ROWS);
        assertThat(joinArchive("cut.tar", ArrayUtils.addAll(firstTar, Arrays.copyOf(secondTar, 100)))
                        .getValidationError())
                .contains("cut.tar cannot be read");
    }

    @Test
    void rejectsRepeatedEntryName() {
        assertThat(joinArchive("twice.tar", createTar(FIRST_ENTRY, new Entry("./a.csv", SECOND_ENTRY.bytes())))
                        .getValidationError())
                .contains("twice.tar contains more than one entry named ./a.csv");
    }

    @ParameterizedTest
    @ValueSource(bytes = {TarConstants.LF_SYMLINK, TarConstants.LF_LINK})
    void listsLinkAsSkipped(byte linkType) {
        byte[] linkTar = captureBytes(out -> {
            try (TarArchiveOutputStream tar = new TarArchiveOutputStream(out)) {
                TarArchiveEntry link = new TarArchiveEntry("link.csv", linkType);
                link.setLinkName("elsewhere.csv");
                tar.putArchiveEntry(link);
                tar.closeArchiveEntry();
            }
        });

        CliFixture.CommandResult result =
                joinArchive("links.tar", ArrayUtils.addAll(Arrays.copyOf(linkTar, 512), createTar(FIRST_ENTRY)));

        assertThat(readRows(result)).containsExactly(EXPECTED_ROWS.get(0));
        assertThat(result.stdout()).contains("link.csv", "a link inside an archive");
    }

    @Test
    void readsEntriesWhoseNamesAreNotUtf8() {
        List<Entry> entries =
                List.of(new Entry("北京.csv", FIRST_ENTRY.bytes()), new Entry("上海.csv", SECOND_ENTRY.bytes()));
        byte[] zipBytes = captureBytes(out -> {
            try (ZipOutputStream zip = new ZipOutputStream(out, Charset.forName("GBK"))) {
                for (Entry entry : entries) {
                    zip.putNextEntry(new ZipEntry(entry.name()));
                    zip.write(entry.bytes());
                }
            }
        });
        byte[] tarBytes = captureBytes(out -> {
            try (TarArchiveOutputStream tar = new TarArchiveOutputStream(out, "GBK")) {
                for (Entry entry : entries) {
                    TarArchiveEntry header = new TarArchiveEntry(entry.name());
                    header.setSize(entry.bytes().length);
                    tar.putArchiveEntry(header);
                    tar.write(entry.bytes());
                    tar.closeArchiveEntry();
                }
            }
        });

        assertThat(readRows(joinArchive("gbk.zip", zipBytes))).hasSameElementsAs(EXPECTED_ROWS);
        assertThat(readRows(joinArchive("gbk.tar", tarBytes))).hasSameElementsAs(EXPECTED_ROWS);
    }

    @Test
    void rejectsEntryAboveSizeLimitFromItsHeader() throws IOException {
        TarArchiveEntry entry = new TarArchiveEntry("huge.csv");
        entry.setSize(201_000_000_000L);
        byte[] header = new byte[512];
        entry.writeEntryHeader(header, ZipEncodingHelper.getZipEncoding(ISO_8859_1), true);

        assertThat(joinArchive("huge.tgz", compressGzip(header)).getValidationError())
                .contains("huge.tgz exceeds the limit", "200 GB");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Metadaten_Geographie_00991.txt", "Stationsmetadaten_klima_stationen_00991.txt"})
    void dwdArchiveOnBothSidesUsesItsStationHistory(String historyName) {
        String history = "Stations_id;Stationshoehe;Geogr.Breite;Geogr.Laenge;von_datum;bis_datum;Stationsname\n"
                + "  991;  812.00; 51.5000;  8.2500;20010101;20101231;Groß Rotberg\n"
                + "  991;  815.00; 51.5010;  8.2510;20110101;        ;Groß Rotberg\n";
        String archive = cli.writeFile(
                "station.zip",
                createZip(
                        new Entry(historyName, history.getBytes(ISO_8859_1)),
                        new Entry("Metadaten_Geraete_00991.txt", "Stations_ID;Geraet\n991;Thermometer\n"),
                        new Entry("Beschreibung_klima_Element_00991.html", "<html><body></body></html>"),
                        new Entry("Protokoll_Fehldaten_klima_stationen_00991.txt", "keine\n"),
                        new Entry("produkt_klima_monat_00991.txt", DWD_PRODUCT)));

        assertThat(readRows(cli.runJoin(archive, archive))).containsExactly("991|Groß Rotberg|20310301|4.5|eor");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "%05d 20010101 20310304 %13s %11s %9s %-40s %s",
                "%11d 20010101 20310304 %14s %11s %9s %-40s %-40s Frei",
                "%05d 20010101 20310304 %13s %11s %9s %-80s %s"
            })
    void readsDwdStationListWithOtherColumnWidths(String recordFormat) {
        String list = "Stations_id von_datum bis_datum Stationshoehe\r\r\n----------- --------- ---------\r\r\n"
                + recordFormat.formatted(990, "7", "54.1000", "10.1000", "Au", "Bayern") + "\r\n"
                + recordFormat.formatted(991, "812.5", "51.5000", "8.2500", "Groß Rotberg (Süd)", "Hessen") + "\r\n";

        assertThat(readRows(cli.runJoin(
                        "--station-columns",
                        "name,state,elevation,longitude",
                        cli.writeFile("weather", DWD_PRODUCT),
                        cli.writeFile("list", list.getBytes(ISO_8859_1)))))
                .containsExactly("991|Groß Rotberg (Süd)|Hessen|812.5|8.2500|20310301|4.5|eor");
    }
}
