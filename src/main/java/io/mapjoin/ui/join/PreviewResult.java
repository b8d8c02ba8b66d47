package io.mapjoin.ui.join;

import io.mapjoin.engine.schema.Column;
import io.mapjoin.error.ErrorCode;
import io.mapjoin.error.KeySuggestion;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.input.preview.InputPreview;
import io.mapjoin.input.preview.JoinPreview;
import io.mapjoin.spec.InputRole;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The result of previewing the selected input files.
 *
 * @param joinPreview the preview of the join, or null unless both inputs are selected and can be joined
 * @param error the reason why two individually readable inputs cannot be joined, or null
 * @param analysisError the reason why an optional setting, such as a condition or a further table, does not fit the
 *     inputs, or null
 * @param keyAlternatives the keys between which the user must choose if {@code error} reports an ambiguous key
 */
record PreviewResult(
        InputPreviewResult weather,
        InputPreviewResult stations,
        @Nullable JoinPreview joinPreview,
        @Nullable MapJoinException error,
        @Nullable MapJoinException analysisError,
        List<KeyAlternative> keyAlternatives) {
    static final PreviewResult EMPTY = ofError(null);

    /** The preview of one input, or the error that prevented it. */
    record InputPreviewResult(
            @Nullable InputPreview preview, @Nullable MapJoinException error) {
        static final InputPreviewResult EMPTY = new InputPreviewResult(null, null);
    }

    /**
     * A candidate join key with some of the rows that it produces.
     *
     * @param stationColumnCount the number of station columns, which follow the id in column 0
     */
    record KeyAlternative(
            KeySuggestion suggestion, List<Column> columns, int stationColumnCount, List<List<String>> rows) {}

    static PreviewResult ofError(@Nullable MapJoinException error) {
        return new PreviewResult(InputPreviewResult.EMPTY, InputPreviewResult.EMPTY, null, error, null, List.of());
    }

    static PreviewResult of(JoinPreview preview, @Nullable MapJoinException analysisError) {
        return new PreviewResult(
                new InputPreviewResult(preview.weather(), null),
                new InputPreviewResult(preview.stations(), null),
                preview,
                null,
                analysisError,
                List.of());
    }

    InputPreviewResult getInputResult(InputRole role) {
        return role == InputRole.WEATHER ? weather : stations;
    }

    /** Returns true if the station list exceeds the GUI's heap. It may still fit in a worker's heap. */
    boolean isStationListTooBig() {
        return error != null && error.getCode() == ErrorCode.STATION_LIST_EXCEEDS_HEAP;
    }

    boolean hasBlockingError() {
        return weather.error != null
                || stations.error != null
                || analysisError != null
                || (error != null && !isStationListTooBig());
    }
}
