package io.mapjoin.engine.lookup;

import static io.mapjoin.engine.format.text.RandomText.pickRandom;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.mapjoin.engine.format.text.RandomText;
import io.mapjoin.input.ArchiveFixtures;
import io.mapjoin.spec.InputRole;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Generates one input of a seeded join: the file contents, the CLI options that describe them, and the expected rows.
 */
final class RandomTable {
    /** The id and the selected columns of each row, in output format. */
    final List<List<String>> expectedRows = new ArrayList<>();
    /** The line number and text of each malformed row, as written to {@code _rejected}. */
    final List<String> malformedRows = new ArrayList<>();

    private final Random random;
    private final InputRole role;
    private final char separator;
    private final RandomText textGenerator;
    private final boolean hasHeader;
    private final int columnCount;
    private final int keyIndex;
    private final List<Integer> selectedColumns;
    private final boolean hasColumnSelection;

    RandomTable(Random random, InputRole role) {
        this.random = random;
        this.role = role;
        separator = pickRandom(random, List.of('\t', '\t', ',', ';', '|'));
        textGenerator = new RandomText(random, separator, random.nextInt(4) == 0);
        hasHeader = random.nextBoolean();
        columnCount = pickRandom(random, List.of(2, 3, 3, 3, 5, 12));
        keyIndex = (hasHeader || columnCount > 3) && random.nextInt(3) == 0 ? random.nextInt(columnCount) : 0;
        List<Integer> valueColumns = IntStream.range(0, columnCount)
                .filter(i -> i != keyIndex)
                .boxed()
                .collect(Collectors.toList());
        hasColumnSelection = random.nextInt(3) == 0;
        if (hasColumnSelection) {
            Collections.shuffle(valueColumns, random);
        }
        selectedColumns = hasColumnSelection ? valueColumns.subList(0, random.nextInt(columnCount)) : valueColumns;
    }

    /**
     * Returns options that specify the format completely, so that the test does not depend on format detection for
     * random values.
     */
    List<String> toCliOptions() {
        String columnNumbers = selectedColumns.stream().map(i -> "" + (i + 1)).collect(Collectors.joining(","));
        return List.of(
                role.getOptionName("format") + "=table",
                role.getOptionName("separator") + "=" + separator,
                role.getOptionName("header") + "=" + (hasHeader ? "yes" : "no"),
                role.getOptionName("skip") + "=0",
                role.getOptionName("key") + "=" + (keyIndex + 1),
                role.getOptionName("columns") + "="
                        + (!hasColumnSelection ? "all" : selectedColumns.isEmpty() ? "none" : columnNumbers));
    }

    /** Returns a file with one row per element of {@code ids}. In a station list, some rows are duplicated exactly. */
    byte[] generateFile(List<String> ids) {
        StringBuilder text = new StringBuilder(random.nextInt(8) == 0 ? "\uFEFF" : "");
        if (hasHeader) {
            List<String> names =
                    IntStream.range(0, columnCount).mapToObj(i -> "field" + i).toList();
            text.append(textGenerator.formatLine(names, true)).append(textGenerator.pickLineTerminator());
        }
        for (int row = 0; row < ids.size(); row++) {
            List<String> fields = Stream.generate(textGenerator::generateValue)
                    .limit(columnCount)
                    .collect(Collectors.toList());
            // All files of one input must have the same structure, and a last column without values would be dropped.
            if (row == 0 || !hasHeader) {
                fields.replaceAll(field -> "v" + field);
            }
            fields.set(keyIndex, ids.get(row));
            int copyCount = role == InputRole.STATIONS && random.nextInt(10) == 0 ? 2 : 1;
            for (int copyIndex = 0; copyIndex < copyCount; copyIndex++) {
                text.append(textGenerator.formatLine(fields, true)).append(textGenerator.pickLineTerminator());
                addExpectedRow(fields);
            }
            if (row > 3 && role == InputRole.WEATHER && random.nextInt(ids.size()) < 2) {
                String line = "cut" + (separator + "7").repeat(random.nextBoolean() ? columnCount - 2 : columnCount);
                malformedRows.add(text.toString().lines().count() + 1 + ":" + line.replace("\t", "\\t"));
                text.append(line).append(textGenerator.pickLineTerminator());
            }
            text.append(random.nextInt(50) == 0 ? " " + textGenerator.pickLineTerminator() : "");
        }
        byte[] bytes = text.toString().getBytes(UTF_8);
        return random.nextInt(6) == 0 ? ArchiveFixtures.compressGzip(bytes) : bytes;
    }

    private void addExpectedRow(List<String> fields) {
        if (fields.stream().map(RandomText::toOutputValue).anyMatch(field -> !field.isEmpty())) {
            expectedRows.add(Stream.concat(Stream.of(keyIndex), selectedColumns.stream())
                    .map(column -> RandomText.toOutputValue(fields.get(column)))
                    .toList());
        }
    }
}
