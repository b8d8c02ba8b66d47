/** Connects to a Hadoop cluster: configuration, site files, login, service probes and remote file access. */
package io.mapjoin.hadoop;
