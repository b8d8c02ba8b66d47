package io.mapjoin.result.export;

import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnVector;
import io.mapjoin.engine.schema.EpochTime;
import io.mapjoin.engine.schema.FieldBatch;
import io.mapjoin.engine.schema.ValueFormatter;
import io.mapjoin.engine.schema.ValueParser;
import io.mapjoin.engine.schema.ValueType;
import io.mapjoin.result.ResultExceptions;
import io.mapjoin.result.metadata.Report;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.Deflater;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;

/**
 * Streams rows into the first worksheet of a workbook, and describes them in the second. It writes number, date and
 * text cells, never formulas. A chunk is a list of rows, whose cells are numbers, strings or null.
 */
final class XlsxWriter implements FormatWriter<List<@Nullable Object[]>> {
    /** Each cell of a chunk is an object, which is many times larger than its text. */
    private static final int CHUNK_BYTES = 256 << 10;

    /** The earliest date written as a date cell. Excel has no dates before 1900 and treats 1900 as a leap year. */
    private static final long MIN_DATE_MICROS = EpochTime.ofDate(1900, 3, 1);

    private static final long EXCEL_EPOCH_MICROS = EpochTime.ofDate(1899, 12, 30);

    /** Excel keeps 15 significant digits. */
    private static final long MAX_EXACT_INTEGER = 999_999_999_999_999L;

    /** Matches the raw numbers that a number cell displays unchanged: no plus sign, leading zero or 12th digit. */
    private static final Pattern PLAIN_NUMBER_PATTERN = Pattern.compile("-?(0|[1-9]\\d{0,10})(\\.\\d+)?");

    private static final String DATE_FORMAT = "yyyy-mm-dd";
    private static final String TIMESTAMP_FORMAT = "yyyy-mm-dd hh:mm:ss";
    private static final int WIDTH_SAMPLE_ROW_COUNT = 200;
    private static final int WIDTH_MARGIN = 4;
    private static final int MAX_WIDTH = 50;

    private final ExportColumns columns;
    private final Report report;
    private final Workbook workbook;
    private final Worksheet sheet;
    private int nextRowIndex = 1;

    XlsxWriter(ExportColumns columns, Report report, OutputStream out) {
        this.columns = columns;
        this.report = report;
        workbook = new Workbook(out, "MapJoin", "1.0");
        workbook.setCompressionLevel(Deflater.BEST_SPEED);
        sheet = workbook.newWorksheet("Result");
    }

    @Override
    public int getChunkBytes() {
        return CHUNK_BYTES;
    }

    @Override
    public RowEncoder<List<@Nullable Object[]>> createEncoder() {
        return new CellEncoder();
    }

    @Override
    public void writeHeader(ExportCounts totals) {
        XlsxCells.writeHeaderRow(
                sheet, 0, Arrays.stream(columns.parsedColumns).map(Column::name).toArray());
        sheet.freezePane(0, 1);
        setColumnWidths(List.of());
    }

    private void setColumnWidths(List<@Nullable Object[]> sampleRows) {
        for (int index = 0; index < columns.parsedColumns.length; index++) {
            Column column = columns.parsedColumns[index];
            int maxLength = column.name().length();
            for (@Nullable Object[] row : sampleRows) {
                String text = column.type().isTemporal() ? getTimeFormat(column) : Objects.toString(row[index], "");
                maxLength = Math.max(maxLength, text.length());
            }
            sheet.width(index, Math.min(MAX_WIDTH, maxLength + WIDTH_MARGIN));
        }
    }

    private static String getTimeFormat(Column column) {
        return column.type() == ValueType.DATE ? DATE_FORMAT : TIMESTAMP_FORMAT;
    }

    @Override
    public void writeChunk(List<@Nullable Object[]> rows) throws IOException {
        if (rows.isEmpty()) {
            return;
        }
        int firstRowIndex = nextRowIndex;
        if (firstRowIndex == 1) {
            setColumnWidths(rows.subList(0, Math.min(WIDTH_SAMPLE_ROW_COUNT, rows.size())));
        }
        for (@Nullable Object[] row : rows) {
            validateTextLengths(row);
            XlsxCells.writeRow(sheet, nextRowIndex++, row);
        }
        for (int index = 0; index < columns.parsedColumns.length; index++) {
            if (columns.parsedColumns[index].type().isTemporal()) {
                sheet.range(firstRowIndex, index, nextRowIndex - 1, index)
                        .style()
                        .format(getTimeFormat(columns.parsedColumns[index]))
                        .set();
            }
        }
        sheet.flush();
    }

    private void validateTextLengths(@Nullable Object[] row) {
        for (int index = 0; index < row.length; index++) {
            if (row[index] instanceof String text && text.length() > XlsxCells.MAX_CHARACTERS) {
                throw ResultExceptions.createValidationError(
                        "result.export.cellTooLong",
                        nextRowIndex,
                        columns.parsedColumns[index].name(),
                        XlsxCells.MAX_CHARACTERS);
            }
        }
    }

    @Override
    public void writeFooter(ExportSummary summary) throws IOException {
        sheet.finish();
        new XlsxMetadataSheet(workbook).writeContent(columns, report, summary);
        workbook.finish();
    }

    private final class CellEncoder implements RowEncoder<List<@Nullable Object[]>> {
        private final ValueParser parser = new ValueParser(columns.schema);
        private final Matcher plainNumberMatcher = PLAIN_NUMBER_PATTERN.matcher("");
        private List<@Nullable Object[]> rows = new ArrayList<>();

        @Override
        public void appendRows(FieldBatch batch, ExportCounts counts) {
            ColumnVector[] vectors = columns.parseBatch(parser, batch, counts);
            for (int row = 0; row < batch.rowCount; row++) {
                @Nullable Object[] cells = new Object[vectors.length];
                for (int index = 0; index < vectors.length; index++) {
                    if (!vectors[index].isNull(row)) {
                        cells[index] = vectors[index].type == ValueType.TEXT
                                ? convertText(columns.getText(batch, row, index), index)
                                : convertValue(columns.parsedColumns[index], vectors[index].values[row]);
                    }
                }
                rows.add(cells);
            }
        }

        /** A plain number in a numeric column is a number cell even if it is not parsed. */
        private Object convertText(String text, int index) {
            Column sourceColumn = columns.request.relation().schema().getColumn(columns.sourceIndexes[index]);
            return sourceColumn.type().isNumeric()
                            && plainNumberMatcher.reset(text).matches()
                    ? new BigDecimal(text)
                    : text;
        }

        @Override
        public List<@Nullable Object[]> finishChunk(ExportCounts counts) {
            List<@Nullable Object[]> chunk = rows;
            rows = new ArrayList<>();
            return chunk;
        }
    }

    /** Returns a number, or the canonical text of a value that a number cell cannot represent. */
    private static Object convertValue(Column column, long value) {
        if (column.type() == ValueType.DECIMAL) {
            return Double.longBitsToDouble(value);
        }
        if (column.type() == ValueType.INTEGER && Math.abs(value) <= MAX_EXACT_INTEGER) {
            return value;
        }
        if (column.type().isTemporal() && value >= MIN_DATE_MICROS) {
            // The library's date conversion uses the default time zone, which shifts times in a daylight saving gap.
            return (double) (value - EXCEL_EPOCH_MICROS) / EpochTime.MICROS_PER_DAY;
        }
        return ValueFormatter.formatValue(column, value);
    }
}
