/** The Stations tab: the station inventory with its map, its chart and its coverage by month. */
package io.mapjoin.ui.result.stations;
