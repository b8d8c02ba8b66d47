/** Runs a job in this JVM with Hadoop's local job runner, without native libraries. */
package io.mapjoin.backend.local;
