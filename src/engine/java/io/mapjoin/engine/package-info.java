/**
 * The join engine, which runs inside every Hadoop task and in previews. It is compiled for Java 8 into the job jar and
 * depends only on libraries that Hadoop 3.3 provides.
 */
package io.mapjoin.engine;
