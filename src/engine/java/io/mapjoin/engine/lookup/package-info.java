/** The station lookup table, the batch probe and the writer of joined rows. */
package io.mapjoin.engine.lookup;
