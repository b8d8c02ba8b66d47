/** Extracts archives and converts workbooks into files that the engine can read. */
package io.mapjoin.input.archive;
