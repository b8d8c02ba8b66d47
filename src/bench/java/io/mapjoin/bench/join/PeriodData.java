package io.mapjoin.bench.join;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.SplittableRandom;

/**
 * Rows of id, time and temperature in random station order, and a list in which each station has three consecutive
 * validity periods with different names. The periods have no gaps, so an as-of join gives the same rows.
 */
record PeriodData(long rowCount, int stationCount) implements Dataset {
    private static final int PERIOD_COUNT = 3;
    private static final int HOUR_COUNT = 500_000;

    @Override
    public void writeFiles(Path directory, double scaleFactor, RowChecksum expectedChecksum) throws IOException {
        SplittableRandom random = new SplittableRandom(5);
        String[] ids = new String[stationCount];
        String[] names = new String[PERIOD_COUNT * stationCount];
        int[] startDays = new int[names.length];
        int halfDayCount = HOUR_COUNT / 24 / 2;
        try (Writer out = Dataset.openTextWriter(directory.resolve(STATIONS_FILE_NAME))) {
            out.write("id,name,begin,end\n");
            for (int stationIndex = 0; stationIndex < stationCount; stationIndex++) {
                ids[stationIndex] = Dataset.generateUsafWbanId(stationIndex);
                int first = PERIOD_COUNT * stationIndex;
                int last = first + PERIOD_COUNT - 1;
                startDays[first + 1] = random.nextInt(1, halfDayCount);
                startDays[last] = halfDayCount + random.nextInt(halfDayCount);
                for (int period = first; period <= last; period++) {
                    names[period] = Dataset.generateStationName(period);
                    String end = period == last
                            ? ""
                            : toDate(startDays[period + 1]).minusDays(1).toString();
                    out.write(ids[stationIndex] + "," + names[period] + "," + toDate(startDays[period]) + "," + end
                            + "\n");
                }
            }
        }
        long scaledRowCount = Math.max(5, (long) (rowCount * scaleFactor));
        try (Writer out = Dataset.openTextWriter(directory.resolve(WEATHER_FILE_NAME))) {
            for (long rowIndex = 0; rowIndex < scaledRowCount; rowIndex++) {
                int stationIndex = random.nextInt(stationCount);
                long hour = rowIndex * HOUR_COUNT / scaledRowCount;
                int period = PERIOD_COUNT * (stationIndex + 1) - 1;
                while (startDays[period] > hour / 24) {
                    period--;
                }
                String values = Dataset.formatTime(hour) + "\t" + random.nextInt(-300, 400);
                out.write(ids[stationIndex] + "\t" + values + "\n");
                expectedChecksum.addRow(ids[stationIndex] + "\t" + names[period] + "\t" + values);
            }
        }
    }

    private static LocalDate toDate(int dayIndex) {
        return LocalDate.parse(Dataset.formatTime(24L * dayIndex).substring(0, 8), DateTimeFormatter.BASIC_ISO_DATE);
    }
}
