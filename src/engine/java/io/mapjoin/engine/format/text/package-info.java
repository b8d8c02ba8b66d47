/** Decodes delimited and fixed-width text into row batches. */
package io.mapjoin.engine.format.text;
