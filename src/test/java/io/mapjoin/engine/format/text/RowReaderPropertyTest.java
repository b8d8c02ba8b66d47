package io.mapjoin.engine.format.text;

import static io.mapjoin.engine.format.text.RandomText.pickRandom;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import io.mapjoin.engine.format.Projection;
import io.mapjoin.input.layout.FixedWidthLayout;
import io.mapjoin.input.layout.Layout;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Checks that the readers produce the same rows as an independent parser for any block size and split size. */
class RowReaderPropertyTest {
    /** The number of random seeds, which {@code -Dseeds=N} overrides. */
    private static final int SEED_COUNT = Integer.getInteger("seeds", 300);

    @Test
    void charDelimitedRowsEqualFastCsvOutput() throws IOException {
        for (int seed = 0; seed < 2 * SEED_COUNT; seed++) {
            Random random = createRandom(seed);
            Separator separator =
                    pickRandom(random, List.of(Separator.TAB, Separator.COMMA, Separator.SEMICOLON, Separator.PIPE));
            boolean allowLineBreaks = random.nextInt(3) == 0;
            int columnCount = pickRandom(random, List.of(1, 2, 3, 3, 3, 4, 9, 70));
            int trailingEmptyFieldCount = pickRandom(random, List.of(0, 0, 0, 1, 2));
            String text =
                    generateDelimitedText(random, separator, allowLineBreaks, columnCount, trailingEmptyFieldCount);
            List<Integer> selectedColumns = selectRandomColumns(random, columnCount);

            ParsedRows expected =
                    readWithFastCsv(text, separator, columnCount, trailingEmptyFieldCount, selectedColumns);

            RowFormat format = new DelimitedFormat(separator, columnCount, trailingEmptyFieldCount, List.of())
                    .withQuoteMode(QuoteMode.ENCLOSING);
            assertParsedRows(
                    seed,
                    random,
                    text,
                    format.withProjection(createProjection(selectedColumns)),
                    expected,
                    allowLineBreaks);
        }
    }

    @Test
    void whitespaceDelimitedRowsEqualGeneratedTokens() throws IOException {
        for (int seed = 0; seed < SEED_COUNT; seed++) {
            Random random = createRandom(seed);
            Separator separator =
                    pickRandom(random, List.of(Separator.SPACES, Separator.WIDE_SPACES, Separator.SPACES_THEN_TEXT));
            int columnCount = 2 + random.nextInt(5);
            String lineTerminator = pickRandom(random, List.of("\n", "\r\n", "\r"));
            ParsedRows expected = new ParsedRows();
            StringBuilder text = new StringBuilder();
            for (long lineNumber = 1, lineCount = generateRowCount(random); lineNumber <= lineCount; lineNumber++) {
                int fieldCount = random.nextInt(20) == 0 ? random.nextInt(columnCount) : columnCount;
                List<String> tokens = new ArrayList<>();
                for (int fieldIndex = 0; fieldIndex < fieldCount; fieldIndex++) {
                    boolean mayContainSpace = separator == Separator.WIDE_SPACES
                            || (separator == Separator.SPACES_THEN_TEXT && fieldIndex == columnCount - 1);
                    tokens.add(generateToken(random)
                            + (mayContainSpace && random.nextBoolean() ? " " + generateToken(random) : ""));
                }
                List<String> delimiters = separator == Separator.WIDE_SPACES
                        ? List.of("  ", "\t", " \u00A0", "           ")
                        : List.of(" ", "   ", "\t", "\u00A0");
                text.append(pickRandom(random, List.of("", "", " ")))
                        .append(String.join(pickRandom(random, delimiters), tokens))
                        .append(pickRandom(random, List.of("", "", " ", "   ")))
                        .append(lineTerminator);
                if (fieldCount == columnCount) {
                    expected.addRow(lineNumber, tokens);
                } else if (fieldCount > 0) {
                    expected.rejectedLineNumbers().add(lineNumber);
                }
            }
            RowFormat format = new DelimitedFormat(separator, columnCount, 0, List.of());
            assertParsedRows(seed, random, text.toString(), format, expected, false);
        }
    }

    @Test
    void isdRecordsDecodeToGeneratedValues() throws IOException {
        for (int seed = 0; seed < SEED_COUNT / 3; seed++) {
            Random random = createRandom(seed);
            String lineTerminator = pickRandom(random, List.of("\n", "\r\n"));
            ParsedRows expected = new ParsedRows();
            StringBuilder text = new StringBuilder();
            for (long lineNumber = 1, lineCount = generateRowCount(random); lineNumber <= lineCount; lineNumber++) {
                String usaf =
                        formatString("%s%05d", pickRandom(random, List.of("0", "7", "A")), random.nextInt(100_000));
                String wban = formatString("%05d", random.nextInt(100_000));
                String time = formatString("19%02d0315%02d00", random.nextInt(100), random.nextInt(24));
                int temperatureTenths = random.nextInt(10) == 0 ? 9999 : random.nextInt(1200) - 600;
                String additionalData = random.nextBoolean() ? "" : "ADD" + generateToken(random);
                String record = "0000" + usaf + wban + time + "4+61250+010500FM-12+012099999V0201801N003019999999N"
                        + "9999999N9" + formatString("%+05d", temperatureTenths) + "1-00121101231" + additionalData;
                switch (random.nextInt(25)) {
                    case 0 -> text.append(record, 0, 1 + random.nextInt(104));
                    case 1 -> text.append(record, 0, 89).append('x').append(record.substring(90));
                    default -> {
                        text.append(record).append(lineTerminator);
                        expected.addRow(
                                lineNumber,
                                List.of(
                                        usaf + "-" + wban,
                                        time,
                                        temperatureTenths == 9999 ? "" : "" + temperatureTenths,
                                        additionalData));
                        continue;
                    }
                }
                text.append(lineTerminator);
                expected.rejectedLineNumbers().add(lineNumber);
            }
            FixedWidthLayout isdLayout =
                    (FixedWidthLayout) Layout.findById("isd").orElseThrow();
            RowFormat format = isdLayout
                    .createFormat("")
                    .withProjection(
                            createProjection(List.of(0, 1, 2, isdLayout.fields().size() - 1)));
            assertParsedRows(seed, random, text.toString(), format, expected, false);
        }
    }

    @Test
    void ghcnDailyRecordsDecodeToOneRowPerDayWithValue() throws IOException {
        for (int seed = 0; seed < SEED_COUNT / 6; seed++) {
            Random random = createRandom(seed);
            ParsedRows expected = new ParsedRows();
            StringBuilder text = new StringBuilder();
            for (long lineNumber = 1, lineCount = random.nextInt(120); lineNumber <= lineCount; lineNumber++) {
                String month = formatString("19%02d07", random.nextInt(100));
                text.append("ZZX00000001").append(month).append("TMAX");
                for (int day = 1; day <= 31; day++) {
                    int value = random.nextInt(4) == 0 ? -9999 : random.nextInt(900) - 400;
                    String flag = pickRandom(random, List.of(" ", " ", "I"));
                    text.append(formatString("%5d %sS", value, flag));
                    if (value != -9999) {
                        String date = month + formatString("%02d", day);
                        expected.addRow(
                                lineNumber, List.of("ZZX00000001", date, "TMAX", "" + value, "", flag.strip(), "S"));
                    }
                }
                text.append('\n');
            }
            RowFormat format = ((FixedWidthLayout) Layout.findById("ghcn-dly").orElseThrow()).createFormat("");
            assertParsedRows(seed, random, text.toString(), format, expected, false);
        }
    }

    /** Scrambles {@code seed}, because the first outputs of {@link Random} are similar for consecutive seeds. */
    private static Random createRandom(int seed) {
        return new Random(seed * 0x9E3779B97F4A7C15L);
    }

    private static void assertParsedRows(
            int seed, Random random, String text, RowFormat format, ParsedRows expected, boolean allowLineBreaks)
            throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        for (int blockBytes : List.of(1 + random.nextInt(64), 1 + random.nextInt(5000), 128 * 1024)) {
            assertRowsEqual(
                    ParsedRows.parseUnsplit(bytes, format, blockBytes),
                    expected,
                    "seed " + seed + ", block " + blockBytes);
        }
        int minSplitBytes = 1 + bytes.length / 300;
        for (int splitBytes :
                List.of(minSplitBytes, minSplitBytes + random.nextInt(40), 1 + random.nextInt(bytes.length + 1))) {
            String description = "seed " + seed + ", split " + splitBytes;
            Optional<ParsedRows> actual = ParsedRows.parseInSplits(bytes, format, 1 + random.nextInt(600), splitBytes);
            assertThat(actual.isPresent() || allowLineBreaks).as(description).isTrue();
            actual.ifPresent(rows -> assertRowsEqual(rows, expected, description));
        }
    }

    private static void assertRowsEqual(ParsedRows actual, ParsedRows expected, String description) {
        for (int row = 0; row < Math.min(actual.rows().size(), expected.rows().size()); row++) {
            if (!actual.rows().get(row).equals(expected.rows().get(row))) {
                assertThat(actual.rows().get(row))
                        .as(description)
                        .isEqualTo(expected.rows().get(row));
            }
        }
        assertThat(actual.rows().size())
                .as(description)
                .isEqualTo(expected.rows().size());
        assertThat(actual.rejectedLineNumbers()).as(description).isEqualTo(expected.rejectedLineNumbers());
    }

    /** Returns a row count that is occasionally large enough to fill several batches and blocks. */
    private static int generateRowCount(Random random) {
        return random.nextInt(random.nextInt(30) == 0 ? 5000 : 40);
    }

    private static String generateDelimitedText(
            Random random, Separator separator, boolean allowLineBreaks, int columnCount, int trailingEmptyFieldCount) {
        RandomText textGenerator = new RandomText(random, separator.symbol, allowLineBreaks);
        StringBuilder text = new StringBuilder();
        for (int remainingRowCount = generateRowCount(random) / (1 + columnCount / 20);
                remainingRowCount > 0;
                remainingRowCount--) {
            int rowVariant = random.nextInt(30);
            List<String> fields = Stream.generate(textGenerator::generateValue)
                    .limit(columnCount)
                    .collect(Collectors.toList());
            fields.addAll(Collections.nCopies(rowVariant == 0 ? 0 : trailingEmptyFieldCount, ""));
            if (rowVariant == 1) {
                fields = Collections.nCopies(1 + random.nextInt(columnCount + 1), "");
            } else if (rowVariant == 2) {
                fields = Collections.nCopies(
                        columnCount > 1 && random.nextBoolean()
                                ? columnCount - 1
                                : columnCount + trailingEmptyFieldCount + 1,
                        "7");
            }
            text.append(textGenerator.formatLine(fields, false))
                    .append(remainingRowCount > 1 || random.nextBoolean() ? textGenerator.pickLineTerminator() : "");
        }
        return text.toString();
    }

    private static ParsedRows readWithFastCsv(
            String text,
            Separator separator,
            int columnCount,
            int trailingEmptyFieldCount,
            List<Integer> selectedColumns) {
        ParsedRows expected = new ParsedRows();
        for (CsvRecord record : CsvReader.builder()
                .fieldSeparator(separator.symbol)
                .allowExtraFields(true)
                .allowMissingFields(true)
                .ofCsvRecord(text)) {
            long lineNumber = record.getStartingLineNumber();
            List<String> fields =
                    record.getFields().stream().map(RandomText::toOutputValue).toList();
            if (fields.stream().allMatch(String::isEmpty)) {
                continue;
            }
            boolean mayHaveMissingField = columnCount > 1
                    && fields.size() >= columnCount
                    && fields.size() < columnCount + trailingEmptyFieldCount
                    && fields.get(columnCount - 1).isBlank();
            if (fields.size() < columnCount
                    || fields.size() > columnCount + trailingEmptyFieldCount
                    || mayHaveMissingField) {
                expected.rejectedLineNumbers().add(lineNumber);
            } else {
                expected.addRow(
                        lineNumber, selectedColumns.stream().map(fields::get).toList());
            }
        }
        return expected;
    }

    /** Returns the index of the key column followed by the indexes of the value columns. */
    private static List<Integer> selectRandomColumns(Random random, int columnCount) {
        List<Integer> selectedColumns = IntStream.range(0, columnCount).boxed().collect(Collectors.toList());
        int projectionVariant = random.nextInt(4);
        if (projectionVariant == 0) {
            Collections.shuffle(selectedColumns, random);
        }
        return projectionVariant < 2 ? selectedColumns.subList(0, 1 + random.nextInt(columnCount)) : selectedColumns;
    }

    private static Projection createProjection(List<Integer> selectedColumns) {
        return new Projection(
                new int[] {selectedColumns.get(0)},
                new int[1],
                selectedColumns.stream().skip(1).mapToInt(Integer::intValue).toArray());
    }

    private static String generateToken(Random random) {
        return Stream.generate(() -> pickRandom(random, List.of("1", "0", "-", "a", "Q", ",", "à", "北")))
                .limit(1 + random.nextInt(14))
                .collect(Collectors.joining());
    }

    private static String formatString(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
