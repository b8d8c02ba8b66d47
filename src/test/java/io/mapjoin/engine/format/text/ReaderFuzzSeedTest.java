package io.mapjoin.engine.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.engine.format.Projection;
import io.mapjoin.input.FixedWidthFixtures;
import io.mapjoin.input.layout.FixedWidthLayout;
import io.mapjoin.input.layout.LayoutCatalog;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;

/**
 * Checks the invariants of the row readers for arbitrary bytes. The first input byte selects the format, and the second
 * selects the block and split sizes. {@link ReaderFuzzers} uses the same seed corpus.
 */
class ReaderFuzzSeedTest {
    private static final List<Separator> CHAR_SEPARATORS =
            List.of(Separator.TAB, Separator.COMMA, Separator.SEMICOLON, Separator.PIPE);
    private static final List<Separator> WHITESPACE_SEPARATORS =
            List.of(Separator.SPACES, Separator.WIDE_SPACES, Separator.SPACES_THEN_TEXT);
    private static final String WHITESPACE_CHARS = " \t\u00A0\u001A";

    private static byte[] createSeed(int formatSelector, String text) {
        return ((char) formatSelector + "\u0007" + text).getBytes(UTF_8);
    }

    static Stream<byte[]> createDelimitedSeeds() {
        String text = "K7,1,2\r\n\uFEFF K9 ,\"a,\"\"b\"\"\nc\",\u00A0é\n\n,,\nK7,1\rK8,a\tb,3,\n\"open,1,2\nK9,5,6";
        return IntStream.range(0, 48)
                .boxed()
                .flatMap(formatSelector -> Stream.of(",", "\t", " ", "  ")
                        .flatMap(separator -> Stream.of(text, text.replace("\"", ""))
                                .map(variant -> createSeed(formatSelector, variant.replace(",", separator)))));
    }

    static Stream<byte[]> createFixedWidthSeeds() {
        List<String> records = List.of(
                FixedWidthFixtures.ISD,
                FixedWidthFixtures.ISD_LITE,
                FixedWidthFixtures.GSOD,
                FixedWidthFixtures.DLY,
                FixedWidthFixtures.ISH_HISTORY,
                FixedWidthFixtures.ISD_HISTORY,
                FixedWidthFixtures.GHCN_STATION,
                FixedWidthFixtures.DWD_STATION);
        return IntStream.range(0, records.size())
                .mapToObj(i -> createSeed(
                        i,
                        records.get(i) + "\r\n\n            \nshort\n"
                                + records.get(i).replace('1', 'é') + "\n" + records.get(i)));
    }

    @Test
    void decodersSatisfyInvariantsOnSeedCorpus() {
        createDelimitedSeeds().forEach(ReaderFuzzSeedTest::checkCharDelimitedDecoder);
        createDelimitedSeeds().forEach(ReaderFuzzSeedTest::checkWhitespaceDelimitedDecoder);
        createFixedWidthSeeds().forEach(ReaderFuzzSeedTest::checkFixedWidthDecoder);
    }

    static void checkCharDelimitedDecoder(byte[] input) {
        if (input.length < 2) {
            return;
        }
        int formatSelector = input[0] & 0xFF;
        Separator separator = CHAR_SEPARATORS.get(formatSelector % 4);
        int columnCount = 1 + formatSelector / 4 % 4;
        DelimitedFormat format = new DelimitedFormat(separator, columnCount, 0, List.of());
        parseAndCheckConsistency(input, format, columnCount).ifPresent(parsedRows -> {
            if (!decodeText(input).contains("\"")) {
                assertThat(parsedRows).isEqualTo(parseWithStringSplit(decodeText(input), separator, columnCount));
            }
        });
        // Other projections and trailing separators exercise other code paths in the decoder.
        parseAndCheckConsistency(
                input,
                new DelimitedFormat(
                                separator,
                                columnCount,
                                formatSelector / 16 % 3,
                                formatSelector / 64,
                                List.of("id", "time"))
                        .withProjection(new Projection(
                                new int[] {columnCount - 1}, new int[] {0}, new int[] {0, Projection.MISSING_FIELD})),
                3);
    }

    static void checkWhitespaceDelimitedDecoder(byte[] input) {
        if (input.length < 2) {
            return;
        }
        int formatSelector = input[0] & 0xFF;
        int columnCount = 1 + formatSelector / 3 % 4;
        parseAndCheckConsistency(
                        input,
                        new DelimitedFormat(WHITESPACE_SEPARATORS.get(formatSelector % 3), columnCount, 0, List.of()),
                        columnCount)
                .ifPresent(parsedRows -> {
                    if (!decodeText(input).contains("\"")) {
                        assertThat(getLineNumbers(parsedRows)).isEqualTo(findDataLineNumbers(decodeText(input), ""));
                    }
                });
    }

    static void checkFixedWidthDecoder(byte[] input) {
        if (input.length < 2) {
            return;
        }
        FixedWidthLayout layout = LayoutCatalog.listFixedWidthLayouts()
                .get((input[0] & 0xFF) % LayoutCatalog.listFixedWidthLayouts().size());
        parseAndCheckConsistency(
                        input,
                        layout.createFormat("099990-00012"),
                        layout.fields().size())
                .ifPresent(parsedRows -> {
                    List<Long> dataLineNumbers = findDataLineNumbers(decodeText(input), layout.headerPrefix());
                    if (layout.id().equals("ghcn-dly")) {
                        // A monthly record produces one row per day with a value, so it may produce no rows.
                        assertThat(dataLineNumbers).containsAll(getLineNumbers(parsedRows));
                    } else {
                        assertThat(getLineNumbers(parsedRows)).isEqualTo(dataLineNumbers);
                    }
                });
    }

    /**
     * Parses {@code input} unsplit, in small blocks and in splits, and asserts that the results are equal. Returns
     * empty if the reader throws {@code InputReadException}.
     */
    private static Optional<ParsedRows> parseAndCheckConsistency(byte[] input, RowFormat format, int fieldCount) {
        byte[] text = Arrays.copyOfRange(input, 2, input.length);
        int blockBytes = 1 + (input[1] & 0xFF);
        ParsedRows unsplitRows;
        try {
            unsplitRows = ParsedRows.parseUnsplit(text, format, 8192);
        } catch (InputReadException exception) {
            if (exception.kind == InputReadException.Kind.QUOTE_ENCLOSES_ROWS
                    || exception.kind == InputReadException.Kind.LONE_QUOTE) {
                DelimitedFormat delimitedFormat = (DelimitedFormat) format;
                assertThat(delimitedFormat.quoteMode).isEqualTo(QuoteMode.CHECKED);
                assertThat(decodeText(input)).contains("\"");
                return parseAndCheckConsistency(input, delimitedFormat.withQuoteMode(QuoteMode.ENCLOSING), fieldCount);
            }
            boolean isUndecodable =
                    decodeText(input).contains("\uFFFD") || decodeText(input).contains("\uFFFF");
            assertThat(exception.kind)
                    .isIn(
                            isUndecodable
                                    ? InputReadException.Kind.WRONG_ENCODING
                                    : InputReadException.Kind.NON_EMPTY_TRAILING_FIELD,
                            InputReadException.Kind.NON_EMPTY_TRAILING_FIELD,
                            InputReadException.Kind.HEADER_MISMATCH);
            return Optional.empty();
        }
        assertThat(unsplitRows.rows())
                .allMatch(
                        row -> row.split("\t", -1).length == fieldCount && !row.contains("\n") && !row.contains("\r"));
        try {
            assertThat(ParsedRows.parseUnsplit(text, format, blockBytes)).isEqualTo(unsplitRows);
            ParsedRows.parseInSplits(text, format, 256, blockBytes + text.length / 8)
                    .ifPresent(splitRows -> assertThat(splitRows).isEqualTo(unsplitRows));
        } catch (InputReadException exception) {
            // A split that starts inside quotes may report spurious errors; a job then reads the file unsplit.
            assertThat(decodeText(input)).as(exception.toString()).contains("\"");
        }
        return Optional.of(unsplitRows);
    }

    private static String decodeText(byte[] input) {
        return new String(input, 2, input.length - 2, UTF_8);
    }

    private static List<String> splitLines(String text) {
        return text.lines()
                .map(line -> line.startsWith("\uFEFF") ? line.substring(1) : line)
                .toList();
    }

    private static List<Long> findDataLineNumbers(String text, String headerPrefix) {
        List<String> lines = splitLines(text);
        return IntStream.range(0, lines.size())
                .filter(i -> !StringUtils.strip(lines.get(i), WHITESPACE_CHARS).isEmpty()
                        && (headerPrefix.isEmpty() || !lines.get(i).startsWith(headerPrefix)))
                .mapToObj(i -> i + 1L)
                .toList();
    }

    private static List<Long> getLineNumbers(ParsedRows parsedRows) {
        return Stream.concat(
                        parsedRows.rows().stream().map(row -> Long.valueOf(row.substring(0, row.indexOf(':')))),
                        parsedRows.rejectedLineNumbers().stream())
                .sorted()
                .toList();
    }

    private static ParsedRows parseWithStringSplit(String text, Separator separator, int columnCount) {
        ParsedRows expected = new ParsedRows();
        long lineNumber = 0;
        for (String line : splitLines(text)) {
            lineNumber++;
            List<String> fields = Arrays.stream(line.split(Pattern.quote(String.valueOf(separator.symbol)), -1))
                    .map(field -> RandomText.escapeValue(StringUtils.strip(field, WHITESPACE_CHARS)))
                    .toList();
            if (fields.stream().allMatch(String::isEmpty)) {
                continue;
            }
            if (fields.size() == columnCount) {
                expected.addRow(lineNumber, fields);
            } else {
                expected.rejectedLineNumbers().add(lineNumber);
            }
        }
        return expected;
    }
}
