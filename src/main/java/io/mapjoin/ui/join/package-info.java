/** The Join page, on which the user selects, previews and configures the inputs. */
package io.mapjoin.ui.join;
