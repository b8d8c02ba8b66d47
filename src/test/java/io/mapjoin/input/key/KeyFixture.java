package io.mapjoin.input.key;

import io.mapjoin.engine.storage.LocalStorage;
import io.mapjoin.error.KeySuggestion;
import io.mapjoin.input.read.ReadContext;
import io.mapjoin.input.table.InputTable;
import io.mapjoin.spec.InputRole;
import io.mapjoin.spec.JobOptions;
import io.mapjoin.spec.ReadOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Writes both inputs and calls {@link JoinKeyResolver} on them, without a Hadoop job. */
final class KeyFixture {
    private KeyFixture() {}

    /** Returns the keys in the format of {@link #formatKeys}. {@code weatherFiles} maps file names to texts. */
    static String resolveKeys(Path parent, Map<String, String> weatherFiles, String stationList, String... weatherKey) {
        try {
            Path directory = Files.createTempDirectory(parent, "inputs");
            Path weatherDirectory = Files.createDirectory(directory.resolve("weather"));
            for (Map.Entry<String, String> file : weatherFiles.entrySet()) {
                Files.writeString(weatherDirectory.resolve(file.getKey()), file.getValue());
            }
            Path stationFile = Files.writeString(directory.resolve("list.csv"), stationList);
            ReadContext context = new ReadContext(new LocalStorage(), directory, false);
            ReadOptions weatherOptions = ReadOptions.AUTOMATIC.with(JobOptions.KEY, List.of(weatherKey));
            JoinKeyResolver resolver = new JoinKeyResolver(
                    InputTable.read(
                            InputRole.WEATHER, List.of(weatherDirectory.toString()), Set.of(), weatherOptions, context),
                    InputTable.read(
                            InputRole.STATIONS,
                            List.of(stationFile.toString()),
                            Set.of(),
                            ReadOptions.AUTOMATIC,
                            context));
            JoinKeyResolver.ResolvedKeys keys = resolver.resolveKeys();
            return formatKeys(resolver.toSuggestion(keys.weatherKey(), keys.stationKey()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns the weather key and the station key, separated by an equals sign. */
    static String formatKeys(KeySuggestion keys) {
        return String.join(",", keys.weatherKey()) + "=" + String.join(",", keys.stationKey());
    }
}
