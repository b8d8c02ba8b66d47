/** Runs tasks in the background and delivers their results on the FX thread. */
package io.mapjoin.ui.concurrent;
