/** Tracks, commits and cleans up what a run has on a cluster, so that a run can be resumed. */
package io.mapjoin.backend.remote;
