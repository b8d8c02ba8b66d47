package io.mapjoin.input;

import io.mapjoin.engine.schema.Column;
import io.mapjoin.input.key.JoinKeyResolver;
import io.mapjoin.input.lookup.FurtherTable;
import io.mapjoin.input.lookup.LookupInput;
import io.mapjoin.input.lookup.StationList;
import io.mapjoin.input.read.ReadContext;
import io.mapjoin.input.table.InputTable;
import io.mapjoin.input.table.KeySpec;
import io.mapjoin.spec.InputRole;
import io.mapjoin.spec.InputSpec;
import io.mapjoin.spec.JobOptions;
import io.mapjoin.spec.ReadOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** Reads the further tables of a job, and selects the key by which the station list refers to each. */
final class FurtherTableReader {
    private static final ReadOptions ALL_COLUMNS = ReadOptions.AUTOMATIC.with(JobOptions.COLUMNS, List.of("all"));

    private FurtherTableReader() {}

    static StationList extendList(InputTable list, KeySpec listKey, InputSpec spec, ReadContext context) {
        List<String> unusedKeys = new ArrayList<>(spec.lookup().tableKeys());
        List<FurtherTable> furtherTables = new ArrayList<>();
        StationList stationList = new StationList(list, listKey, furtherTables);
        for (String location : spec.lookup().tables()) {
            InputTable table = InputTable.read(InputRole.STATIONS, List.of(location), Set.of(), ALL_COLUMNS, context);
            boolean isKeyedByPosition =
                    spec.lookup().tableKeys().size() == spec.lookup().tables().size();
            String keyText = unusedKeys.stream()
                    .filter(text -> isKeyedByPosition
                            || Column.indexOf(
                                            table.getColumns(),
                                            getLookupColumns(text).get(0))
                                    >= 0)
                    .findFirst()
                    .orElse(null);
            unusedKeys.remove(keyText);
            JoinKeyResolver.ResolvedKeys keys =
                    keyText == null ? detectKeys(list, table) : parseKeys(keyText, stationList, table);
            furtherTables.add(new FurtherTable(
                    keys.weatherKey(),
                    LookupInput.read(new StationList(table, keys.stationKey(), List.of()), 0, spec)));
            stationList = new StationList(list, listKey, furtherTables);
        }
        if (!unusedKeys.isEmpty()) {
            throw InputRole.STATIONS.createValidationError("lookup.unusedKey", unusedKeys.get(0));
        }
        return stationList;
    }

    private static List<String> getLookupColumns(String keyText) {
        return List.of(StringUtils.substringAfter(keyText, '=').strip().split("\\s*,\\s*", -1));
    }

    private static JoinKeyResolver.ResolvedKeys parseKeys(String keyText, StationList list, InputTable table) {
        List<String> stationColumns =
                List.of(StringUtils.substringBefore(keyText, '=').split(",", -1));
        String optionName = JobOptions.LOOKUP_KEYS.name();
        return new JoinKeyResolver.ResolvedKeys(
                new KeySpec(list.getTable().resolveColumns(stationColumns, list.getColumns(), optionName), false, 0),
                KeySpec.of(table.resolveColumns(getLookupColumns(keyText), table.getColumns(), optionName), table),
                0);
    }

    /** The station list takes the part of the weather, whose rows refer to the table. */
    private static JoinKeyResolver.ResolvedKeys detectKeys(InputTable list, InputTable table) {
        List<JoinKeyResolver.KeyMatch> matches = new JoinKeyResolver(list, table).findBestMatches();
        if (matches.size() == 1) {
            return new JoinKeyResolver.ResolvedKeys(
                    matches.get(0).weatherKey(), matches.get(0).stationKey(), 0);
        }
        List<String> keyTexts = matches.stream()
                .map(match -> match.weatherKey().formatOptionValue(list.getColumns()) + "="
                        + match.stationKey().formatOptionValue(table.getColumns()))
                .toList();
        throw matches.isEmpty()
                ? InputRole.STATIONS.createValidationError(
                        "lookup.noKey", table.getDisplayName(), list.getDisplayName())
                : InputRole.STATIONS.createValidationError(
                        "lookup.ambiguousKey", table.getDisplayName(), keyTexts.get(0), keyTexts.get(1));
    }
}
