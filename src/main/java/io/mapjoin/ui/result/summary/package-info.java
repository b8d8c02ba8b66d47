/** The Summary tab: statistics by station and period, or elements as columns, as a table and a chart. */
package io.mapjoin.ui.result.summary;
