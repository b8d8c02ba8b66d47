/** The steps between decoding and writing a batch, which tasks and previews share. */
package io.mapjoin.engine.pipeline;
