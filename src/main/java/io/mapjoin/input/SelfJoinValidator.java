package io.mapjoin.input;

import io.mapjoin.input.detect.DetectedFile;
import io.mapjoin.input.table.InputTable;
import io.mapjoin.spec.InputRole;
import java.util.Set;
import java.util.stream.Collectors;

/** Rejects a file, archive entry or sheet that is part of both inputs. */
final class SelfJoinValidator {
    private SelfJoinValidator() {}

    static void validateDisjoint(InputTable weather, InputTable stations, String stationPath) {
        Set<String> stationLocations =
                stations.getEntries().stream().map(entry -> entry.location).collect(Collectors.toSet());
        if (weather.getEntries().stream().noneMatch(entry -> stationLocations.contains(entry.location))) {
            return;
        }
        // Each input extracts its own copy of an archive, so an entry is identified by its name and length.
        for (DetectedFile stationFile : stations.getDetectedFiles()) {
            String entryName = stationFile
                    .getName()
                    .substring(stationFile.getName().startsWith(stationPath) ? stationPath.length() : 0);
            if (weather.getDetectedFiles().stream()
                    .anyMatch(weatherFile -> weatherFile.getName().endsWith(entryName)
                            && weatherFile.source().region.length == stationFile.source().region.length)) {
                throw InputRole.STATIONS.createValidationError("key.selfJoin", stationFile.getName());
            }
        }
    }
}
