package io.mapjoin.execution.commit;

import io.mapjoin.engine.buffer.KeyDictionary;
import io.mapjoin.engine.buffer.Utf8Buffer;
import io.mapjoin.input.lookup.LookupInput;
import io.mapjoin.input.lookup.StationPeriod;
import io.mapjoin.input.lookup.ValidityPeriods;
import io.mapjoin.result.metadata.ResultFileNames;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Writes a result's table of stations and, if the join used validity periods, its table of periods. */
final class StationFilesWriter {
    private static final String DETAIL_HEADER = "\tname\tlatitude\tlongitude\televation\trows\n";
    private static final int FLUSH_THRESHOLD_BYTES = 1 << 16;

    private final LookupInput stations;
    private final JobStats jobStats;
    private final Utf8Buffer buffer = new Utf8Buffer(FLUSH_THRESHOLD_BYTES);

    StationFilesWriter(LookupInput stations, JobStats jobStats) {
        this.stations = stations;
        this.jobStats = jobStats;
    }

    void writeFiles(FileSystem fileSystem, Path directory) throws IOException {
        ValidityPeriods periods = stations.getPeriods();
        Map<Integer, List<StationPeriod>> periodsByStation = periods == null ? Map.of() : periods.getPeriodsByStation();
        try (OutputStream out = fileSystem.create(new Path(directory, ResultFileNames.STATIONS))) {
            appendText("id" + DETAIL_HEADER);
            long[] rowsPerStation = jobStats.getRowsPerStation();
            for (int station = 0; station < rowsPerStation.length; station++) {
                appendId(station);
                List<StationPeriod> stationPeriods = periodsByStation.get(station);
                finishRow(
                        stationPeriods == null ? station : findLastUsedRow(stationPeriods),
                        rowsPerStation[station],
                        out);
            }
            flushBuffer(out);
        }
        if (periods != null) {
            try (OutputStream out = fileSystem.create(new Path(directory, ResultFileNames.PERIODS))) {
                appendText("id\tfrom\tto" + DETAIL_HEADER);
                for (StationPeriod period :
                        periodsByStation.values().stream().flatMap(List::stream).toList()) {
                    appendId(period.station());
                    appendText("\t" + period.formatFirstDay() + "\t" + period.formatLastDay());
                    finishRow(period.row(), jobStats.getKeptRowCounts()[period.row()], out);
                }
                flushBuffer(out);
            }
        }
    }

    /** Returns the row of the last period that has written rows or, if none has, of the last period. */
    private int findLastUsedRow(List<StationPeriod> periods) {
        return periods.stream()
                .filter(period -> jobStats.getKeptRowCounts()[period.row()] > 0)
                .reduce(periods.get(periods.size() - 1), (earlierPeriod, laterPeriod) -> laterPeriod)
                .row();
    }

    private void appendId(int station) {
        KeyDictionary ids = stations.getLookupTable().getIds();
        buffer.append(ids.getText().data, ids.getKeyStart(station), ids.getKeyLength(station));
    }

    private void appendText(String text) {
        Utf8Buffer bytes = Utf8Buffer.of(text);
        buffer.append(bytes.data, 0, bytes.length);
    }

    private void finishRow(int lookupRow, long rowCount, OutputStream out) throws IOException {
        stations.getDetails().appendRow(lookupRow, buffer);
        buffer.append('\t');
        buffer.appendDecimal(rowCount);
        buffer.append('\n');
        if (buffer.length > FLUSH_THRESHOLD_BYTES) {
            flushBuffer(out);
        }
    }

    private void flushBuffer(OutputStream out) throws IOException {
        out.write(buffer.data, 0, buffer.length);
        buffer.length = 0;
    }
}
