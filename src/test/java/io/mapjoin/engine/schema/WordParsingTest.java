package io.mapjoin.engine.schema;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.engine.buffer.Utf8Buffer;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Compares the code that reads a word at a time with code that reads a byte at a time. The parsers read words only from
 * an array with padding.
 */
class WordParsingTest {
    private static final String ALPHABET = "0123456789012345--++..,,:: Te/\u00b0\u00ff\u001e";

    private final Random random = new Random(1);

    @Test
    void numbersDoNotDependOnPadding() {
        NumberParser parser = new NumberParser(CommaUsage.UNKNOWN);
        for (int iteration = 0; iteration < 200_000; iteration++) {
            String text = generateText(ALPHABET, random.nextInt(8));
            double expected = parser.parsePrefix(text.getBytes(ISO_8859_1), 0, text.length());
            int expectedEnd = parser.getEndOffset();

            double actual = parser.parsePrefix(addPadding(text), 0, text.length());

            assertThat(List.of(text, actual, parser.getEndOffset())).isEqualTo(List.of(text, expected, expectedEnd));
        }
        assertThat(parser.parseNumber(addPadding("-1234.56"), 0, 8)).isEqualTo(-1234.56);
        assertThat(parser.parseNumber(addPadding("98765432"), 0, 8)).isEqualTo(98_765_432);
    }

    @Test
    void timesDoNotDependOnPadding() {
        TimeParser parser = new TimeParser(DateOrder.UNKNOWN);
        for (int iteration = 0; iteration < 100_000; iteration++) {
            StringBuilder builder =
                    new StringBuilder(random.nextBoolean() ? "2024-02-19T20:30:45Z" : "190112210405061");
            for (int count = random.nextInt(3); count > 0; count--) {
                builder.setCharAt(
                        random.nextInt(builder.length()),
                        generateText(ALPHABET, 1).charAt(0));
            }
            String text = builder.substring(0, random.nextInt(6, builder.length() + 1));
            long expected = parser.parseTime(text.getBytes(ISO_8859_1), 0, text.length());
            List<Object> expectedState = List.of(text, expected, parser.hasClock(), parser.hasOffset());

            long actual = parser.parseTime(addPadding(text), 0, text.length());

            assertThat(List.<Object>of(text, actual, parser.hasClock(), parser.hasOffset()))
                    .isEqualTo(expectedState);
        }
    }

    @Test
    void fieldsEqualThoseOfStringSplit() {
        List<String> lines = Stream.generate(
                        () -> generateText("abcdefg\t", random.nextInt(random.nextBoolean() ? 9 : 200)))
                .limit(2000)
                .toList();
        Utf8Buffer text = Utf8Buffer.of(String.join("\n", lines) + "\n");
        FieldBatch lineBatch = new FieldBatch(4);
        FieldBatch rowBatch = new FieldBatch(4);

        assertThat(lineBatch.splitLines(text.data, 0, text.length, lines.size()))
                .isEqualTo(text.length);
        for (int row = 0, start = 0;
                row < lines.size();
                start += lines.get(row++).length() + 1) {
            rowBatch.splitRows(
                    text.data,
                    new int[] {start},
                    new int[] {start + lines.get(row).length()},
                    1);
            String[] expectedFields = lines.get(row).split("\t", 4);
            for (int columnIndex = 0; columnIndex < 4; columnIndex++) {
                assertThat(List.of(lineBatch.getField(row, columnIndex), rowBatch.getField(0, columnIndex)))
                        .containsOnly(columnIndex < expectedFields.length ? expectedFields[columnIndex] : "");
            }
        }
    }

    private String generateText(String alphabet, int length) {
        return random.ints(length, 0, alphabet.length())
                .mapToObj(index -> alphabet.substring(index, index + 1))
                .collect(Collectors.joining());
    }

    private byte[] addPadding(String text) {
        return (text + generateText(ALPHABET, 24)).getBytes(ISO_8859_1);
    }
}
