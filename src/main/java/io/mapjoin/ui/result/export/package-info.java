/** The export dialog. */
package io.mapjoin.ui.result.export;
