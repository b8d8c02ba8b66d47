package io.mapjoin.ui.result.export;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.result.ExportedFileReader;
import io.mapjoin.result.export.ExportFormat;
import io.mapjoin.result.query.QueryFilter.MatchFilter;
import io.mapjoin.ui.model.FakeDialogService;
import io.mapjoin.ui.result.session.AnalysisModel.TableKind;
import io.mapjoin.ui.result.table.AbstractResultModelTest;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class ExportModelTest extends AbstractResultModelTest {
    private ExportModel createModel() {

        return new ExportModel(dialogs, session, tableModel.createExportRequest(), "", TableKind.ROWS);
    }

    @Test
    void keepsFormatAndExtensionConsistent() {
        ExportModel model = createModel();
        model.filePath.set("rows.xlsx");
        assertThat(model.format.get()).isEqualTo(ExportFormat.XLSX);
        model.format.set(ExportFormat.TSV);
        assertThat(model.filePath.get()).isEqualTo("rows.tsv");
    }

    @Test
    void onlyExportThatAJobCanRepeatBecomesTheJobsExport() {
        Path directory = Path.of(writeFile("unrelated.txt", "")).getParent();
        ExportModel model = createModel();
        model.parsesValues.set(false);
        model.filePath.set(directory.resolve("raw.csv").toString());
        model.startExport((file, summary) -> {});
        executor.runUntilIdle();
        assertThat(ExportedFileReader.readRows(directory.resolve("raw.csv")))
                .contains("011990-99999|Sihccajavri|195005151800|-11");
        assertThat(session.analysis.toJob().analysis().exportFile()).isEmpty();

        model.parsesValues.set(true);
        model.filePath.set(directory.resolve("parsed.csv").toString());
        model.startExport((file, summary) -> {});
        executor.runUntilIdle();
        assertThat(session.analysis.toJob().analysis().exportFile())
                .isEqualTo(directory.resolve("parsed.csv").toString());
    }

    @Test
    void derivedTableOffersNeitherRawValuesNorGeoJsonWithoutCoordinates() {
        ExportModel model = new ExportModel(dialogs, session, tableModel.createExportRequest(), "-summary", null);

        assertThat(model.filePath.get()).endsWith("joined-summary.csv");
        assertThat(model.offersRawValues()).isFalse();
        assertThat(model.contentError.get()).isEmpty();
        model.format.set(ExportFormat.GEOJSON);
        assertThat(model.contentError.get().orElseThrow()).hasMessageContaining("latitude and a longitude column");
    }

    @Test
    void replacesFileWithFilteredViewOnlyAfterConfirmation() {
        Path file = Path.of(writeFile("rows.csv", "previous"));
        tableModel.matchFilter.set(MatchFilter.UNMATCHED);
        tableModel.visibleColumnIndexes.set(List.of(0));
        executor.runUntilIdle();
        ExportModel model = createModel();
        model.filePath.set(file.toString());
        dialogs.answerIndex = FakeDialogService.CANCEL;
        model.startExport((exportedFile, summary) -> {});
        executor.runUntilIdle();
        assertThat(file).hasContent("previous");
        dialogs.answerIndex = 0;
        model.startExport((exportedFile, summary) -> {});
        executor.runUntilIdle();
        assertThat(ExportedFileReader.readRows(file)).containsExactly("id", "099999-00001");
    }
}
