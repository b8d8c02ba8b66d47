/** Binds the conditions and quality rules of a job to its two inputs. */
package io.mapjoin.input.filter;
