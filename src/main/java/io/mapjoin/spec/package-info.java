/** The immutable description of a job, which job files, the command line and the GUI all build. */
package io.mapjoin.spec;
