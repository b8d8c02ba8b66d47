/** Expands the paths of an input into a list of files. */
package io.mapjoin.input.listing;
