package io.mapjoin.input.layout;

import java.nio.charset.Charset;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The known layouts, in the order of {@code index.json}. The first layout that matches a file is used. */
public final class LayoutCatalog {
    private static final LayoutFile INDEX = new LayoutFile("index", Set.of("fixedWidth", "delimited"));

    private LayoutCatalog() {}

    /** Defers loading, because tab-separated input needs no fixed-width layout. */
    private static final class FixedWidthHolder {
        static final List<FixedWidthLayout> LAYOUTS = LayoutFile.toStrings(INDEX.getProperty("fixedWidth")).stream()
                .map(FixedWidthLayout::readLayout)
                .toList();
    }

    private static final class DelimitedHolder {
        static final List<DelimitedLayout> LAYOUTS = LayoutFile.toStrings(INDEX.getProperty("delimited")).stream()
                .map(DelimitedLayout::readLayout)
                .toList();
    }

    public static List<FixedWidthLayout> listFixedWidthLayouts() {
        return FixedWidthHolder.LAYOUTS;
    }

    /** Returns the layout of a result that is an input. It is never detected from text, and no option selects it. */
    public static DelimitedLayout getResultLayout() {
        return DelimitedLayout.readLayout("result");
    }

    static List<DelimitedLayout> listDelimitedLayouts() {
        return DelimitedHolder.LAYOUTS;
    }

    /**
     * Returns the layout of a file with {@code header}, which is empty if it has none, and the sample {@code rows}. If
     * {@code configuredLayout} is given, only its variant is detected.
     */
    public static DelimitedLayout detectDelimitedLayout(
            @Nullable DelimitedLayout configuredLayout, List<String> header, List<List<String>> rows) {
        if (configuredLayout != null) {
            return Objects.requireNonNullElse(configuredLayout.findVariant(header, rows), configuredLayout);
        }
        for (DelimitedLayout layout : listDelimitedLayouts()) {
            DelimitedLayout variant = layout.findVariant(header, rows);
            if (variant != null) {
                return variant;
            }
        }
        return Layout.TABLE;
    }

    /** Returns the charset of the delimited layout whose header starts like {@code text}, if it declares one. */
    public static Optional<Charset> findCharset(String text) {
        for (DelimitedLayout layout : listDelimitedLayouts()) {
            Charset charset = layout.findCharset(text);
            if (charset != null) {
                return Optional.of(charset);
            }
        }
        return Optional.empty();
    }
}
