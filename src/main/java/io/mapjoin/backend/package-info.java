/** Selects the backend that a job requires. */
package io.mapjoin.backend;
