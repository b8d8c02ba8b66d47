package io.mapjoin.ui.clusterprofiles;

import io.mapjoin.error.MapJoinException;
import io.mapjoin.hadoop.RemoteDirectoryListing;
import io.mapjoin.hadoop.RemoteDirectoryListing.Entry;
import io.mapjoin.ui.controls.ControlFactory;
import io.mapjoin.ui.controls.Dialogs;
import io.mapjoin.ui.controls.Fxml;
import io.mapjoin.ui.controls.Placeholder;
import io.mapjoin.ui.model.Observables;
import io.mapjoin.ui.model.UiText;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import javafx.beans.binding.Bindings;
import javafx.beans.property.SimpleObjectProperty;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The dialog that browses a cluster's file system. */
final class RemoteFileBrowser {
    private final RemoteFileBrowserModel model;
    private final boolean directoriesOnly;
    private final Dialog<List<String>> dialog;
    private final Button chooseButton;

    @FXML
    private HBox navigationBar;

    @FXML
    private TextField locationField;

    @FXML
    private TableView<Entry> entryTable;

    RemoteFileBrowser(Node owner, RemoteFileBrowserModel model, boolean directoriesOnly, SelectionMode selectionMode) {
        this.model = model;
        this.directoriesOnly = directoriesOnly;
        dialog = Dialogs.initDialog(owner, new Dialog<>());
        dialog.setTitle(UiText.of("common.product"));
        dialog.setHeaderText(UiText.of(
                directoriesOnly ? "clusters.browser.directories" : "clusters.browser.files", model.clusterName));
        dialog.getDialogPane().setContent(Fxml.loadView(this));
        ButtonType acceptButtonType = new ButtonType("", ButtonBar.ButtonData.OK_DONE);
        dialog.getDialogPane().getButtonTypes().addAll(acceptButtonType, Dialogs.createCancelButtonType());
        chooseButton = (Button) dialog.getDialogPane().lookupButton(acceptButtonType);
        List<Entry> selectedEntries = entryTable.getSelectionModel().getSelectedItems();
        dialog.setResultConverter(
                button -> acceptButtonType.equals(button) ? model.getSelectedLocations(selectedEntries) : List.of());
        entryTable.getSelectionModel().setSelectionMode(selectionMode);
        setUpButtons();
        setUpTable();
        Observables.runAndObserve(this::renderListing, model.listing, model.error);
    }

    List<String> showAndWait() {
        model.navigateHome();
        List<String> selectedLocations = dialog.showAndWait().orElse(List.of());
        model.close();
        return selectedLocations;
    }

    private void setUpButtons() {
        Button upButton =
                ControlFactory.createIconButton(Feather.ARROW_UP, UiText.of("clusters.browser.up"), model::navigateUp);
        upButton.setId("hdfs-up");
        upButton.disableProperty().bind(model.upLocation.isNull());
        navigationBar
                .getChildren()
                .addAll(
                        0,
                        List.of(
                                upButton,
                                ControlFactory.createIconButton(
                                        Feather.HOME, UiText.of("clusters.browser.home"), model::navigateHome)));
        locationField.setOnAction(event -> {
            event.consume();
            if (!locationField.getText().isBlank()) {
                model.navigateTo(locationField.getText().strip());
            }
        });
        chooseButton.setId("hdfs-choose");
        // Enter must open the entered or selected directory instead of confirming the dialog.
        chooseButton.setDefaultButton(false);
        chooseButton.getStyleClass().add("accent");
        ButtonBar.setButtonUniformSize(chooseButton, false);
        chooseButton.disableProperty().bind(model.listing.isNull());
        chooseButton
                .textProperty()
                .bind(Bindings.when(
                                Bindings.isEmpty(entryTable.getSelectionModel().getSelectedItems()))
                        .then(UiText.of("clusters.browser.chooseCurrent"))
                        .otherwise(UiText.of("clusters.browser.choose")));
    }

    private void setUpTable() {
        DateTimeFormatter timeFormatter =
                DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm", Locale.ROOT).withZone(ZoneId.systemDefault());
        addColumn("clusters.browser.name", "name", 420, Entry::name, Comparator.comparing(Entry::name));
        addColumn(
                "clusters.browser.size",
                "size",
                100,
                entry -> entry.isDirectory() ? "" : UiText.formatBytes(entry.sizeBytes()),
                Comparator.comparingLong(Entry::sizeBytes));
        addColumn(
                "clusters.browser.modified",
                "modified",
                150,
                entry -> timeFormatter.format(entry.modificationTime()),
                Comparator.comparing(Entry::modificationTime));
        entryTable.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_FLEX_LAST_COLUMN);
        ControlFactory.setDefaultRowAction(entryTable, ControlFactory.createButton("", this::openSelectedEntry));
        entryTable.setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.BACK_SPACE) {
                model.navigateUp();
            }
        });
    }

    private void addColumn(
            String titleKey,
            String styleClass,
            double width,
            Function<Entry, String> textFormatter,
            Comparator<Entry> comparator) {
        boolean hasIcon = entryTable.getColumns().isEmpty();
        TableColumn<Entry, Entry> column = new TableColumn<>(UiText.of(titleKey));
        column.getStyleClass().add(styleClass);
        column.setPrefWidth(width);
        if (!hasIcon) {
            column.setMinWidth(width);
            column.setMaxWidth(width);
        }
        column.setReorderable(false);
        column.setComparator(comparator);
        column.setCellValueFactory(row -> new SimpleObjectProperty<>(row.getValue()));
        column.setCellFactory(unused -> new TableCell<>() {
            @Override
            protected void updateItem(@Nullable Entry entry, boolean empty) {
                super.updateItem(entry, empty);
                setText(entry == null ? null : textFormatter.apply(entry));
                setGraphic(entry != null && hasIcon ? createIcon(entry) : null);
            }
        });
        entryTable.getColumns().add(column);
    }

    private static Node createIcon(Entry entry) {
        FontIcon icon = new FontIcon(entry.isDirectory() ? Feather.FOLDER : Feather.FILE_TEXT);
        icon.getStyleClass().add(entry.isDirectory() ? "directory" : "file");
        return icon;
    }

    private void openSelectedEntry() {
        Entry entry = entryTable.getSelectionModel().getSelectedItem();
        if (entry != null && entry.isDirectory()) {
            model.navigateTo(entry.location());
        } else if (entry != null) {
            chooseButton.fire();
        }
    }

    private void renderListing() {
        RemoteDirectoryListing listing = model.listing.get();
        MapJoinException error = model.error.get();
        entryTable.getItems().clear();
        if (listing != null) {
            String enteredPath = locationField.getText().strip();
            locationField.setText(listing.location());
            entryTable
                    .getItems()
                    .setAll(listing.entries().stream()
                            .filter(entry -> entry.isDirectory() || !directoriesOnly)
                            .toList());
            entryTable.sort();
            entryTable.setPlaceholder(Placeholder.createEmptyState(
                    Feather.FOLDER,
                    UiText.of(directoriesOnly ? "clusters.browser.noSubdirectories" : "clusters.browser.empty"),
                    ""));
            entryTable.scrollTo(0);
            selectFile(enteredPath);
            entryTable.requestFocus();
        } else if (error != null) {
            entryTable.setPlaceholder(Placeholder.createErrorState(
                    UiText.of("clusters.browser.failed"),
                    error,
                    ControlFactory.createButton(UiText.of("clusters.retry"), model::retryLastRequest)));
        } else {
            entryTable.setPlaceholder(Placeholder.createLoadingState(UiText.of("clusters.browser.listing")));
        }
    }

    /** Selects the file that {@code enteredPath} refers to, if it is in the current listing. */
    private void selectFile(String enteredPath) {
        entryTable.getItems().stream()
                .filter(entry -> !entry.isDirectory()
                        && enteredPath.endsWith("/" + entry.name())
                        && entry.location().endsWith(enteredPath))
                .findFirst()
                .ifPresent(entry -> {
                    entryTable.getSelectionModel().select(entry);
                    entryTable.scrollTo(entry);
                });
    }
}
