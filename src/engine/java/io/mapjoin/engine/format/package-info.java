/** The row batches and projections that a decoder produces, independent of the file format. */
package io.mapjoin.engine.format;
