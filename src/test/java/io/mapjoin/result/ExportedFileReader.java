package io.mapjoin.result;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.DateUtil;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.ss.usermodel.WorkbookFactory;
import org.apache.poi.ss.util.NumberToTextConverter;

/**
 * Reads exported files with libraries independent of those that wrote them. Returns the header and each row, with
 * fields separated by {@code |}.
 */
public final class ExportedFileReader {
    private ExportedFileReader() {}

    public static List<String> readRows(Path file) {
        String fileName = file.toString();
        try {
            return fileName.endsWith("sv")
                    ? readDelimited(file)
                    : fileName.endsWith("xlsx") ? readXlsx(file) : readParquet(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<String> readDelimited(Path file) throws IOException {
        try (CsvReader<CsvRecord> reader = CsvReader.builder()
                .fieldSeparator(file.toString().endsWith("csv") ? ',' : '\t')
                .ofCsvRecord(file)) {
            return reader.stream().map(row -> String.join("|", row.getFields())).toList();
        }
    }

    private static List<String> readXlsx(Path file) throws IOException {
        try (Workbook workbook = WorkbookFactory.create(file.toFile(), null, true)) {
            List<String> lines = new ArrayList<>();
            int columnCount = workbook.getSheetAt(0).getRow(0).getLastCellNum();
            for (Row row : workbook.getSheetAt(0)) {
                lines.add(IntStream.range(0, columnCount)
                        .mapToObj(columnIndex ->
                                formatCell(row.getCell(columnIndex, Row.MissingCellPolicy.CREATE_NULL_AS_BLANK)))
                        .collect(Collectors.joining("|")));
            }
            return lines;
        }
    }

    private static String formatCell(Cell cell) {
        return switch (cell.getCellType()) {
            case BLANK, STRING -> cell.getStringCellValue();
            case NUMERIC ->
                DateUtil.isCellDateFormatted(cell)
                        ? DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(cell.getLocalDateTimeCellValue())
                        : NumberToTextConverter.toText(cell.getNumericCellValue());
            default -> throw new AssertionError("Unexpected cell type: " + cell.getCellType());
        };
    }

    private static List<String> readParquet(Path file) throws IOException {
        // DuckDB expands wildcards in a file name, so it reads a copy.
        Path copy = Files.copy(file, Files.createTempFile("export", ".parquet"), StandardCopyOption.REPLACE_EXISTING);
        try {
            return DuckDbReader.queryRows("FROM read_parquet(?)", copy);
        } finally {
            Files.delete(copy);
        }
    }
}
