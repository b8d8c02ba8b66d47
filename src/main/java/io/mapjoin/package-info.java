/**
 * MapJoin joins weather observations with a station list in a Hadoop map-side join. This package contains only the
 * entry point.
 */
package io.mapjoin;
