/** Column types, units and value rules, and the only implementation of parsing and formatting values. */
package io.mapjoin.engine.schema;
