package io.mapjoin.input.detect;

import io.mapjoin.engine.format.text.DelimitedFormat;
import io.mapjoin.engine.format.text.Separator;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.storage.LocalStorage;
import io.mapjoin.input.read.ReadContext;
import io.mapjoin.input.table.InputTable;
import io.mapjoin.input.table.RowSample;
import io.mapjoin.spec.InputRole;
import io.mapjoin.spec.ReadOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.io.TempDir;

/** Base class for tests that detect the format of a text and read its rows, without a Hadoop job. */
abstract class DetectionFixture {
    @TempDir
    Path directory;

    InputTable detectWeather(String text) {
        return detectTable(InputRole.WEATHER, text, ReadOptions.AUTOMATIC);
    }

    InputTable detectStations(String text) {
        return detectTable(InputRole.STATIONS, text, ReadOptions.AUTOMATIC);
    }

    InputTable detectTable(InputRole role, String text, ReadOptions options) {
        try {
            Path file = Files.writeString(Files.createTempFile(directory, "input", ".txt"), text);
            ReadContext context = new ReadContext(new LocalStorage(), directory, false);
            return InputTable.read(role, List.of(file.toString()), Set.of(), options, context);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Separator getSeparator(InputTable table) {
        return ((DelimitedFormat) table.getRepresentativeFile().source().format).separator;
    }

    static DetectedFile.HeaderStatus getHeaderStatus(InputTable table) {
        return table.getRepresentativeFile().headerStatus();
    }

    /** Returns the number of lines before the first row that is read. */
    static int getSkippedLineCount(InputTable table) {
        return table.getRepresentativeFile().source().headerLineCount;
    }

    static List<String> getColumnNames(InputTable table) {
        return table.getColumns().stream().map(Column::name).toList();
    }

    /** Returns the accepted rows, with {@code |} between their fields. */
    static List<String> readRows(InputTable table) {
        return RowSample.ofFirstRows(table, 1000).rows().stream()
                .map(row -> String.join("|", row))
                .toList();
    }
}
