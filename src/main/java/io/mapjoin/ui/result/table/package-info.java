/** The paged table of a result and its filters. */
package io.mapjoin.ui.result.table;
