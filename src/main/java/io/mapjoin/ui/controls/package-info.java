/** Controls, dialogs and FXML loading that several pages share. */
package io.mapjoin.ui.controls;
