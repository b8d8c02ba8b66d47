/** Writes a relation as CSV, TSV, Excel, Parquet or GeoJSON. */
package io.mapjoin.result.export;
