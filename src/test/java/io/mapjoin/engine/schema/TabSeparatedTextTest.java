package io.mapjoin.engine.schema;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.engine.buffer.Utf8Buffer;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TabSeparatedTextTest {
    private static String createRandomText(Random random, String alphabet, int maxLength) {
        StringBuilder text = new StringBuilder();
        random.ints(random.nextInt(maxLength + 1), 0, alphabet.length())
                .forEach(index -> text.append(alphabet.charAt(index)));
        return text.toString();
    }

    @Test
    void backslashIsDoubledOnlyWhereItIsAmbiguous() {
        assertThat(TextEscapes.escapeText("C:\\data\\temp\ta\r\nb\rc\\")).isEqualTo("C:\\data\\\\temp\\ta\\nb\\nc\\");
    }

    @Test
    void escapedTextRoundTrips() {
        Random random = new Random(5);
        for (int iteration = 0; iteration < 50_000; iteration++) {
            String text = createRandomText(random, "\\\\\t\ntné", 20);
            String escapedText = TextEscapes.escapeText(text);
            Utf8Buffer buffer = Utf8Buffer.of(escapedText + "\\");

            assertThat(escapedText).doesNotContain("\t", "\n");
            assertThat(TextEscapes.unescapeText(escapedText)).isEqualTo(text);
            assertThat(TextEscapes.containsBackslash(buffer.data, 0, buffer.length - 1))
                    .isEqualTo(escapedText.contains("\\"));
        }
    }

    @Test
    void fieldBatchSplitsLikeStringSplit() {
        Random random = new Random(6);
        for (int iteration = 0; iteration < 5000; iteration++) {
            int columnCount = 1 + random.nextInt(6);
            // The bytes next to a tab and a line feed would expose a false match of the word-wise search.
            List<String> lines = Stream.generate(() -> createRandomText(random, "\t\t\b\u000Babcé", 24))
                    .limit(4)
                    .toList();
            FieldBatch batch = FieldBatch.of(lines.stream().map(List::of).toList(), columnCount);

            assertThat(batch.rowCount).isEqualTo(4);
            for (int row = 0; row < batch.rowCount; row++) {
                String[] fields = lines.get(row).split("\t", columnCount);
                for (int columnIndex = 0; columnIndex < columnCount; columnIndex++) {
                    assertThat(batch.getField(row, columnIndex))
                            .isEqualTo(columnIndex < fields.length ? fields[columnIndex] : "");
                }
            }
        }
    }
}
