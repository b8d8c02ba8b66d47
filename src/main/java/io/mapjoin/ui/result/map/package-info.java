/** The station map: its projection, its base map and its overlays. */
package io.mapjoin.ui.result.map;
