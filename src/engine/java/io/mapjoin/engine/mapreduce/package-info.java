/**
 * The Hadoop input format, mapper, sort and output format, and the plan and statistics that the tasks exchange with the
 * client.
 */
package io.mapjoin.engine.mapreduce;
