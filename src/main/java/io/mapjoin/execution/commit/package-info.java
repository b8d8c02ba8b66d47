/** Sums the tasks' statistics, writes the report and validates the output directory. */
package io.mapjoin.execution.commit;
