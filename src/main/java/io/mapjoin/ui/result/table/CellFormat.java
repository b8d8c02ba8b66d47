package io.mapjoin.ui.result.table;

import io.mapjoin.engine.schema.Schema;

/** The rules by which a table displays the fields of its rows. */
record CellFormat(Schema schema, Style style) {
    enum Style {
        /** The fields as they are stored. */
        RAW,
        /** Parsed values with their units. Only converted values are rounded. */
        PARSED,
        /** Like {@link #PARSED} for computed values, such as means, which are all rounded. */
        ROUNDED,
        /** The canonical text of parsed values, without units. A null is empty. */
        CANONICAL
    }
}
