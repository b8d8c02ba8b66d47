package io.mapjoin.ui.controls;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Prompts the user for local paths. {@code initialPath} is a file or directory that determines the initial directory,
 * or an empty string.
 */
public interface FilePicker {
    List<Path> chooseFiles(String title, String initialPath);

    Optional<Path> chooseFile(String title, String initialPath);

    Optional<Path> chooseDirectory(String title, String initialPath);

    Optional<Path> chooseJobFile(String title, String initialPath);

    /**
     * Prompts for the path to save a job file to. If the returned file exists, the user has confirmed overwriting it.
     */
    Optional<Path> chooseJobFileToSave(String title, Path defaultPath);
}
