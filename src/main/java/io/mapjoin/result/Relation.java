package io.mapjoin.result;

import io.mapjoin.engine.schema.Schema;

/**
 * A schema and its rows: a result, a filtered view, a summary or a pivot. Tables, charts and exports accept any.
 *
 * @param schema the rules by which {@code ValueParser} reads the fields of {@code rows}. If the rows are parsed values
 *     already, it is a schema without scales and codes; see {@link Schema#toParsedSchema}
 */
public record Relation(Schema schema, RowSource rows) implements AutoCloseable {
    @Override
    public void close() {
        rows.close();
    }
}
