/** Builds the engine's lookup table from the station list. */
package io.mapjoin.input.lookup;
