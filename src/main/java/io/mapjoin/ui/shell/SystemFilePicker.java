package io.mapjoin.ui.shell;

import io.mapjoin.config.JobFile;
import io.mapjoin.ui.controls.FilePicker;
import io.mapjoin.ui.controls.GtkWorkarounds;
import io.mapjoin.ui.model.UiText;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;
import javafx.stage.Window;
import org.jspecify.annotations.Nullable;

/** A file picker that uses the platform's native dialogs. */
record SystemFilePicker(Window owner) implements FilePicker {
    @Override
    public List<Path> chooseFiles(String title, String initialLocation) {
        List<File> selectedFiles =
                GtkWorkarounds.showFileDialog(owner, createFileChooser(title, initialLocation)::showOpenMultipleDialog);
        return selectedFiles == null
                ? List.of()
                : selectedFiles.stream().map(File::toPath).toList();
    }

    @Override
    public Optional<Path> chooseFile(String title, String initialLocation) {
        return toOptionalPath(
                GtkWorkarounds.showFileDialog(owner, createFileChooser(title, initialLocation)::showOpenDialog));
    }

    @Override
    public Optional<Path> chooseDirectory(String title, String initialLocation) {
        DirectoryChooser chooser = new DirectoryChooser();
        chooser.setTitle(title);
        chooser.setInitialDirectory(findParentDirectory(initialLocation));
        return toOptionalPath(GtkWorkarounds.showFileDialog(owner, chooser::showDialog));
    }

    @Override
    public Optional<Path> chooseJobFile(String title, String initialLocation) {
        return toOptionalPath(
                GtkWorkarounds.showFileDialog(owner, createJobFileChooser(title, initialLocation)::showOpenDialog));
    }

    @Override
    public Optional<Path> chooseJobFileToSave(String title, Path defaultPath) {
        FileChooser chooser = createJobFileChooser(title, defaultPath.toString());
        chooser.setInitialFileName(defaultPath.getFileName().toString());
        return toOptionalPath(GtkWorkarounds.showFileDialog(owner, chooser::showSaveDialog));
    }

    private static Optional<Path> toOptionalPath(@Nullable File file) {
        return Optional.ofNullable(file).map(File::toPath);
    }

    private static FileChooser createJobFileChooser(String title, String initialLocation) {
        FileChooser chooser = createFileChooser(title, initialLocation);
        chooser.getExtensionFilters()
                .add(new FileChooser.ExtensionFilter(UiText.of("studio.jobFiles"), "*" + JobFile.EXTENSION));
        return chooser;
    }

    private static FileChooser createFileChooser(String title, String initialLocation) {
        FileChooser chooser = new FileChooser();
        chooser.setTitle(title);
        chooser.setInitialDirectory(findParentDirectory(initialLocation));
        return chooser;
    }

    /**
     * Returns the parent of {@code initialLocation}, or null if it is not an existing directory, which the dialogs
     * require.
     */
    private static @Nullable File findParentDirectory(String initialLocation) {
        File directory = new File(initialLocation).getParentFile();
        return directory != null && directory.isDirectory() ? directory : null;
    }
}
