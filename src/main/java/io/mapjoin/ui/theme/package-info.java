/** The light and dark themes and the application icon. */
package io.mapjoin.ui.theme;
