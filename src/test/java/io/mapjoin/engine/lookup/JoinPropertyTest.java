package io.mapjoin.engine.lookup;

import static io.mapjoin.engine.format.text.RandomText.pickRandom;
import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.input.CliFixture;
import io.mapjoin.spec.InputRole;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs complete Hadoop jobs through the CLI and compares the result directory with {@link ReferenceJoin}. */
class JoinPropertyTest {
    /** Returns the random seeds. {@code -Dseeds=N} sets their number. */
    static IntStream generateSeeds() {
        return IntStream.range(0, Integer.getInteger("seeds", 80));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("generateSeeds")
    void joinOutputEqualsReferenceImplementation(int seed, @TempDir Path tempDirectory) {
        Random random = new Random(seed * 0x9E3779B97F4A7C15L);
        CliFixture fixture = new CliFixture(tempDirectory);
        // Every tenth join spans several blocks and batches and forces the lookup table to grow.
        boolean isLarge = seed % 10 == 9;
        List<String> ids = Stream.generate(() -> generateId(random))
                .limit(1 + random.nextInt(isLarge ? 4000 : 25))
                .collect(Collectors.toList());
        ReferenceJoin.JoinOptions joinOptions = new ReferenceJoin.JoinOptions(
                pickRandom(random, List.of(JoinType.LEFT, JoinType.LEFT, JoinType.INNER, JoinType.ANTI)),
                pickRandom(random, List.of(DuplicateKeyPolicy.values())),
                random.nextInt(4) == 0,
                random.nextInt(3) == 0);
        List<String> lookupIds = generateLookupIds(random, ids, joinOptions);
        RandomTable stationTable = new RandomTable(random, InputRole.STATIONS);
        RandomTable weatherTable = new RandomTable(random, InputRole.WEATHER);
        long totalBytes = 0;
        for (int fileIndex = 0, fileCount = pickRandom(random, List.of(1, 1, 2, 4));
                fileIndex < fileCount;
                fileIndex++) {
            byte[] content = weatherTable.generateFile(
                    generateObservationIds(random, ids, 1 + random.nextInt(isLarge ? 12_000 : 60)));
            fixture.writeFile("weather/" + fileIndex + ".txt", content);
            totalBytes += content.length;
        }
        List<String> arguments = generateOptions(random, joinOptions, totalBytes);
        arguments.addAll(weatherTable.toCliOptions());
        arguments.addAll(stationTable.toCliOptions());
        arguments.addAll(List.of(
                fixture.resolvePath("weather"),
                fixture.writeFile("stations.txt", stationTable.generateFile(lookupIds))));

        CliFixture.CommandResult outcome = fixture.runJoin(arguments.toArray(String[]::new));

        ReferenceJoin expected = new ReferenceJoin(weatherTable.expectedRows, stationTable.expectedRows, joinOptions);
        if (expected.hasDuplicateKeyError) {
            assertThat(outcome.getValidationError()).contains("has the duplicate id", "--duplicates");
        } else {
            assertResultEquals(outcome, expected, weatherTable.malformedRows, arguments.toString());
        }
    }

    private static void assertResultEquals(
            CliFixture.CommandResult outcome, ReferenceJoin expected, List<String> malformedRows, String command) {
        List<String> actualRows = outcome.readRows();
        for (int row = 0; row < Math.min(actualRows.size(), expected.rows.size()); row++) {
            if (!actualRows.get(row).equals(expected.rows.get(row))) {
                assertThat(actualRows.get(row)).as("row %d of %s", row, command).isEqualTo(expected.rows.get(row));
            }
        }
        assertThat(actualRows.size()).as(command).isEqualTo(expected.rows.size());
        assertThat(Stream.of("read", "matched", "matchedLoosely", "unmatched", "rejected", "written")
                        .map(outcome::readRowCount))
                .as(command)
                .containsExactly(
                        expected.matchedCount + expected.unmatchedCount + malformedRows.size(),
                        expected.matchedCount,
                        expected.normalizedMatchCount,
                        expected.unmatchedCount,
                        (long) malformedRows.size(),
                        (long) expected.rows.size());
        assertThat(outcome.readRejectedRows().stream()
                        .map(row -> row.get(1) + ":" + row.get(3).replace("\t", "\\t")))
                .as(command)
                .isEqualTo(malformedRows);
    }

    private static List<String> generateOptions(Random random, ReferenceJoin.JoinOptions joinOptions, long totalBytes) {
        List<String> options = new ArrayList<>(List.of("--min-matched=0", "--join=" + joinOptions.type()));
        if (joinOptions.duplicateKeyPolicy() != DuplicateKeyPolicy.STOP) {
            options.add("--duplicates=" + joinOptions.duplicateKeyPolicy());
        }
        if (joinOptions.exactKeys()) {
            options.add("--exact-keys");
        }
        if (joinOptions.sort()) {
            options.add(random.nextBoolean() ? "--sort" : "-Dmapreduce.job.reduces=" + (1 + random.nextInt(3)));
        }
        if (random.nextInt(4) > 0) {
            long splitBytes = 1 + totalBytes / (1 + random.nextInt(7)) + random.nextInt(9);
            options.add("-Dmapreduce.input.fileinputformat.split.maxsize=" + splitBytes);
        }
        return options;
    }

    /** Returns {@code ids} plus duplicates and key variants. The variants make normalized matches ambiguous. */
    private static List<String> generateLookupIds(
            Random random, List<String> ids, ReferenceJoin.JoinOptions joinOptions) {
        boolean allowDuplicates = joinOptions.duplicateKeyPolicy() != DuplicateKeyPolicy.STOP || random.nextInt(3) == 0;
        List<String> lookupIds = new ArrayList<>(ids);
        for (int remainingCount = 1 + ids.size() / 5; remainingCount > 0; remainingCount--) {
            String id = pickRandom(random, ids);
            lookupIds.add(random.nextBoolean() ? id : generateKeyVariant(random, id));
        }
        return allowDuplicates ? lookupIds : lookupIds.stream().distinct().toList();
    }

    /** Returns at least {@code rowCount} ids, either in runs of equal ids, as in real files, or in random order. */
    private static List<String> generateObservationIds(Random random, List<String> ids, int rowCount) {
        int maxRunLength = pickRandom(random, List.of(1, 1, 5, 300));
        List<String> observationIds = new ArrayList<>(List.of(ids.get(0)));
        while (observationIds.size() < rowCount) {
            String id =
                    switch (random.nextInt(12)) {
                        case 0 -> "";
                        case 1 -> generateId(random);
                        case 2 -> pickRandom(random, ids) + "1";
                        case 3, 4 -> generateKeyVariant(random, pickRandom(random, ids));
                        default -> pickRandom(random, ids);
                    };
            for (int remainingCount = 1 + random.nextInt(Math.min(maxRunLength, rowCount));
                    remainingCount > 0;
                    remainingCount--) {
                observationIds.add(id);
            }
        }
        return observationIds;
    }

    /** Returns a random id. Lengths vary around the 8-byte word size, and ids often differ only in the last byte. */
    private static String generateId(Random random) {
        return switch (random.nextInt(6)) {
            case 0, 1 -> String.format(Locale.ROOT, "%06d-%05d", random.nextInt(20_000), random.nextInt(3) * 499);
            case 2 -> "A" + (10_000 + random.nextInt(90)) + "-00042";
            case 3 -> String.valueOf(random.nextInt(300));
            case 4 -> "k".repeat(random.nextInt(40)) + random.nextInt(10);
            default -> pickRandom(random, List.of("Tromsø ", "北京", "usw000", "é")) + random.nextInt(500);
        };
    }

    private static String generateKeyVariant(Random random, String id) {
        return switch (random.nextInt(5)) {
            case 0 -> id.toUpperCase(Locale.ROOT);
            case 1 -> id.toLowerCase(Locale.ROOT);
            case 2 -> id.replace("-", "");
            case 3 -> id.replaceAll("(^|-)0+(?=\\d)", "$1");
            default -> "00" + id;
        };
    }
}
