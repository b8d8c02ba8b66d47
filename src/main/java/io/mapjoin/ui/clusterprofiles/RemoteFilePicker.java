package io.mapjoin.ui.clusterprofiles;

import io.mapjoin.ui.concurrent.TaskExecutor;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.SelectionMode;

/** Prompts for locations on a cluster. The methods block until the dialog closes and return fully qualified URLs. */
public record RemoteFilePicker(Node owner, TaskExecutor executor, ClusterService clusterService) {
    /** Returns the URLs of the selected files or directories, or an empty list if the user cancels. */
    public List<String> chooseFiles(String clusterName, boolean allowMultiple) {
        return showBrowser(clusterName, false, allowMultiple ? SelectionMode.MULTIPLE : SelectionMode.SINGLE);
    }

    public Optional<String> chooseDirectory(String clusterName) {
        return showBrowser(clusterName, true, SelectionMode.SINGLE).stream().findFirst();
    }

    private List<String> showBrowser(String clusterName, boolean directoriesOnly, SelectionMode selectionMode) {
        RemoteFileBrowserModel model = new RemoteFileBrowserModel(executor, clusterService, clusterName);
        return new RemoteFileBrowser(owner, model, directoriesOnly, selectionMode).showAndWait();
    }
}
