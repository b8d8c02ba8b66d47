package io.mapjoin.ui.join;

import io.mapjoin.engine.schema.Column;
import io.mapjoin.input.preview.InputPreview;
import io.mapjoin.spec.JobOptions;
import io.mapjoin.spec.ReadOptions;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The state of an input before the user selected other files for it.
 *
 * @param preview the preview of the previous files, or null if they could not be read
 */
record ReplacedInput(@Nullable InputPreview preview, ReadOptions options) {
    /** The read options for the new files, and whether these files have the layout of the previous ones. */
    record Comparison(ReadOptions options, boolean sameLayout) {}

    /**
     * Compares the new files with the previous ones. The previous parsing options are reused only if the new files need
     * them, because an encoding that was right for one file can misread another without an error.
     *
     * @param previewer reads the new files with the given options, and returns null on an error
     * @return empty if the new files cannot be read
     */
    Optional<Comparison> compareWith(
            ReadOptions currentOptions, Function<ReadOptions, @Nullable InputPreview> previewer) {
        InputPreview currentPreview = previewer.apply(currentOptions);
        if (hasSameLayout(currentPreview)) {
            return Optional.of(new Comparison(
                    currentOptions.with(JobOptions.KEY, options.key()).with(JobOptions.COLUMNS, options.columns()),
                    true));
        }
        if (preview != null
                && currentOptions.equals(ReadOptions.AUTOMATIC)
                && !InputModel.withoutColumnSelection(options).equals(ReadOptions.AUTOMATIC)
                && hasSameLayout(previewer.apply(options))) {
            return Optional.of(new Comparison(options, true));
        }
        return Optional.ofNullable(currentPreview).map(unused -> new Comparison(currentOptions, false));
    }

    /** Files of one agency layout may differ in their columns, whereas only its columns identify a generic table. */
    private boolean hasSameLayout(@Nullable InputPreview newPreview) {
        if (newPreview == null) {
            return false;
        }
        if (preview == null) {
            return hasSelectedColumns(newPreview);
        }
        return preview.layout().id().equals(newPreview.layout().id())
                && (listNames(preview).equals(listNames(newPreview))
                        || (preview.layout().inputRole() != null && hasSelectedColumns(newPreview)));
    }

    private boolean hasSelectedColumns(InputPreview newPreview) {
        return Stream.concat(options.key().stream(), options.columns().stream())
                .allMatch(name -> name.matches("all|none")
                        || Column.indexOf(newPreview.columns(), name) >= 0
                        || (preview != null && Column.indexOf(preview.furtherColumns(), name) >= 0));
    }

    private static List<String> listNames(InputPreview inputPreview) {
        return inputPreview.columns().stream().map(Column::name).toList();
    }
}
