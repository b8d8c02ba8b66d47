/**
 * Runs one job from its inputs to a committed result on a {@link io.mapjoin.execution.Backend}, with cancellation and
 * resubmission.
 */
package io.mapjoin.execution;
