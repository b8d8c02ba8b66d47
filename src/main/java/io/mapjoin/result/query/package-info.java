/** Filters, sorts and summarizes a result with DuckDB. */
package io.mapjoin.result.query;
