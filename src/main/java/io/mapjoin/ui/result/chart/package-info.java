/** The chart of any variable, and the zoomable canvas and the panel that the other plots also use. */
package io.mapjoin.ui.result.chart;
