/** Divides the input into splits and configures the Hadoop job. */
package io.mapjoin.execution.plan;
