package io.mapjoin.input.key;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Seeded weather files and a station list. Besides the key, the weather has columns whose values may equal ids. */
final class DecoyTables {
    final Map<String, String> weatherFiles = new LinkedHashMap<>();
    final String stationList;
    /** The correct keys, in the format of {@link KeyFixture#formatKeys}. */
    final String expectedKeys;

    /** The names of the columns in which some value is a listed id. */
    final Set<String> matchingColumns = new HashSet<>();

    private final Random random;
    private final List<String> listedIds;

    private record Observation(String stationId, LocalDate date, int sensorNumber) {}

    /** The value of a column is a function of the observation, or null if the column numbers the rows. */
    private record ColumnSpec(String name, Function<Observation, Object> valueFunction) {}

    DecoyTables(long seed, boolean hasHeader) {
        random = new Random(seed * 0x9E3779B97F4A7C15L);
        listedIds = generateListedIds();
        stationList = listedIds.stream()
                .map(id -> id + ",Place " + id + "\n")
                .collect(Collectors.joining("", hasHeader ? "id,name\n" : "", ""));
        List<Observation> observations = generateObservations();
        boolean hasFilePerStation = random.nextInt(3) == 0;
        boolean isKeyInFileName = hasFilePerStation
                && random.nextBoolean()
                && observations.stream().allMatch(observation -> observation.stationId.length() >= 3);
        ColumnSpec keyColumn = new ColumnSpec(
                pickRandom(List.of("station", "station_id", "met_station", "plot_id", "code", "origin", "point")),
                Observation::stationId);
        List<ColumnSpec> columns = generateDecoys();
        columns.add(new ColumnSpec("date", Observation::date));
        if (!isKeyInFileName) {
            columns.add(keyColumn);
        }
        Collections.shuffle(columns, random);
        columns.add(new ColumnSpec("temp", unused -> random.nextInt(30) + "." + random.nextInt(10)));
        observations.stream()
                .collect(Collectors.groupingBy(
                        observation -> isKeyInFileName
                                ? observation.stationId
                                : "part"
                                        + (hasFilePerStation
                                                ? (char) ('a' + Math.floorMod(observation.stationId.hashCode(), 26))
                                                : ""),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .forEach((name, rows) -> weatherFiles.put(name + ".csv", formatFile(rows, columns, hasHeader)));
        String keyName = hasHeader ? keyColumn.name : "column" + (columns.indexOf(keyColumn) + 1);
        expectedKeys = (isKeyInFileName ? "file-name:1" : keyName) + (hasHeader ? "=id" : "=column1");
    }

    /** Returns consecutive small numbers, sparse numbers with up to three or with five digits, or codes. */
    private List<String> generateListedIds() {
        int idCount = pickRandom(List.of(5, 12, 60, 400));
        int idStyle = random.nextInt(4);
        IntStream numbers = idStyle == 0
                ? IntStream.rangeClosed(1, idCount)
                : random.ints(idStyle == 2 ? 10_000 : 1, idStyle == 2 ? 99_999 : 999)
                        .distinct()
                        .limit(idCount)
                        .sorted();
        return numbers.mapToObj(number -> (idStyle == 3 ? "Q%d" : "%d").formatted(number))
                .toList();
    }

    private List<Observation> generateObservations() {
        List<String> ids = new ArrayList<>(listedIds);
        Collections.shuffle(ids, random);
        ids.subList(1 + random.nextInt(5), ids.size()).clear();
        if (random.nextInt(3) == 0) {
            ids.add(ids.get(0).startsWith("Q") ? "Q1000" : "1000");
        }
        LocalDate firstDate = LocalDate.of(2031, 1, 1).plusDays(random.nextInt(300));
        int dayCount = pickRandom(List.of(2, 5, 40, 120));
        int sensorCount = 1 + random.nextInt(3);
        List<Observation> observations = new ArrayList<>();
        for (String id : ids) {
            for (int i = 0; i < dayCount * sensorCount; i++) {
                observations.add(new Observation(id, firstDate.plusDays(i / sensorCount), 1 + i % sensorCount));
            }
        }
        switch (random.nextInt(3)) {
            case 0 -> observations.sort(Comparator.comparing(Observation::date));
            case 1 -> Collections.shuffle(observations, random);
            default -> observations.sort(Comparator.comparing(Observation::stationId));
        }
        return observations;
    }

    private List<ColumnSpec> generateDecoys() {
        int constant = pickRandom(List.of(1, 2, 10, 101, 1 + random.nextInt(400)));
        List<ColumnSpec> decoys = new ArrayList<>(List.of(
                new ColumnSpec(pickRandom(List.of("id", "no", "record_id", "seq")), null),
                new ColumnSpec(pickRandom(List.of("month", "mm")), row -> row.date.getMonthValue()),
                new ColumnSpec(pickRandom(List.of("doy", "jday")), row -> row.date.getDayOfYear()),
                new ColumnSpec(pickRandom(List.of("version", "level", "type_id")), unused -> constant),
                new ColumnSpec(pickRandom(List.of("sensor", "sensor_id", "unit")), Observation::sensorNumber)));
        Collections.shuffle(decoys, random);
        return new ArrayList<>(decoys.subList(0, 1 + random.nextInt(3)));
    }

    private String formatFile(List<Observation> rows, List<ColumnSpec> columns, boolean hasHeader) {
        StringBuilder text = new StringBuilder();
        if (hasHeader) {
            text.append(columns.stream().map(ColumnSpec::name).collect(Collectors.joining(",", "", "\n")));
        }
        int rowNumber = 0;
        for (Observation row : rows) {
            rowNumber += random.nextInt(5) == 0 ? 2 + random.nextInt(3) : 1;
            List<String> fields = new ArrayList<>();
            for (ColumnSpec column : columns) {
                fields.add(String.valueOf(column.valueFunction == null ? rowNumber : column.valueFunction.apply(row)));
                if (listedIds.contains(fields.get(fields.size() - 1))) {
                    matchingColumns.add(hasHeader ? column.name : "column" + fields.size());
                }
            }
            text.append(String.join(",", fields)).append('\n');
        }
        return text.toString();
    }

    private <T> T pickRandom(List<T> values) {
        return values.get(random.nextInt(values.size()));
    }
}
