/** The context in which the client reads input files, and the translation of read errors into messages. */
package io.mapjoin.input.read;
