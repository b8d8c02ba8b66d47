/**
 * Writes and reads typed Parquet. parquet-java handles the file structure, and this package encodes and decodes whole
 * pages, because that library's column writers and readers take one value at a time.
 */
package io.mapjoin.engine.format.parquet;
