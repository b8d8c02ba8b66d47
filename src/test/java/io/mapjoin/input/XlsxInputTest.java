package io.mapjoin.input;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.FormulaError;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests .xlsx input. The workbooks are literal XML or written by Apache POI, which shares no code with the reader. */
class XlsxInputTest extends AbstractJoinTest {
    private String writeWorkbook(Consumer<XSSFWorkbook> initializer) {
        return cli.writeFile("book.xlsx", ArchiveFixtures.captureBytes(out -> {
            try (XSSFWorkbook workbook = new XSSFWorkbook()) {
                initializer.accept(workbook);
                workbook.write(out);
            }
        }));
    }

    private static void addRow(Sheet sheet, int rowIndex, Object... values) {
        for (int columnIndex = 0; columnIndex < values.length; columnIndex++) {
            Cell cell = (columnIndex == 0 ? sheet.createRow(rowIndex) : sheet.getRow(rowIndex)).createCell(columnIndex);
            if (values[columnIndex] instanceof Number number) {
                cell.setCellValue(number.doubleValue());
            } else if (values[columnIndex] instanceof LocalDateTime time) {
                cell.setCellValue(time);
            } else {
                cell.setCellValue(values[columnIndex].toString());
            }
        }
    }

    private static void setCellFormat(Cell cell, int formatId) {
        CellStyle style = cell.getSheet().getWorkbook().createCellStyle();
        style.setDataFormat((short) formatId);
        cell.setCellStyle(style);
    }

    @Test
    void convertsCellsAccordingToTypeAndFormat() {
        LocalDateTime day = LocalDateTime.of(2031, 3, 4, 0, 0);
        writeWorkbook(workbook -> {
            Sheet sheet = workbook.createSheet();
            addRow(sheet, 0, "id", "a", "b", "c", "d", "e", "f", "g", "h", "i", "j");
            addRow(
                    sheet,
                    1,
                    "K7",
                    0.1 + 0.2,
                    203103040600L,
                    42,
                    1.5,
                    day,
                    day.plusMinutes(370),
                    day,
                    "a\tb \"c\"",
                    0,
                    0);
            String[] formats = {"00000", "0.00", "dd/mm/yyyy", "m/d/yy h:mm"};
            for (int i = 0; i < formats.length; i++) {
                setCellFormat(
                        sheet.getRow(1).getCell(3 + i),
                        workbook.createDataFormat().getFormat(formats[i]));
            }
            int chineseDateFormatId = 31;
            setCellFormat(sheet.getRow(1).getCell(7), chineseDateFormatId);
            sheet.getRow(1).getCell(9).setCellFormula("D2*2");
            sheet.getRow(1).getCell(10).setCellErrorValue(FormulaError.NA.getCode());
            workbook.getCreationHelper().createFormulaEvaluator().evaluateAll();
        });
        assertThat(readRows(joinWithStationList("book.xlsx")))
                .containsExactly(
                        "K7|Harbour|0.3|203103040600|00042|1.50|2031-03-04|2031-03-04 06:10|2031-03-04|a\\tb \"c\"|84|#N/A");
    }

    @Test
    void padsShortRowsToWidestRow() {
        writeWorkbook(workbook -> {
            Sheet sheet = workbook.createSheet();
            addRow(sheet, 0, "Readings of 2031");
            addRow(sheet, 2, "id", "temp");
            IntStream.range(3, 500).forEach(rowIndex -> addRow(sheet, rowIndex, "K7"));
            addRow(sheet, 500, "K9", 5, "estimated");
        });
        assertThat(readRows(joinWithStationList("book.xlsx")))
                .hasSize(498)
                .startsWith("K7|Harbour||")
                .endsWith("K9|Ridge|5|estimated");
    }

    @Test
    void readsBothInputsFromOneWorkbook() {
        String file = writeWorkbook(workbook -> {
            addRow(workbook.createSheet("Notes"), 0, "Typed from the log book");
            addRow(workbook.createSheet("Masts"), 0, "id", "name");
            addRow(workbook.getSheet("Masts"), 1, "K7", "Harbour");
            for (String year : List.of("2031", "2030", "draft")) {
                addRow(workbook.createSheet(year), 0, "id", "date", "temp");
                addRow(workbook.getSheet(year), 1, "K7", year + "-01-01", 3);
            }
            workbook.setSheetHidden(workbook.getSheetIndex("draft"), true);
        });
        assertThat(readRows(cli.runJoin(file, file)))
                .containsExactly("K7|Harbour|2031-01-01|3", "K7|Harbour|2030-01-01|3");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        xl/workbook.xml          | name="Readings" | ''
        xl/worksheets/sheet1.xml | <row r="2">     | <row r="2000000000">
        xl/worksheets/sheet1.xml | </sheetData>    | </sheet
        xl/sharedStrings.xml     | K7              | &K7
        """)
    void corruptWorkbookFailsValidation(String partName, String validXml, String corruptXml) throws IOException {
        String file = writeWorkbook(workbook -> {
            addRow(workbook.createSheet("Readings"), 0, "id", "temp");
            addRow(workbook.getSheetAt(0), 1, "K7", 3);
        });
        try (FileSystem zipFileSystem = FileSystems.newFileSystem(Path.of(file))) {
            Path xmlFile = zipFileSystem.getPath(partName);
            Files.writeString(xmlFile, Files.readString(xmlFile).replace(validXml, corruptXml));
        }

        assertThat(joinWithStationList("book.xlsx").getValidationError())
                .contains("book.xlsx", "workbook is missing or corrupt");
    }

    @Test
    void unsupportedOfficeDocumentFailsValidation() {
        cli.writeFile(
                "w.ods",
                ArchiveFixtures.createZip(
                        new ArchiveFixtures.Entry("mimetype", "application/vnd.oasis.opendocument.spreadsheet")));
        assertThat(joinWithStationList("w.ods").getValidationError()).contains("Save it as .xlsx or CSV");
    }

    /** Writes a workbook with only the required parts, as small libraries do. {@code rowsXml} follows a header row. */
    private String writeMinimalWorkbook(String workbookSettingsXml, String rowsXml) {
        return cli.writeFile(
                "book.xlsx",
                ArchiveFixtures.createZip(
                        new ArchiveFixtures.Entry(
                                "xl/workbook.xml",
                                "<workbook xmlns:r='urn:r'><sheets><sheet name='Log' r:id='a'/></sheets>"
                                        + workbookSettingsXml + "</workbook>"),
                        new ArchiveFixtures.Entry(
                                "xl/_rels/workbook.xml.rels",
                                "<Relationships><Relationship Id='a' Type='r/worksheet' Target='log.xml'/></Relationships>"),
                        new ArchiveFixtures.Entry(
                                "xl/log.xml",
                                "<worksheet><sheetData><row>" + createTextCell("id") + createTextCell("date") + "</row>"
                                        + rowsXml + "</sheetData></worksheet>")));
    }

    private static String createTextCell(String text) {
        return "<c t='inlineStr'><is><t>" + text + "</t></is></c>";
    }

    private static String createRows(String... cellsXml) {
        return Stream.of(cellsXml)
                .map(cellXml -> "<row>" + createTextCell("K7") + cellXml + "</row>")
                .collect(Collectors.joining());
    }

    private List<String> readValues() {
        return readRows(joinWithStationList("book.xlsx")).stream()
                .map(row -> row.substring("K7|Harbour|".length()))
                .toList();
    }

    @Test
    void readsIsoDatesWithoutStylesOrRowNumbers() {
        writeMinimalWorkbook(
                "",
                createRows(
                        "<c t='d'><v>2031-03-04T00:00:00</v></c>",
                        "<c t='d' s='3'><v>2031-03-04T06:09:59.9996Z</v></c>",
                        "<c t='d'><v>1872-01-31</v></c>",
                        "<c t='d'><v>06:10:30.000</v></c>",
                        "<c t='d'><v>2031-03-04T06:10:00+01:00</v></c>"));
        assertThat(readValues())
                .containsExactly(
                        "2031-03-04", "2031-03-04 06:10", "1872-01-31", "06:10:30", "2031-03-04T06:10:00+01:00");
    }

    @Test
    void decodesTextCells() {
        writeMinimalWorkbook(
                "",
                createRows(
                        createTextCell("wet_x000D_\ncold"),
                        createTextCell("a_x005F_x000D_b_x0024_"),
                        createTextCell("\""),
                        createTextCell("\"dry\nK9\tcalm\nK9\tmild\""),
                        "<c t='inlineStr'><is><r><t>東</t></r><r><t>京</t></r><rPh><t>トウキョウ</t></rPh></is></c>",
                        "<c t='str'><f>\"\"</f><v/></c>"));
        assertThat(readValues())
                .containsExactly("wet\\ncold", "a_x000D_b$", "\"", "\"dry\\nK9\\tcalm\\nK9\\tmild\"", "東京", "");
    }

    @Test
    void readsDurationsAndTimes() {
        String[] formats = {"[h]:mm", "[h]:mm:ss", "[mm]:ss", "[h]", "[h]:mm", "h:mm", "h:mm", "h:mm", "[Magenta]0.0"};
        double[] days = {1.25, 400.5, 0.0625, 2, -0.25, 1, 0.25, 47_911.25, 3};
        writeWorkbook(workbook -> {
            Sheet sheet = workbook.createSheet();
            addRow(sheet, 0, "id", "sunshine");
            for (int i = 0; i < formats.length; i++) {
                addRow(sheet, i + 1, "K7", days[i]);
                setCellFormat(
                        sheet.getRow(i + 1).getCell(1),
                        workbook.createDataFormat().getFormat(formats[i]));
            }
        });
        assertThat(readValues())
                .containsExactly(
                        "30:00",
                        "9612:00:00",
                        "01:30:00",
                        "48:00",
                        "-06:00",
                        "24:00",
                        "06:00",
                        "2031-03-04 06:00",
                        "3.0");
    }

    @Test
    void readsDatesOf1904System() {
        writeWorkbook(workbook -> {
            workbook.getCTWorkbook().getWorkbookPr().setDate1904(true);
            addRow(workbook.createSheet(), 0, "id", "date");
            addRow(workbook.getSheetAt(0), 1, "K7", LocalDateTime.of(2031, 3, 4, 0, 0));
            setCellFormat(workbook.getSheetAt(0).getRow(1).getCell(1), 14);
        });
        assertThat(readValues()).containsExactly("2031-03-04");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        ""                           | <c><f>1+1</f></c>                | B3
        ""                           | <c r='AB3'><f>1+1</f><v/></c>    | AB3
        ""                           | <c t='str'><f>A3</f></c>         | B3
        <calcPr fullCalcOnLoad='1'/> | <c><f>1+1</f><v>0</v></c>        | B3
        """)
    void formulaWithoutStoredValueFailsValidation(String settingsXml, String cellXml, String expectedCell) {
        writeMinimalWorkbook(settingsXml, createRows("<c><v>1</v></c>", cellXml));
        assertThat(joinWithStationList("book.xlsx").getValidationError())
                .contains("book.xlsx", "Log", "formula in cell " + expectedCell);
    }

    @Test
    void formulaResultOfZeroIsStoredValue() {
        writeMinimalWorkbook(
                "<calcPr fullCalcOnLoad='1'/>", createRows("<c><f>1-1</f><v>0</v></c>", "<c><f>1+1</f><v>2</v></c>"));
        assertThat(readValues()).containsExactly("0", "2");
    }
}
