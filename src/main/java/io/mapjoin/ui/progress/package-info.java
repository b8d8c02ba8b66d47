/** The page that displays a running job. */
package io.mapjoin.ui.progress;
