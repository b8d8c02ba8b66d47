/** Scans the rows of a relation on all cores, for exports and for the conversion that precedes a query. */
package io.mapjoin.result.page;
