package io.mapjoin.bench.join;

import io.mapjoin.engine.storage.LocalStorage;
import io.mapjoin.input.ResolvedInputs;
import io.mapjoin.input.read.ReadContext;
import io.mapjoin.input.site.SiteAssignment;
import io.mapjoin.spec.InputSpec;
import io.mapjoin.spec.JobOptions;
import io.mapjoin.spec.JobSpec;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** Stations and sites that are distributed uniformly over the Earth, and a few observations of each station. */
record SiteData(int siteCount, int stationCount) implements Dataset {
    static final String SITES_FILE_NAME = "sites";
    private static final int ROWS_PER_STATION = 10;
    private static final double EARTH_RADIUS_KILOMETRES = 6371.0088;

    /** A position in degrees, with four decimal places. */
    private record Point(double latitude, double longitude) {
        static Point generate(SplittableRandom random) {
            double latitude = Math.toDegrees(Math.asin(random.nextDouble(-1, 1)));
            return new Point(Math.rint(1e4 * latitude) / 1e4, random.nextInt(-1_800_000, 1_800_000) / 1e4);
        }

        String formatFields() {
            return String.format(Locale.ROOT, "%.4f\t%.4f", latitude, longitude);
        }

        /** Returns the great-circle distance in degrees, by the haversine formula. */
        double computeAngle(Point other) {
            double haversine = Math.pow(Math.sin(Math.toRadians(latitude - other.latitude) / 2), 2)
                    + Math.cos(Math.toRadians(latitude))
                            * Math.cos(Math.toRadians(other.latitude))
                            * Math.pow(Math.sin(Math.toRadians(longitude - other.longitude) / 2), 2);
            return Math.toDegrees(2 * Math.asin(Math.sqrt(haversine)));
        }
    }

    @Override
    public void writeFiles(Path directory, double scaleFactor, RowChecksum expectedChecksum) throws IOException {
        SplittableRandom random = new SplittableRandom(6);
        List<Point> stations = Stream.generate(() -> Point.generate(random))
                .limit(Math.max(5, (long) (stationCount * scaleFactor)))
                .sorted(Comparator.comparingDouble(Point::latitude))
                .toList();
        try (Writer list = Dataset.openTextWriter(directory.resolve(STATIONS_FILE_NAME));
                Writer weather = Dataset.openTextWriter(directory.resolve(WEATHER_FILE_NAME))) {
            list.write("id\tname\tlatitude\tlongitude\n");
            for (int stationIndex = 0; stationIndex < stations.size(); stationIndex++) {
                list.write(formatStation(stationIndex) + "\t"
                        + stations.get(stationIndex).formatFields() + "\n");
                for (int hour = 0; hour < ROWS_PER_STATION; hour++) {
                    weather.write(Dataset.generateUsafWbanId(stationIndex) + "\t" + formatObservation(hour) + "\n");
                }
            }
        }
        try (Writer out = Dataset.openTextWriter(directory.resolve(SITES_FILE_NAME))) {
            out.write("site\tlatitude\tlongitude\n");
            for (int siteIndex = 0; siteIndex < siteCount * scaleFactor; siteIndex++) {
                Point site = Point.generate(random);
                String siteFields = "Site " + siteIndex + "\t" + site.formatFields();
                out.write(siteFields + "\n");
                int stationIndex = findNearestStation(site, stations);
                double kilometres =
                        EARTH_RADIUS_KILOMETRES * Math.toRadians(site.computeAngle(stations.get(stationIndex)));
                for (int hour = 0; hour < ROWS_PER_STATION; hour++) {
                    expectedChecksum.addRow(formatStation(stationIndex) + "\t" + siteFields + "\t"
                            + Math.round(10 * kilometres) / 10.0 + "\t" + formatObservation(hour));
                }
            }
        }
    }

    private static String formatStation(int stationIndex) {
        return Dataset.generateUsafWbanId(stationIndex) + "\t" + Dataset.generateStationName(stationIndex);
    }

    private static String formatObservation(int hour) {
        return Dataset.formatTime(hour) + "\t" + 17 * hour;
    }

    /** Scans north and south until the difference in latitude alone exceeds the smallest distance. */
    private static int findNearestStation(Point site, List<Point> stationsByLatitude) {
        int searchResult =
                Collections.binarySearch(stationsByLatitude, site, Comparator.comparingDouble(Point::latitude));
        int startIndex = searchResult >= 0 ? searchResult : -searchResult - 1;
        int nearestIndex = -1;
        double minAngle = Double.POSITIVE_INFINITY;
        for (int step : new int[] {1, -1}) {
            for (int index = startIndex + Math.min(0, step);
                    index >= 0
                            && index < stationsByLatitude.size()
                            && Math.abs(stationsByLatitude.get(index).latitude - site.latitude) < minAngle;
                    index += step) {
                double angle = site.computeAngle(stationsByLatitude.get(index));
                nearestIndex = angle < minAngle ? index : nearestIndex;
                minAngle = Math.min(minAngle, angle);
            }
        }
        return nearestIndex;
    }

    /** Returns the seconds that this process takes to index the stations and to assign the nearest to each site. */
    static double measureAssignment(Path directory) {
        JobSpec spec = JobSpec.of(
                        InputSpec.of(
                                List.of(directory.resolve(WEATHER_FILE_NAME).toString()),
                                directory.resolve(STATIONS_FILE_NAME).toString()),
                        BenchmarkTarget.OUTPUT_DIRECTORY)
                .with(JobOptions.SITES_FILE, directory.resolve(SITES_FILE_NAME).toString());
        ResolvedInputs inputs =
                ResolvedInputs.read(spec.input(), new ReadContext(new LocalStorage(), directory, false));
        BitSet observedRows = new BitSet();
        observedRows.set(0, inputs.stations().getLookupTable().size());
        long startNanos = System.nanoTime();
        SiteAssignment.of(
                inputs.sites(), inputs.stations(), observedRows, spec.input().lookup());
        return (System.nanoTime() - startNanos) / 1e9;
    }
}
