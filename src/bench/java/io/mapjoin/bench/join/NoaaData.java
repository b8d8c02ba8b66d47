package io.mapjoin.bench.join;

import static io.mapjoin.bench.join.Dataset.padWithZeros;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Synthetic data in NOAA's formats, with approximately the row length and compression ratio of real files. */
enum NoaaData implements Dataset {
    GHCN_BY_YEAR {
        @Override
        public void writeFiles(Path directory, double scaleFactor, RowChecksum expectedChecksum) throws IOException {
            String[] ids = IntStream.range(0, 130_000)
                    .mapToObj(stationIndex -> "USC" + padWithZeros(stationIndex * 7L, 8))
                    .toArray(String[]::new);
            String[] names = IntStream.range(0, ids.length)
                    .mapToObj(Dataset::generateStationName)
                    .toArray(String[]::new);
            try (Writer out = Dataset.openTextWriter(directory.resolve(STATIONS_FILE_NAME))) {
                for (int stationIndex = 0; stationIndex < ids.length; stationIndex++) {
                    out.write(String.format(
                            "%s  17.1167  -61.7833   10.1 TX %-30s%14s\n", ids[stationIndex], names[stationIndex], ""));
                }
            }
            String[] elements = {"TMAX", "TMIN", "PRCP", "SNOW", "SNWD"};
            SplittableRandom random = new SplittableRandom(2);
            try (Writer out = Dataset.openTextWriter(directory.resolve(WEATHER_FILE_NAME))) {
                // For each day, about a quarter of the stations have rows, with one to five elements each.
                for (long rowIndex = 0, stationDayIndex = 0;
                        rowIndex < 35_000_000 * scaleFactor;
                        stationDayIndex += random.nextInt(1, 8)) {
                    int stationIndex = (int) (stationDayIndex % ids.length);
                    String date = Dataset.formatTime(24 * (stationDayIndex / ids.length))
                            .substring(0, 8);
                    for (int elementIndex = random.nextInt(elements.length);
                            elementIndex >= 0;
                            elementIndex--, rowIndex++) {
                        String remainingFields = date + "," + elements[elementIndex] + "," + random.nextInt(-100, 400)
                                + ",,,7," + (stationIndex % 2 == 0 ? "0700" : "");
                        out.write(ids[stationIndex] + "," + remainingFields + "\n");
                        expectedChecksum.addRow(ids[stationIndex] + "\t" + names[stationIndex] + "\t"
                                + remainingFields.replace(',', '\t'));
                    }
                }
            }
        }
    },

    RAW_ISD {
        @Override
        public void writeFiles(Path directory, double scaleFactor, RowChecksum expectedChecksum) throws IOException {
            writeIsdHistory(directory);
            SplittableRandom random = new SplittableRandom(3);
            for (int stationIndex = 0; stationIndex < 2000 * scaleFactor; stationIndex++) {
                String id = Dataset.generateUsafWbanId(stationIndex * 15);
                String name = Dataset.generateStationName(stationIndex * 15);
                try (Writer out = Dataset.openGzipWriter(
                        directory.resolve(WEATHER_FILE_NAME).resolve(id + "-2020.gz"))) {
                    for (int hour = 0; hour < 4200; hour++) {
                        boolean isMissing = random.nextInt(50) == 0;
                        int tenths = isMissing ? 9999 : random.nextInt(-300, 400);
                        out.write(
                                "0110" + id.replace("-", "") + Dataset.formatTime(hour)
                                        + "4+69058+018544FM-12+007699999V020"
                                        + padWithZeros(random.nextInt(36) * 10L, 3) + "1N"
                                        + padWithZeros(random.nextInt(20) * 5L, 4) + "199999999999999999"
                                        + formatSigned(tenths) + (isMissing ? 9 : 1)
                                        + formatSigned(random.nextInt(-30, 20) * 10)
                                        + "1"
                                        + padWithZeros(9900 + random.nextInt(300), 5) + "1ADDAA101999999KA1010M"
                                        + formatSigned(random.nextInt(40) * 10)
                                        + "1KA2010N-01801MA1999999100801MD1710081+9999OD140100131211OD299900101999REMSYN004BUFR\n");
                        expectedChecksum.addRow(id + "\t" + name + "\t" + Dataset.formatTime(hour) + "\t"
                                + (isMissing ? "\t9" : tenths + "\t1"));
                    }
                }
            }
        }
    },

    GLOBAL_HOURLY {
        @Override
        public void writeFiles(Path directory, double scaleFactor, RowChecksum expectedChecksum) throws IOException {
            writeIsdHistory(directory);
            SplittableRandom random = new SplittableRandom(4);
            try (Writer out = Dataset.openTextWriter(directory.resolve(WEATHER_FILE_NAME))) {
                out.write(formatQuotedCsvLine(
                        ("STATION DATE SOURCE LATITUDE LONGITUDE ELEVATION NAME REPORT_TYPE CALL_SIGN QUALITY_CONTROL "
                                        + "WND CIG VIS TMP DEW SLP AW1 GA1 GE1 GF1 MA1 OC1 REM EQD")
                                .split(" ")));
                for (int rowIndex = 0; rowIndex < 4_000_000 * scaleFactor; rowIndex++) {
                    int stationIndex = rowIndex / 8000 * 7 % 30_000;
                    String name = Dataset.generateStationName(stationIndex);
                    String[] fields = {
                        Dataset.generateUsafWbanId(stationIndex).replace("-", ""),
                        LocalDateTime.of(2020, 1, 1, 0, 0).plusHours(rowIndex % 8000) + ":00",
                        "4",
                        "69.058",
                        "18.544",
                        "76.0",
                        name + ", NO",
                        "FM-15",
                        "99999",
                        "V020",
                        padWithZeros(random.nextInt(360), 3) + ",1,N,0005,1",
                        "22000,1,9,N",
                        "009999,1,9,9",
                        formatSigned(random.nextInt(-300, 400)) + ",1",
                        formatSigned(random.nextInt(-300, 200)) + ",1",
                        "99999,9",
                        random.nextInt(5) == 0 ? "10,1" : "",
                        random.nextBoolean() ? "07,1,+00800,1,99,9" : "",
                        "",
                        "00,99,1,99,9,99,9,99999,9,99,9,99,9",
                        "10318,1,99999,9",
                        "",
                        "MET104METAR ENDU " + random.nextInt(1_000_000) + "Z AUTO VRB01KT 9999 "
                                + "BKN020 ".repeat(random.nextInt(5)) + "02/M08 Q1013=",
                        ""
                    };
                    out.write(formatQuotedCsvLine(fields));
                    fields[0] += "\t" + name;
                    expectedChecksum.addRow(String.join("\t", fields));
                }
            }
        }
    };

    private static void writeIsdHistory(Path directory) throws IOException {
        try (Writer out = Dataset.openTextWriter(directory.resolve(STATIONS_FILE_NAME))) {
            out.write(
                    formatQuotedCsvLine("USAF,WBAN,STATION NAME,CTRY,STATE,ICAO,LAT,LON,ELEV(M),BEGIN,END".split(",")));
            for (int stationIndex = 0; stationIndex < 30_000; stationIndex++) {
                String[] idParts = Dataset.generateUsafWbanId(stationIndex).split("-");
                out.write(formatQuotedCsvLine(
                        idParts[0],
                        idParts[1],
                        Dataset.generateStationName(stationIndex),
                        "NO",
                        "",
                        "",
                        "+69.058",
                        "+018.544",
                        "+0076.0",
                        "19310101",
                        "20250824"));
            }
        }
    }

    private static String formatQuotedCsvLine(String... fields) {
        return Stream.of(fields)
                .map(field -> field.isEmpty() ? "" : '"' + field + '"')
                .collect(Collectors.joining(",", "", "\n"));
    }

    private static String formatSigned(int value) {
        return (value < 0 ? "-" : "+") + padWithZeros(Math.abs(value), 4);
    }
}
