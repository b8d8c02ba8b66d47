package io.mapjoin.engine.format.text;

import static io.mapjoin.engine.format.text.RandomText.pickRandom;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mapjoin.engine.format.text.InputReadException.Kind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Checks the handling of stray quotes, ditto marks and multiline notes for any position, block size and split size. */
class QuotePropertyTest {
    /** The number of random seeds, which {@code -Dseeds=N} overrides. */
    private static final int SEED_COUNT = Integer.getInteger("seeds", 300);

    private static final List<String> NOTE_LINES = List.of(
            "",
            "gauge moved",
            "cold, wet",
            "cold, wet, grey",
            "at 10:30, 2 m east, see log, p. 4",
            "fog,rain,hail,snow",
            "a; b; c",
            "有雾");

    @Test
    void strayQuotesAroundRowsFailAtOpeningLine() throws IOException {
        for (int seed = 0; seed < SEED_COUNT; seed++) {
            Table table = new Table(seed);
            int openingRow = table.random.nextInt(table.rows.size() - 1);
            int closingRow = openingRow + 1 + table.random.nextInt(table.rows.size() - 1 - openingRow);
            table.setNote(openingRow, "\"approx");
            table.setNote(closingRow, "snow5\"");

            table.assertFailsAtRow(openingRow, Kind.QUOTE_ENCLOSES_ROWS);
            table.assertReadsAllRows(QuoteMode.LITERAL);
            assertThat(ParsedRows.parseUnsplit(table.formatText(), table.createFormat(QuoteMode.ENCLOSING), 64)
                            .rows())
                    .hasSize(table.rows.size() - (closingRow - openingRow));
        }
    }

    @Test
    void dittoMarksFailAtFirstLineThatHasOne() throws IOException {
        for (int seed = 0; seed < SEED_COUNT; seed++) {
            Table table = new Table(seed);
            int firstRow = 1 + table.random.nextInt(table.rows.size() - 1);
            double dittoProbability = pickRandom(table.random, List.of(0.0, 0.1, 0.5, 1.0));
            table.setNote(firstRow, "\"");
            for (List<String> fields : table.rows.subList(firstRow, table.rows.size())) {
                fields.subList(1, fields.size())
                        .replaceAll(field -> table.random.nextDouble() < dittoProbability ? "\"" : field);
            }

            table.assertFailsAtRow(firstRow, Kind.LONE_QUOTE, Kind.QUOTE_ENCLOSES_ROWS);
            table.assertReadsAllRows(QuoteMode.LITERAL);
        }
    }

    @Test
    void quoteThatNeverClosesIsLiteral() throws IOException {
        for (int seed = 0; seed < SEED_COUNT; seed++) {
            Table table = new Table(seed);
            table.setNote(table.random.nextInt(table.rows.size()), "\"approx");
            table.setNote(table.random.nextInt(table.rows.size()), "\"est");

            table.assertReadsAllRows(QuoteMode.CHECKED);
        }
    }

    @Test
    void multilineNotesAreRead() throws IOException {
        for (int seed = 0; seed < SEED_COUNT; seed++) {
            Table table = new Table(seed);
            ParsedRows expected = new ParsedRows();
            long lineNumber = 1;
            for (List<String> fields : table.rows) {
                List<String> noteLines = new ArrayList<>(List.of("checked"));
                while (table.random.nextInt(3) == 0) {
                    noteLines.add(pickRandom(table.random, NOTE_LINES) + ".");
                }
                fields.set(table.noteColumn, String.join("\\n", noteLines));
                expected.addRow(lineNumber, fields);
                fields.set(table.noteColumn, '"' + String.join(table.lineTerminator, noteLines) + '"');
                lineNumber += noteLines.size();
            }

            assertThat(ParsedRows.parseUnsplit(
                            table.formatText(), table.createFormat(QuoteMode.CHECKED), 1 + table.random.nextInt(200)))
                    .as("seed " + seed)
                    .isEqualTo(expected);
        }
    }

    /** A random table with an id, a date, numbers and one column for notes. */
    private static final class Table {
        final Random random;
        final List<List<String>> rows = new ArrayList<>();
        final int noteColumn;
        final String lineTerminator;

        private final int seed;
        private final Separator separator;

        Table(int seed) {
            this.seed = seed;
            random = new Random(seed * 0x9E3779B97F4A7C15L);
            separator =
                    pickRandom(random, List.of(Separator.COMMA, Separator.SEMICOLON, Separator.TAB, Separator.SPACES));
            lineTerminator = pickRandom(random, List.of("\n", "\r\n", "\r"));
            int numberCount = random.nextInt(4);
            noteColumn = 2 + random.nextInt(numberCount + 1);
            String idPrefix = pickRandom(random, List.of("K", "", "st"));
            for (int remainingCount = 2 + random.nextInt(random.nextInt(20) == 0 ? 3000 : 40);
                    remainingCount > 0;
                    remainingCount--) {
                List<String> fields =
                        new ArrayList<>(List.of(idPrefix + random.nextInt(100), "2031-03-1" + random.nextInt(10)));
                for (int index = 0; index < numberCount; index++) {
                    fields.add(random.nextInt(8) == 0 ? "NA" : "" + (random.nextInt(90) - 30));
                }
                fields.add(noteColumn, "ok");
                rows.add(fields);
            }
        }

        void setNote(int rowIndex, String note) {
            rows.get(rowIndex).set(noteColumn, note);
        }

        byte[] formatText() {
            StringBuilder text = new StringBuilder();
            rows.forEach(fields ->
                    text.append(String.join("" + separator.symbol, fields)).append(lineTerminator));
            return text.toString().getBytes(UTF_8);
        }

        RowFormat createFormat(QuoteMode quoteMode) {
            return new DelimitedFormat(separator, rows.get(0).size(), 0, List.of()).withQuoteMode(quoteMode);
        }

        void assertFailsAtRow(int rowIndex, Kind... expectedKinds) {
            byte[] text = formatText();
            for (int splitBytes : pickSplitSizes(text)) {
                assertThatThrownBy(
                                () -> ParsedRows.parseInSplits(
                                        text, createFormat(QuoteMode.CHECKED), 1 + random.nextInt(600), splitBytes),
                                "seed %d, split %d",
                                seed,
                                splitBytes)
                        .isInstanceOfSatisfying(InputReadException.class, error -> {
                            long precedingLineCount = new String(text, 0, (int) error.firstRowOffset, UTF_8)
                                    .lines()
                                    .count();
                            assertThat(error.kind).isIn((Object[]) expectedKinds);
                            assertThat(precedingLineCount + error.lineNumber)
                                    .as("seed " + seed)
                                    .isEqualTo(rowIndex + 1);
                        });
            }
        }

        void assertReadsAllRows(QuoteMode quoteMode) throws IOException {
            ParsedRows expected = new ParsedRows();
            rows.forEach(fields -> expected.addRow(expected.rows().size() + 1, fields));
            byte[] text = formatText();
            for (int splitBytes : pickSplitSizes(text)) {
                assertThat(ParsedRows.parseInSplits(text, createFormat(quoteMode), 1 + random.nextInt(600), splitBytes))
                        .as("seed %d, split %d", seed, splitBytes)
                        .contains(expected);
            }
        }

        private List<Integer> pickSplitSizes(byte[] text) {
            return List.of(1 + text.length / 100, 1 + text.length / 100 + random.nextInt(text.length), text.length + 1);
        }
    }
}
