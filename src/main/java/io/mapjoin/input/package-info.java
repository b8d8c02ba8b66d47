/**
 * Resolves the two inputs of a job into tables, join keys and a lookup table, and diagnoses mismatches between them.
 */
package io.mapjoin.input;
