/** Runs the GUI's jobs in a separate process, so that a failing job cannot terminate the GUI. */
package io.mapjoin.worker;
