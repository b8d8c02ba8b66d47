/** Infers the types, units and missing-value codes of the columns that no layout declares. */
package io.mapjoin.input.schema;
