package io.mapjoin.engine.format.parquet;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** The compressed pages and the statistics of one column in one row group. */
final class EncodedChunk {
    final List<EncodedPage> dataPages = new ArrayList<>();
    final Statistics<?> statistics;

    @Nullable
    EncodedPage dictionaryPage;

    EncodedChunk(Type type) {
        statistics = Statistics.createStats(type);
    }

    /** Writes the pages of the column that {@code fileWriter} has started. */
    void writeTo(ParquetFileWriter fileWriter) throws IOException {
        if (dictionaryPage != null) {
            fileWriter.writeDictionaryPage(new DictionaryPage(
                    BytesInput.from(dictionaryPage.compressedBytes),
                    dictionaryPage.uncompressedLength,
                    dictionaryPage.valueCount,
                    dictionaryPage.encoding));
        }
        // Only the chunk has statistics, because they are computed from its dictionary and not from each row.
        Statistics<?> emptyStatistics =
                Statistics.getBuilderForReading(statistics.type()).build();
        for (EncodedPage page : dataPages) {
            fileWriter.writeDataPage(
                    page.valueCount,
                    page.uncompressedLength,
                    BytesInput.from(page.compressedBytes),
                    emptyStatistics,
                    page.valueCount,
                    Encoding.RLE,
                    Encoding.RLE,
                    page.encoding);
        }
        fileWriter.invalidateStatistics(statistics);
    }
}
