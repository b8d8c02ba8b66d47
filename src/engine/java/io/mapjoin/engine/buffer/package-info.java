/** Byte buffers, the key dictionary and the word-at-a-time operations that the hot loops use. */
package io.mapjoin.engine.buffer;
