package io.mapjoin.ui.result.table;

import io.mapjoin.result.ResultDirectory;
import io.mapjoin.result.ResultFixtures;
import io.mapjoin.result.query.ResultQueryService;
import io.mapjoin.ui.model.AbstractModelTest;
import io.mapjoin.ui.result.session.ResultSessionModel;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** The base class of view model tests that query a real result, which is joined once per class. */
public abstract class AbstractResultModelTest extends AbstractModelTest {
    private static Path resultDirectory;

    protected ResultSessionModel session;
    protected TableModel tableModel;

    @BeforeAll
    static void createResult(@TempDir Path directory) {
        resultDirectory = ResultFixtures.runJoin(directory, ResultFixtures.WEATHER, ResultFixtures.STATIONS);
    }

    @BeforeEach
    void openSession() {
        ResultDirectory directory = ResultFixtures.openResult(resultDirectory);
        session = new ResultSessionModel(executor, dialogs, uri -> {}, directory, new ResultQueryService(directory));
        tableModel = new TableModel(
                session,
                RowViewportModel.PrefetchedRows.of(
                        directory.getRowSource(), directory.getSchema().getColumnCount()));
    }

    @AfterEach
    void closeSession() {
        session.close();
        executor.runUntilIdle();
    }
}
