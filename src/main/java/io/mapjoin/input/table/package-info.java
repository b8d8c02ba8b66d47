/** Combines the files of one input into one table, and selects and samples its columns. */
package io.mapjoin.input.table;
