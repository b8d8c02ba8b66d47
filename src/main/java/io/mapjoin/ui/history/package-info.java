/** The Runs page, which lists finished and detached runs. */
package io.mapjoin.ui.history;
