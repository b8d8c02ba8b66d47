/** Finds the columns that form the join key. */
package io.mapjoin.input.key;
