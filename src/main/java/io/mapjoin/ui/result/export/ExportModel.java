package io.mapjoin.ui.result.export;

import io.mapjoin.error.MapJoinException;
import io.mapjoin.result.Relation;
import io.mapjoin.result.ResultExceptions;
import io.mapjoin.result.export.ExportFormat;
import io.mapjoin.result.export.ExportRequest;
import io.mapjoin.result.export.ExportSummary;
import io.mapjoin.result.export.Exporter;
import io.mapjoin.ui.concurrent.TaskRunner;
import io.mapjoin.ui.model.DialogService;
import io.mapjoin.ui.model.UiText;
import io.mapjoin.ui.result.session.AnalysisModel.TableKind;
import io.mapjoin.ui.result.session.ResultSessionModel;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.BiConsumer;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.ObjectBinding;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** View model of the export options. It keeps {@code format} and the extension of {@code filePath} in sync. */
public final class ExportModel {
    /** The rows, columns and values that are on screen. */
    final ExportRequest shownRequest;

    /** All rows and columns of the result, or null if the shown table is not a view of them. */
    final @Nullable ExportRequest fullRequest;

    final BooleanProperty exportsFullResult = new SimpleBooleanProperty();
    final BooleanProperty parsesValues = new SimpleBooleanProperty();
    final BooleanProperty guardsFormulas = new SimpleBooleanProperty(true);
    final ObjectProperty<ExportFormat> format = new SimpleObjectProperty<>(ExportFormat.CSV);
    final StringProperty filePath = new SimpleStringProperty();

    /** The error if {@code format} cannot store the selected rows or columns. */
    final ObjectBinding<Optional<MapJoinException>> contentError;

    final TaskRunner exportRunner;

    private final DialogService dialogs;
    private final ResultSessionModel session;
    private final @Nullable TableKind tableKind;

    /**
     * Creates the options for {@code shownRequest}.
     *
     * @param fileSuffix is appended to the default file name
     * @param tableKind the table that a job would export to repeat this export, or null if a job cannot
     */
    ExportModel(
            DialogService dialogs,
            ResultSessionModel session,
            ExportRequest shownRequest,
            String fileSuffix,
            @Nullable TableKind tableKind) {
        this.tableKind = tableKind;
        this.dialogs = dialogs;
        this.session = session;
        this.shownRequest = shownRequest;
        fullRequest = tableKind == TableKind.ROWS
                ? ExportRequest.of(new Relation(shownRequest.relation().schema(), session.directory.getRowSource()))
                : null;
        exportRunner = session.createTaskRunner();
        parsesValues.set(shownRequest.parsesValues() || !offersRawValues());
        contentError = Bindings.createObjectBinding(this::findContentError, format, exportsFullResult);
        filePath.set(getDefaultBasePath(session) + fileSuffix + format.get().getExtension());
        filePath.addListener((unused, oldValue, fileName) ->
                ExportFormat.findByFileName(fileName).ifPresent(format::set));
        format.addListener((unused, oldValue, newValue) -> filePath.set(getPathWithExtension()));
    }

    /** Returns the default export path without an extension. For a remote result it is in the user's home directory. */
    public static String getDefaultBasePath(ResultSessionModel session) {
        String location = session.directory.getLocation();
        return session.directory.isRemote()
                ? Path.of(System.getProperty("user.home"), FilenameUtils.getName(location))
                        .toString()
                : location;
    }

    private String getPathWithExtension() {
        String fileName = filePath.get().strip();
        return ExportFormat.findByFileName(fileName)
                .map(extensionFormat -> extensionFormat == format.get()
                        ? fileName
                        : FilenameUtils.removeExtension(fileName) + format.get().getExtension())
                .orElse(fileName + format.get().getExtension());
    }

    boolean offersRawValues() {
        return fullRequest != null && ExportRequest.hasRawValues(session.directory);
    }

    private ExportRequest createRequest() {
        return (exportsFullResult.get() && fullRequest != null ? fullRequest : shownRequest)
                .withParsedValues(parsesValues.get())
                .withFormulaGuard(guardsFormulas.get());
    }

    private Optional<MapJoinException> findContentError() {
        ExportRequest request = createRequest();
        return format.get().findContentError(request, request.relation().rows().getRowCount());
    }

    /** Starts the export, and passes its file and summary to {@code onSuccess}. */
    void startExport(BiConsumer<Path, ExportSummary> onSuccess) {
        Path targetFile;
        try {
            // A relative path is resolved against the result's parent directory, because the user did not select the
            // GUI's working directory.
            targetFile = Path.of(getDefaultBasePath(session)).resolveSibling(getPathWithExtension());
        } catch (InvalidPathException e) {
            exportRunner.error.set(ResultExceptions.createValidationError("result.export.badPath", filePath.get()));
            return;
        }
        if (Files.exists(targetFile) && !confirmOverwrite(targetFile)) {
            return;
        }
        Exporter exporter = new Exporter(session.directory, createRequest());
        // A job exports parsed values, and obeys the conditions that are on screen.
        boolean isRepeatable = parsesValues.get() && !exportsFullResult.get();
        exportRunner.startTask(progress -> exporter.writeFile(targetFile, progress), summary -> {
            if (tableKind != null && isRepeatable) {
                session.analysis.recordExport(tableKind, targetFile.toString());
            }
            onSuccess.accept(targetFile, summary);
        });
    }

    /** Shows the directory of {@code file} in the system's file manager. */
    void openDirectory(Path file) {
        session.linkOpener.accept(
                file.toAbsolutePath().resolveSibling("").toUri().toString());
    }

    private boolean confirmOverwrite(Path targetFile) {
        return dialogs.showConfirmation(
                UiText.of("export.dialog.replace"),
                UiText.of("export.dialog.replace.text", targetFile.toString()),
                UiText.of("export.dialog.replace.yes"));
    }
}
