package io.mapjoin.input.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mapjoin.engine.schema.TextEscapes;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.i18n.Message;
import io.mapjoin.result.metadata.SkippedFile;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamException;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.lang3.StringUtils;

/** Converts the sheets of an .xlsx workbook to tab-separated text, with the values as they were entered. */
final class XlsxConverter {
    private static final int MAX_PREVIEW_ROWS = 5000;
    /** The number of rows that are buffered and then padded to the highest column count so far. */
    private static final int BUFFERED_ROW_COUNT = 200;

    private static final Pattern NOTES_SHEET_PATTERN =
            Pattern.compile("(?i)notes?|info|about|legend|metadata|sources?|说明");

    private final XlsxWorkbook workbook;
    private final ArchiveExtractor extractor;
    private final int maxRows;
    private int columnCount;
    private boolean needsRewrite;
    private boolean truncated;

    /** Wraps a parser exception whose message is not meaningful to the user. */
    private static final class CorruptWorkbookException extends IOException {
        private static final long serialVersionUID = 1;

        CorruptWorkbookException(Exception cause) {
            super(Message.of("cause.corruptWorkbook").toString());
            addSuppressed(cause);
        }
    }

    private XlsxConverter(XlsxWorkbook workbook, ArchiveExtractor extractor, int maxRows) {
        this.workbook = workbook;
        this.extractor = extractor;
        this.maxRows = maxRows;
    }

    /**
     * Adds the sheets of {@code file} to {@code extractor}. Returns true if rows were omitted because of
     * {@code previewMode}.
     */
    static boolean convertWorkbook(Path file, boolean previewMode, ArchiveExtractor extractor) throws IOException {
        try (ZipFile zip = ZipFile.builder().setPath(file).get();
                XlsxWorkbook workbook = new XlsxWorkbook(zip)) {
            XlsxConverter converter =
                    new XlsxConverter(workbook, extractor, previewMode ? MAX_PREVIEW_ROWS : Integer.MAX_VALUE);
            List<XlsxWorkbook.Sheet> sheets = workbook.getSheets();
            for (XlsxWorkbook.Sheet sheet : sheets) {
                if (sheet.hidden()) {
                    extractor.skipEntry(sheet.name(), SkippedFile.Reason.HIDDEN);
                } else if (sheets.size() > 1
                        && NOTES_SHEET_PATTERN.matcher(sheet.name()).matches()) {
                    extractor.skipEntry(sheet.name(), SkippedFile.Reason.README);
                } else if (sheets.size() == 1 || extractor.acceptEntry(sheet.name())) {
                    converter.addSheet(sheet);
                }
            }
            return converter.truncated;
        } catch (MapJoinException e) {
            throw e;
        } catch (XMLStreamException | RuntimeException e) {
            // A malformed number, index or entity causes an unchecked exception.
            throw new CorruptWorkbookException(e);
        }
    }

    /**
     * Adds {@code sheet} with padded rows, because a sheet omits trailing empty cells. Writes it again if a row is
     * wider than those already written.
     */
    private void addSheet(XlsxWorkbook.Sheet sheet) throws IOException {
        columnCount = 1;
        needsRewrite = false;
        extractor.addEscapedEntry(sheet.name(), out -> writeSheet(sheet, out));
        if (needsRewrite) {
            extractor.removeLastEntry();
            extractor.addEscapedEntry(sheet.name(), out -> writeSheet(sheet, out));
        }
    }

    private void writeSheet(XlsxWorkbook.Sheet sheet, OutputStream out) throws IOException {
        Writer writer = new BufferedWriter(new OutputStreamWriter(out, UTF_8), 1 << 16);
        // The byte order mark overrides an encoding that the user specified for other files.
        writer.write('\uFEFF');
        try (XmlCursor xml = workbook.openPart(sheet.partName())) {
            writeRows(new XlsxSheetReader(workbook, xml), writer);
        } catch (XMLStreamException e) {
            throw new CorruptWorkbookException(e);
        } catch (XlsxSheetReader.UnevaluatedFormulaException e) {
            throw extractor.createUnevaluatedFormulaError(sheet.name(), e.cellReference);
        }
        writer.flush();
    }

    private void writeRows(XlsxSheetReader reader, Writer writer)
            throws IOException, XMLStreamException, XlsxSheetReader.UnevaluatedFormulaException {
        List<List<String>> bufferedRows = new ArrayList<>();
        int lineCount = 0;
        for (List<String> cells; lineCount < maxRows && (cells = reader.readRow()) != null; lineCount++) {
            // Empty lines keep each line number equal to the row number in the sheet.
            for (; lineCount < reader.getRowIndex(); lineCount++) {
                bufferedRows.add(List.of());
            }
            needsRewrite |= cells.size() > columnCount && lineCount > bufferedRows.size();
            columnCount = Math.max(columnCount, cells.size());
            bufferedRows.add(cells);
            if (bufferedRows.size() >= BUFFERED_ROW_COUNT) {
                writePaddedRows(bufferedRows, writer);
            }
        }
        writePaddedRows(bufferedRows, writer);
        truncated |= lineCount >= maxRows;
    }

    private void writePaddedRows(List<List<String>> rows, Writer writer) throws IOException {
        for (List<String> row : rows) {
            for (int columnIndex = 0; !row.isEmpty() && columnIndex < columnCount; columnIndex++) {
                writer.write(columnIndex > 0 ? "\t" : "");
                writer.write(columnIndex < row.size() ? escapeCell(row.get(columnIndex)) : "");
            }
            writer.write('\n');
        }
        rows.clear();
    }

    /**
     * Escapes tabs and line breaks as the decoder does in a quoted field. Every row is then one line, so that no quote
     * in the converted text is ambiguous.
     */
    private static String escapeCell(String cell) {
        String text = cell.strip();
        if (StringUtils.containsAny(text, '\t', '\r', '\n', '\\')) {
            text = TextEscapes.escapeText(text.replaceAll("\r+\n", "\n"));
        }
        return text.startsWith("\"") ? '"' + text.replace("\"", "\"\"") + '"' : text;
    }
}
