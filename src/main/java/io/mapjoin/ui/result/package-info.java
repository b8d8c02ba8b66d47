/** The Result page and its simpler tabs. */
package io.mapjoin.ui.result;
