package io.mapjoin.cli;

import static java.util.Objects.requireNonNull;

import io.mapjoin.backend.local.HeapEstimator;
import io.mapjoin.engine.filter.Variable;
import io.mapjoin.engine.format.text.Separator;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.hadoop.ClusterStorage;
import io.mapjoin.i18n.Message;
import io.mapjoin.input.MismatchDiagnosis;
import io.mapjoin.input.preview.InputPreview;
import io.mapjoin.input.preview.JoinPreview;
import io.mapjoin.input.preview.LookupPreview;
import io.mapjoin.input.preview.MatchEstimate;
import io.mapjoin.input.read.ReadContext;
import io.mapjoin.input.site.SiteAssignment;
import io.mapjoin.spec.JobOption;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.util.TempDirectory;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The {@code mapjoin preview} command. */
@Command(
        name = "preview",
        customSynopsis = "mapjoin preview [options] WEATHER... STATIONS",
        description = "Prints the detected formats, the match rate and the first joined rows.",
        sortOptions = false,
        mixinStandardHelpOptions = true,
        versionProvider = JoinCommand.VersionProvider.class)
final class PreviewCommand implements Runnable {
    private static final int MAX_DISPLAYED_SITE_MATCHES = 20;

    private static final int MAX_DISPLAYED_ROWS = 10;
    private static final int MAX_DISPLAYED_COLUMNS = 8;
    private static final int MAX_DISPLAYED_DUPLICATE_KEYS = 5;
    private static final int MAX_FIELD_WIDTH = 30;
    private static final int TYPE_WIDTH = "timestamp".length();
    private static final int UNIT_WIDTH = 6;

    private final Terminal terminal;

    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec commandSpec;

    @Parameters(
            paramLabel = "PATH",
            arity = "2..*",
            hideParamSyntax = true,
            description = "Weather files, directories or archives, and the station list.")
    private List<String> paths = new ArrayList<>();

    @Mixin
    CommandSpec inputOptions = JobOptionSpecs.createMixin(JobOption.Scope.JOIN_AND_PREVIEW);

    @Option(names = "--cluster", paramLabel = "NAME|DIRECTORY", description = "The cluster that stores hdfs:// files.")
    private @Nullable String cluster;

    @Mixin
    private HadoopOptions hadoopOptions = new HadoopOptions();

    PreviewCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        JobSpec job = JobOptionSpecs.createBuilder(
                        commandSpec,
                        paths.stream().map(hadoopOptions::resolveLocation).toList())
                .build();
        try (TempDirectory tempDirectory = new TempDirectory()) {
            ReadContext context = new ReadContext(
                    ClusterStorage.createStorageClient(hadoopOptions.resolveCluster(cluster)),
                    tempDirectory.getPath(),
                    true);
            JoinPreview preview =
                    JoinPreview.of(job.input(), job.joinType(), job.analysis().unitSystem(), context);
            printInputPreview("cli.preview.weather", preview.weather());
            printInputPreview("cli.preview.stations", preview.stations());
            printLookupSummary(preview);
            printMatchEstimate(preview.estimate());
            printLookup(preview.lookup());
            if (!job.input().conditions().isEmpty()) {
                terminal.printMessage(
                        "jobanalysis.preview.passed",
                        preview.conditions().passedRowCount(),
                        preview.conditions().sampledRowCount());
            }
            terminal.out().println();
            printVariables(preview.conditions().schema());
            terminal.out().println();
            printRows(preview);
        }
    }

    private void printInputPreview(String messageKey, InputPreview inputPreview) {
        terminal.printMessage(
                messageKey,
                inputPreview.layout().title(),
                inputPreview.fileCount(),
                FileUtils.byteCountToDisplaySize(inputPreview.storedBytes()),
                inputPreview.encoding());
        Separator separator = inputPreview.separator();
        if (separator != null) {
            String separatorName = separator.name().toLowerCase(Locale.ROOT).replace('_', '-');
            terminal.printMessage(
                    inputPreview.hasHeader() ? "cli.preview.header" : "cli.preview.noHeader",
                    separatorName,
                    inputPreview.headerLineCount() + 1);
        }
        terminal.printMessage(
                "cli.summary.columns",
                StringUtils.abbreviate(
                        String.join(
                                ", ",
                                inputPreview.columns().stream()
                                        .map(Column::name)
                                        .toList()),
                        400));
        terminal.printMessage(
                "cli.preview.key",
                requireNonNull(inputPreview.selection()).key().formatOptionValue(inputPreview.columns()));
        CliJobRunner.printSkippedFiles(inputPreview.skippedFiles(), terminal);
    }

    private void printLookupSummary(JoinPreview preview) {
        long requiredHeapBytes = HeapEstimator.estimateHeapBytes(preview.tableHeapBytes(), preview.stationCount(), 1);
        long maxHeapBytes = Runtime.getRuntime().maxMemory();
        terminal.printMessage(
                requiredHeapBytes <= maxHeapBytes ? "cli.preview.heapSufficient" : "cli.preview.heapInsufficient",
                preview.stationCount(),
                (requiredHeapBytes >> 20) + 1,
                maxHeapBytes >> 20);
        if (preview.malformedStationRowCount() > 0) {
            terminal.printMessage("cli.preview.malformedStations", preview.malformedStationRowCount());
        }
        if (preview.duplicateKeyCount() > 0) {
            terminal.printMessage("cli.preview.duplicateKeys", preview.duplicateKeyCount());
            preview.duplicateKeyRows().entrySet().stream()
                    .limit(MAX_DISPLAYED_DUPLICATE_KEYS)
                    .forEach(entry -> terminal.printMessage(
                            "cli.preview.duplicateKeyRows",
                            entry.getKey(),
                            entry.getValue().stream()
                                    .map(row -> Message.of("cli.preview.lookupRow", row.text(), row.line())
                                            .toString())
                                    .collect(Collectors.joining(", "))));
        }
    }

    private void printLookup(LookupPreview lookup) {
        lookup.summary()
                .describe(lookup.outsidePeriodCount())
                .forEach(message ->
                        terminal.printMessage(message.key(), message.arguments().toArray()));
        if (lookup.summary().siteCount() > 0) {
            terminal.printMessage("lookup.preview.sample");
        }
        for (SiteAssignment.Match match :
                lookup.siteMatches().stream().limit(MAX_DISPLAYED_SITE_MATCHES).toList()) {
            double metres = match.getElevationDifference();
            terminal.printMessage(
                    "lookup.preview.site",
                    match.site().name(),
                    match.stationId(),
                    match.stationPosition().name(),
                    match.kilometres(),
                    Double.isNaN(metres)
                            ? ""
                            : Message.of("lookup.preview.elevation", (metres > 0 ? "+" : "") + Math.round(metres)));
        }
    }

    private void printMatchEstimate(MatchEstimate estimate) {
        // The percentage is rounded down, so that 100% means that every row matched.
        terminal.printMessage(
                estimate.complete() ? "cli.preview.matchAll" : "cli.preview.matchSample",
                Math.floor(1000 * estimate.getMatchRatio()) / 10,
                estimate.getSampledRowCount());
        if (estimate.prefixOnly()) {
            terminal.printMessage("cli.preview.prefixOnly");
        }
        if (estimate.normalizedMatchCount() > 0) {
            terminal.printMessage("cli.summary.normalizedMatches", estimate.normalizedMatchCount());
        }
        if (estimate.rejectedCount() > 0) {
            terminal.printMessage("cli.preview.rejected", estimate.rejectedCount());
        }
        MismatchDiagnosis diagnosis = estimate.mismatchReason();
        if (diagnosis != null) {
            terminal.printMessage("cli.summary.unmatched", CliJobRunner.formatKeyCounts(estimate.topUnmatchedIds()));
            terminal.out().println("  " + diagnosis.message());
        }
    }

    /** Prints each name that a condition can refer to, with the type and the unit of its parsed values. */
    private void printVariables(Schema schema) {
        terminal.printMessage("jobanalysis.preview.variables");
        Map<Boolean, List<Column>> definitionsByIsElement = Variable.listAll(schema).stream()
                .collect(Collectors.partitioningBy(
                        variable -> variable.isElement,
                        Collectors.mapping(variable -> variable.definition, Collectors.toList())));
        List<Column> columns = requireNonNull(definitionsByIsElement.get(false));
        int nameWidth = Math.min(
                MAX_FIELD_WIDTH,
                columns.stream()
                        .mapToInt(column -> column.name().length())
                        .max()
                        .orElse(0));
        for (Column column : columns) {
            String line = String.join(
                    "  ",
                    "",
                    StringUtils.rightPad(column.name(), nameWidth),
                    StringUtils.rightPad(column.type().name().toLowerCase(Locale.ROOT), TYPE_WIDTH),
                    StringUtils.rightPad(column.unit(), UNIT_WIDTH),
                    column.description());
            terminal.out().println(line.stripTrailing());
        }
        String elements = requireNonNull(definitionsByIsElement.get(true)).stream()
                .map(element ->
                        element.unit().isEmpty() ? element.name() : element.name() + " (" + element.unit() + ")")
                .collect(Collectors.joining(", "));
        if (!elements.isEmpty()) {
            terminal.printMessage("jobanalysis.preview.elements", StringUtils.abbreviate(elements, 400));
        }
    }

    private void printRows(JoinPreview preview) {
        List<List<String>> rows = new ArrayList<>(
                List.of(preview.columns().stream().map(Column::name).toList()));
        preview.rows().stream().limit(MAX_DISPLAYED_ROWS).forEach(rows::add);
        int columnCount = Math.min(MAX_DISPLAYED_COLUMNS, preview.columns().size());
        int[] columnWidths = IntStream.range(0, columnCount)
                .map(columnIndex -> Math.min(
                        MAX_FIELD_WIDTH,
                        rows.stream()
                                .mapToInt(row -> row.get(columnIndex).length())
                                .max()
                                .orElse(0)))
                .toArray();
        for (List<String> row : rows) {
            String line = IntStream.range(0, columnCount)
                    .mapToObj(columnIndex -> StringUtils.rightPad(
                            StringUtils.abbreviate(row.get(columnIndex), MAX_FIELD_WIDTH), columnWidths[columnIndex]))
                    .collect(Collectors.joining("  "));
            terminal.out().println(columnCount < row.size() ? line + "  ..." : line.stripTrailing());
        }
    }
}
