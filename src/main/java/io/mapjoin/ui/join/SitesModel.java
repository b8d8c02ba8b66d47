package io.mapjoin.ui.join;

import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.engine.schema.ColumnVector;
import io.mapjoin.engine.schema.FieldBatch;
import io.mapjoin.engine.schema.ValueParser;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.input.preview.ConditionSample;
import io.mapjoin.spec.JobOptions;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.spec.LookupSpec;
import io.mapjoin.ui.model.UiText;
import io.mapjoin.ui.result.map.MapStation;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** The view model of the sites dialog. {@link #applyFields} copies its fields to the job. */
final class SitesModel {
    private static final Pattern NUMBER_PAIR_PATTERN = Pattern.compile("([-+]?[\\d.]+)\\s+([-+]?[\\d.]+)");

    /** One site on each line: an optional name, a latitude and a longitude. */
    final StringProperty sitesText;

    /** The table of sites, which replaces {@link #sitesText}, or an empty string. */
    final StringProperty sitesFile;

    final StringProperty nearestCountText;
    final StringProperty maxDistanceText;

    /** The message for an invalid number of stations or distance, or an empty string. */
    final StringProperty validationMessage = new SimpleStringProperty("");

    private final JoinModel model;

    SitesModel(JoinModel model) {
        this.model = model;
        LookupSpec spec = model.baseJob.get().input().lookup();
        sitesText = new SimpleStringProperty(String.join("\n", spec.sites()));
        sitesFile = new SimpleStringProperty(spec.sitesFile());
        nearestCountText = new SimpleStringProperty(Objects.toString(spec.nearestCount(), ""));
        maxDistanceText = new SimpleStringProperty(
                Objects.toString(spec.maxDistanceKilometres(), "").replaceFirst("\\.0$", ""));
    }

    static JobSpec withoutSites(JobSpec job) {
        return job.with(JobOptions.SITES_FILE, null)
                .with(JobOptions.SITES, null)
                .with(JobOptions.NEAREST, null)
                .with(JobOptions.MAX_DISTANCE, null);
    }

    /** Updates the job, unless a number is invalid. The preview validates the sites themselves. */
    void applyFields() {
        List<String> sites = sitesFile.get().isEmpty() ? parseSites(sitesText.get()) : List.of();
        String count = nearestCountText.get().strip();
        String distance = maxDistanceText.get().strip();
        JobSpec job;
        try {
            job = model.baseJob.get().toBuilder()
                    .set(JobOptions.SITES_FILE, sitesFile.get())
                    .set(JobOptions.SITES, sites)
                    .set(JobOptions.NEAREST, count.isEmpty() ? null : NumberUtils.toInt(count, 0))
                    .set(JobOptions.MAX_DISTANCE, distance.isEmpty() ? null : NumberUtils.toDouble(distance, -1))
                    .build();
        } catch (MapJoinException e) {
            // The builder's message names the command-line option.
            validationMessage.set(UiText.of("joinlookup.sites.badNumber", LookupSpec.MAX_NEAREST_COUNT));
            return;
        }
        validationMessage.set("");
        model.baseJob.set(job.input().lookup().hasSites() ? job : withoutSites(job));
    }

    /** Converts pasted lines to {@code NAME,LATITUDE,LONGITUDE}. A first line without a digit is a header. */
    static List<String> parseSites(String text) {
        List<String> lines =
                text.lines().map(String::strip).filter(line -> !line.isEmpty()).toList();
        boolean hasHeader = lines.size() > 1 && !lines.get(0).matches(".*\\d.*");
        List<String> sites = new ArrayList<>();
        for (String line : lines.subList(hasHeader ? 1 : 0, lines.size())) {
            List<String> fields = new ArrayList<>(List.of(
                    NUMBER_PAIR_PATTERN.matcher(line).matches()
                            ? line.split("\\s+", -1)
                            : line.split(StringUtils.containsAny(line, "\t;") ? "\\s*[\t;]\\s*" : "\\s*,\\s*", -1)));
            if (fields.size() == 2) {
                fields.add(0, UiText.of("joinlookup.sites.defaultName", sites.size() + 1));
            }
            // Between tabs or semicolons, a comma in a coordinate is a decimal comma.
            fields.subList(Math.max(0, fields.size() - 2), fields.size()).replaceAll(field -> field.replace(',', '.'));
            sites.add(String.join(",", fields));
        }
        return sites;
    }

    void addSite(double latitude, double longitude) {
        String text = sitesText.get().stripTrailing();
        String name = UiText.of("joinlookup.sites.defaultName", parseSites(text).size() + 1);
        sitesText.set(text
                + (text.isEmpty() ? "" : "\n")
                + String.format(Locale.ROOT, "%s,%.4f,%.4f", name, latitude, longitude));
    }

    /** Returns the stations that have coordinates in {@code sample}. */
    static List<MapStation> listStations(ConditionSample sample) {
        List<Column> columns = sample.schema().getColumns();
        int nameIndex = Math.max(0, Column.indexOf(columns, ColumnRole.NAME));
        int latitudeIndex = Column.indexOf(columns, ColumnRole.LATITUDE);
        int longitudeIndex = Column.indexOf(columns, ColumnRole.LONGITUDE);
        if (Stream.of(latitudeIndex, longitudeIndex)
                .anyMatch(index -> index < 0 || !columns.get(index).type().isNumeric())) {
            return List.of();
        }
        FieldBatch rows = FieldBatch.of(sample.rows(), columns.size());
        ValueParser parser = new ValueParser(sample.schema());
        ColumnVector latitudes = parser.parseColumn(rows, latitudeIndex);
        ColumnVector longitudes = parser.parseColumn(rows, longitudeIndex);
        return IntStream.range(0, rows.rowCount)
                .filter(row -> !latitudes.isNull(row) && !longitudes.isNull(row))
                .mapToObj(row -> new MapStation(
                        rows.getField(row, 0),
                        rows.getField(row, nameIndex),
                        latitudes.getNumber(row),
                        longitudes.getNumber(row),
                        Double.NaN))
                .distinct()
                .toList();
    }
}
