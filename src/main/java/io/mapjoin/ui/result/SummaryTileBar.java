package io.mapjoin.ui.result;

import io.mapjoin.engine.lookup.DuplicateKeyPolicy;
import io.mapjoin.result.metadata.Report;
import io.mapjoin.result.metadata.RowCounts;
import io.mapjoin.ui.controls.ControlFactory;
import io.mapjoin.ui.model.UiText;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/**
 * Tiles for the row counts (read = matched + unmatched + rejected) and the job's duration and throughput. Clicking a
 * tile calls {@code onTileSelected}.
 */
final class SummaryTileBar extends HBox {
    /** The tiles, from left to right. */
    enum Tile {
        READ,
        MATCHED,
        UNMATCHED,
        REJECTED,
        FILTERED,
        WRITTEN,
        TIME,
        SPEED
    }

    private final ObservableValue<Report> report;
    private final Consumer<Tile> onTileSelected;

    SummaryTileBar(ObservableValue<Report> report, Consumer<Tile> onTileSelected) {
        this.report = report;
        this.onTileSelected = onTileSelected;
        getStyleClass().add("tiles");
        addTile(
                Tile.READ,
                "explore.read",
                currentReport -> UiText.formatCount(currentReport.rowCounts().read()));
        addOperator("=");
        addPercentTile(Tile.MATCHED, "explore.matched", RowCounts::matched, "success");
        addOperator("+");
        addPercentTile(Tile.UNMATCHED, "explore.unmatched", RowCounts::unmatched, "warning");
        addOperator("+");
        addPercentTile(Tile.REJECTED, "explore.rejected", RowCounts::rejected, "danger");
        addOperator(" ");
        addTrailingTiles();
    }

    private void addTrailingTiles() {
        ObservableValue<List<String>> conditions = report.map(
                        currentReport -> currentReport.job().input().conditions())
                .orElse(List.of());
        Button filteredTile = addTile(
                Tile.FILTERED,
                "analysis.filtered",
                currentReport -> UiText.formatCount(currentReport.rowCounts().filtered()));
        ControlFactory.bindVisibility(filteredTile, conditions.map(texts -> !texts.isEmpty()));
        conditions.subscribe(texts -> filteredTile.setTooltip(
                texts.isEmpty()
                        ? null
                        : ControlFactory.createTooltip(UiText.of("analysis.filtered.text", String.join("\n", texts)))));
        Button writtenTile = addTile(
                Tile.WRITTEN,
                "analysis.written",
                currentReport -> UiText.formatCount(currentReport.rowCounts().written()));
        ControlFactory.bindVisibility(
                writtenTile, report.map(SummaryTileBar::canRepeatRows).orElse(false));
        Button timeTile = addTile(
                Tile.TIME,
                "explore.time",
                currentReport -> UiText.formatDuration(Duration.ofMillis(getDurationMillis(currentReport))));
        Button speedTile = addTile(
                Tile.SPEED,
                "explore.speed",
                currentReport ->
                        UiText.formatCount(currentReport.rowCounts().read() * 1000 / getDurationMillis(currentReport)));
        // The narrowest window has room for six tiles.
        ControlFactory.bindVisibility(
                timeTile,
                filteredTile
                        .visibleProperty()
                        .and(writtenTile.visibleProperty())
                        .not());
        ControlFactory.bindVisibility(
                speedTile,
                filteredTile.visibleProperty().or(writtenTile.visibleProperty()).not());
    }

    /** Returns whether the job writes a row once for each site or each duplicate of its station. */
    private static boolean canRepeatRows(Report report) {
        return report.lookup().siteCount() > 0 || report.job().input().duplicates() == DuplicateKeyPolicy.ALL;
    }

    private static long getDurationMillis(Report report) {
        return Math.max(1, report.timings().totalMillis());
    }

    private void addOperator(String operator) {
        Label label = ControlFactory.createLabel(operator, "operator");
        label.setMinWidth(Region.USE_PREF_SIZE);
        getChildren().add(label);
    }

    private void addPercentTile(
            Tile tile, String captionKey, ToLongFunction<RowCounts> countGetter, String styleClass) {
        Label percentLabel = ControlFactory.createLabel("", "chip", styleClass);
        ObservableValue<RowCounts> rowCounts = report.map(Report::rowCounts);
        percentLabel
                .textProperty()
                .bind(rowCounts.map(counts ->
                        UiText.formatPercent((double) countGetter.applyAsLong(counts) / Math.max(1, counts.read()))));
        ControlFactory.bindVisibility(
                percentLabel,
                rowCounts.map(counts -> countGetter.applyAsLong(counts) > 0).orElse(false));
        addTile(
                tile,
                captionKey,
                currentReport -> UiText.formatCount(countGetter.applyAsLong(currentReport.rowCounts())),
                percentLabel);
    }

    private Button addTile(Tile tile, String captionKey, Function<Report, String> formatter, Node... captionNodes) {
        String caption = UiText.of(captionKey);
        HBox captionRow = new HBox(ControlFactory.createLabel(caption, "stat-caption"));
        captionRow.getStyleClass().add("caption");
        captionRow.getChildren().addAll(captionNodes);
        String id = "tile-" + tile.name().toLowerCase(Locale.ROOT);
        Label valueLabel = ControlFactory.createLabel("", "stat-value");
        valueLabel.textProperty().bind(report.map(formatter));
        valueLabel.setId(id + "-value");
        Button button = ControlFactory.createButton("", () -> onTileSelected.accept(tile), "tile");
        button.setId(id);
        button.setGraphic(new VBox(captionRow, valueLabel));
        button.accessibleTextProperty().bind(valueLabel.textProperty().map(text -> caption + " " + text));
        button.setMaxWidth(Double.MAX_VALUE);
        setHgrow(button, Priority.ALWAYS);
        getChildren().add(button);
        return button;
    }
}
