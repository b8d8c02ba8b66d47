/**
 * The report and the file names of a result directory. Both the code that writes a result and the code that reads it
 * depend on this package.
 */
package io.mapjoin.result.metadata;
