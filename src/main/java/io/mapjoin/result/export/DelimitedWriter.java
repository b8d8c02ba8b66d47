package io.mapjoin.result.export;

import io.mapjoin.engine.buffer.Swar;
import io.mapjoin.engine.buffer.Utf8Buffer;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnVector;
import io.mapjoin.engine.schema.FieldBatch;
import io.mapjoin.engine.schema.TextEscapes;
import io.mapjoin.engine.schema.ValueFormatter;
import io.mapjoin.engine.schema.ValueParser;
import io.mapjoin.engine.schema.ValueType;
import java.io.IOException;
import java.io.OutputStream;

/**
 * Writes CSV or TSV in UTF-8. Few values need quoting, and the others are copied as bytes. FastCSV's writer needs a
 * string for each field, which costs 1.5 to 1.8 times the CPU time.
 */
record DelimitedWriter(ExportColumns columns, char separator, OutputStream out) implements FormatWriter<Utf8Buffer> {
    private static final long COMMA_PATTERN = Swar.broadcastByte(',');
    private static final long QUOTE_PATTERN = Swar.broadcastByte('"');
    private static final long BACKSLASH_PATTERN = Swar.broadcastByte('\\');

    @Override
    public RowEncoder<Utf8Buffer> createEncoder() {
        return new LineEncoder();
    }

    @Override
    public void writeHeader(ExportCounts totals) throws IOException {
        LineEncoder encoder = new LineEncoder();
        for (Column column : columns.parsedColumns) {
            Utf8Buffer name = Utf8Buffer.of(column.name());
            encoder.appendText(name.data, 0, name.length, totals);
            encoder.lines.append(separator);
        }
        encoder.finishLine(0);
        writeChunk(encoder.lines);
    }

    @Override
    public void writeChunk(Utf8Buffer chunk) throws IOException {
        out.write(chunk.data, 0, chunk.length);
    }

    private final class LineEncoder implements RowEncoder<Utf8Buffer> {
        private final ValueParser parser = new ValueParser(columns.schema);
        private final Utf8Buffer unescapedField = new Utf8Buffer(0);
        private Utf8Buffer lines = new Utf8Buffer(0);

        @Override
        public void appendRows(FieldBatch batch, ExportCounts counts) {
            ColumnVector[] vectors = columns.parseBatch(parser, batch, counts);
            int batchEnd = batch.getEnd(batch.rowCount - 1, batch.getColumnCount() - 1);
            int specialOffset = -1;
            for (int row = 0; row < batch.rowCount; row++) {
                // Most rows have no special byte, and one search passes over many of them.
                int rowStart = batch.getStart(row, 0);
                if (specialOffset < rowStart) {
                    specialOffset = findSpecialByte(batch.data, rowStart, batchEnd);
                }
                appendRow(batch, vectors, row, specialOffset, counts);
            }
        }

        /** Appends a row that has no special byte before {@code specialOffset}. */
        private void appendRow(
                FieldBatch batch, ColumnVector[] vectors, int row, int specialOffset, ExportCounts counts) {
            Utf8Buffer line = lines;
            byte[] data = batch.data;
            int lineStart = line.length;
            for (int index = 0; index < vectors.length; index++) {
                ColumnVector vector = vectors[index];
                if (vector.isNull(row)) {
                    line.append(separator);
                    continue;
                }
                if (vector.type == ValueType.TEXT) {
                    int start = batch.getStart(row, columns.sourceIndexes[index]);
                    int end = batch.getEnd(row, columns.sourceIndexes[index]);
                    boolean isPlain = end <= specialOffset || findSpecialByte(data, start, end) >= end;
                    if (isPlain && !FormulaEscaper.isFormula(data, start, end)) {
                        line.length = Swar.copyVariableLength(
                                data, start, line.reserve(end - start), line.length, end - start);
                    } else {
                        appendEscapedField(data, start, end, counts);
                    }
                } else {
                    ValueFormatter.appendValue(columns.parsedColumns[index], vector.values[row], line);
                }
                line.append(separator);
            }
            finishLine(lineStart);
        }

        /** Replaces the separator after the last field with a line feed. */
        private void finishLine(int lineStart) {
            lines.length--;
            // A single empty field is quoted, because CSV parsers skip empty lines.
            if (lines.length == lineStart) {
                lines.append('"');
                lines.append('"');
            }
            lines.append('\n');
        }

        private void appendEscapedField(byte[] data, int from, int to, ExportCounts counts) {
            unescapedField.length = 0;
            TextEscapes.appendUnescaped(data, from, to, unescapedField);
            appendText(unescapedField.data, 0, unescapedField.length, counts);
        }

        private void appendText(byte[] data, int from, int to, ExportCounts counts) {
            boolean needsQuotes = needsQuotes(data, from, to);
            byte[] target = lines.reserve(2L * (to - from) + "\"'\"".length());
            int targetOffset = lines.length;
            if (needsQuotes) {
                target[targetOffset++] = '"';
            }
            if (columns.request.guardsFormulas() && FormulaEscaper.isFormula(data, from, to)) {
                counts.guardedValueCount++;
                target[targetOffset++] = FormulaEscaper.TEXT_PREFIX;
            }
            for (int offset = from; offset < to; offset++) {
                target[targetOffset++] = data[offset];
                if (needsQuotes && data[offset] == '"') {
                    target[targetOffset++] = '"';
                }
            }
            if (needsQuotes) {
                target[targetOffset++] = '"';
            }
            lines.length = targetOffset;
        }

        @Override
        public Utf8Buffer finishChunk(ExportCounts counts) {
            Utf8Buffer chunk = lines;
            // Chunks have similar sizes, so the margin avoids a reallocation.
            lines = new Utf8Buffer(chunk.length + chunk.length / 16);
            return chunk;
        }
    }

    /** Returns the offset of the first comma, quote or backslash in {@code data[from, to)}, or at least {@code to}. */
    private static int findSpecialByte(byte[] data, int from, int to) {
        for (int offset = from; offset < to; offset += Long.BYTES) {
            long word = Swar.getWord(data, offset);
            long matchMask = Swar.matchEqualBytes(word, COMMA_PATTERN)
                    | Swar.matchEqualBytes(word, QUOTE_PATTERN)
                    | Swar.matchEqualBytes(word, BACKSLASH_PATTERN);
            if (matchMask != 0) {
                return offset + Swar.findFirstMatch(matchMask);
            }
        }
        return to;
    }

    private boolean needsQuotes(byte[] data, int from, int to) {
        for (int offset = from; offset < to; offset++) {
            byte value = data[offset];
            // TSV parsers treat a quote as special only at the start of a field.
            boolean isSpecialQuote = value == '"' && (separator == ',' || offset == from);
            if (value == separator || value == '\n' || value == '\r' || isSpecialQuote) {
                return true;
            }
        }
        return false;
    }
}
