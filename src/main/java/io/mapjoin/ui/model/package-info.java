/** State and text formatting that several pages share. */
package io.mapjoin.ui.model;
