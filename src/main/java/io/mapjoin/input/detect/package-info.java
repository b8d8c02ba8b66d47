/** Detects the layout, separator, header and column types of a file from its prefix. */
package io.mapjoin.input.detect;
