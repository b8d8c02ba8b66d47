/** Conditions on typed columns, and their evaluation on a batch. */
package io.mapjoin.engine.filter;
