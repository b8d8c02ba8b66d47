/** The sites of a user, and the selection of the stations that are nearest to them. */
package io.mapjoin.input.site;
