package io.mapjoin.input.read;

import io.mapjoin.engine.storage.StorageClient;
import io.mapjoin.spec.InputRole;
import java.nio.file.Path;

/**
 * The storage client and the settings for reading input.
 *
 * @param tempDirectory a private local directory for extracted archives and converted workbooks
 * @param previewMode whether to read only a bounded part of the weather files
 * @param keepEmptyColumns whether to keep trailing columns that are empty in the sample; set after a value is found in
 *     one
 */
public record ReadContext(StorageClient storage, Path tempDirectory, boolean previewMode, boolean keepEmptyColumns) {
    public ReadContext(StorageClient storage, Path tempDirectory, boolean previewMode) {
        this(storage, tempDirectory, previewMode, false);
    }

    public ReadContext withEmptyColumnsKept() {
        return new ReadContext(storage, tempDirectory, previewMode, true);
    }

    /** Returns whether reading is bounded for {@code role}. The station list is always read completely. */
    public boolean isPreviewModeFor(InputRole role) {
        return previewMode && role == InputRole.WEATHER;
    }
}
