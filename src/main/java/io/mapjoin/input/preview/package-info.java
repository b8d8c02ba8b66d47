/** Computes sample rows and an estimated match rate without running a job. */
package io.mapjoin.input.preview;
