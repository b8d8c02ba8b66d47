/** The description of a column: its name, role, unit and missing-value codes. */
package io.mapjoin.spec.column;
