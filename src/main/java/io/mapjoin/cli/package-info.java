/** The picocli commands and their terminal output. */
package io.mapjoin.cli;
