package io.mapjoin.input.layout;

import io.mapjoin.spec.InputRole;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A file layout. Its key consists of the columns with the role {@code ID}. */
public sealed interface Layout permits FixedWidthLayout, DelimitedLayout {
    /** The generic layout of a delimited table that matches no agency layout. */
    DelimitedLayout TABLE = DelimitedLayout.createGenericTable();

    /** Returns the layout's name in options and reports. */
    String id();

    String title();

    /** Returns the input that the layout belongs to, or null if it is valid for both. */
    @Nullable
    InputRole inputRole();

    static List<Layout> listAll() {
        List<Layout> layouts = new ArrayList<>(LayoutCatalog.listFixedWidthLayouts());
        layouts.addAll(LayoutCatalog.listDelimitedLayouts());
        layouts.add(TABLE);
        return layouts;
    }

    static Optional<Layout> findById(String id) {
        return listAll().stream()
                .filter(layout -> layout.id().equalsIgnoreCase(id))
                .findFirst();
    }
}
