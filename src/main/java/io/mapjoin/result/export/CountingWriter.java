package io.mapjoin.result.export;

import io.mapjoin.engine.schema.FieldBatch;
import io.mapjoin.engine.schema.ValueParser;

/** Parses and counts the values of an export and writes nothing. Its chunks have no content. */
record CountingWriter(ExportColumns columns) implements FormatWriter<ExportCounts> {
    @Override
    public RowEncoder<ExportCounts> createEncoder() {
        ValueParser parser = new ValueParser(columns.schema);
        return new RowEncoder<>() {
            @Override
            public void appendRows(FieldBatch batch, ExportCounts counts) {
                columns.parseBatch(parser, batch, counts);
            }

            @Override
            public ExportCounts finishChunk(ExportCounts counts) {
                return counts;
            }
        };
    }

    @Override
    public void writeChunk(ExportCounts chunk) {
        // The pass adds up the counts.
    }
}
