/** The application window, its menus and navigation, and the construction of the pages' dependencies. */
package io.mapjoin.ui.shell;
