package io.mapjoin.ui.join;

import static java.util.Objects.requireNonNull;

import io.mapjoin.engine.lookup.DuplicateKeyPolicy;
import io.mapjoin.engine.lookup.JoinType;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.UnitSystem;
import io.mapjoin.engine.storage.LocalStorage;
import io.mapjoin.engine.storage.StorageClient;
import io.mapjoin.error.ErrorCode;
import io.mapjoin.error.ErrorDetails;
import io.mapjoin.error.ErrorScope;
import io.mapjoin.error.KeySuggestion;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.input.preview.ConditionSample;
import io.mapjoin.input.preview.InputPreview;
import io.mapjoin.input.preview.JoinPreview;
import io.mapjoin.input.read.ReadContext;
import io.mapjoin.result.export.JobExport;
import io.mapjoin.spec.InputRole;
import io.mapjoin.spec.InputSpec;
import io.mapjoin.spec.JobOptions;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.spec.LookupSpec;
import io.mapjoin.ui.join.PreviewResult.InputPreviewResult;
import io.mapjoin.ui.join.PreviewResult.KeyAlternative;
import io.mapjoin.util.TempDirectory;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads the input files of a job for the Join page. All methods block. */
public final class PreviewService {
    /** The maximum number of dropped files that are searched for a station list. */
    private static final int MAX_CLASSIFIED_FILES = 32;

    private static final int MAX_ALTERNATIVE_ROWS = 4;

    private final Function<JobSpec, StorageClient> remoteStorageFactory;

    /** Creates the service. {@code remoteStorageFactory} is called only for a job that uses remote files. */
    public PreviewService(Function<JobSpec, StorageClient> remoteStorageFactory) {
        this.remoteStorageFactory = remoteStorageFactory;
    }

    /** Returns the storage client for {@code job}. Hadoop classes are not loaded if all files are local. */
    StorageClient createStorageClient(JobSpec job) {
        return job.usesRemoteFiles() ? remoteStorageFactory.apply(job) : new LocalStorage();
    }

    /** Reads the input files of {@code job}. Either input may be empty. */
    PreviewResult loadPreview(JobSpec job) {
        InputSpec input = job.input();
        try (TempDirectory tempDirectory = new TempDirectory()) {
            ReadContext context = new ReadContext(createStorageClient(job), tempDirectory.getPath(), true);
            MapJoinException error = null;
            if (!input.weather().isEmpty() && !input.stations().isEmpty()) {
                try {
                    return previewJoin(job, context);
                } catch (MapJoinException e) {
                    error = e;
                }
            }
            InputPreviewResult weather = previewInput(InputRole.WEATHER, input, context);
            InputPreviewResult stations = previewInput(InputRole.STATIONS, input, context);
            MapJoinException joinError = weather.error() == null && stations.error() == null ? error : null;
            List<KeyAlternative> alternatives =
                    joinError != null && joinError.getDetails() instanceof ErrorDetails.KeyAlternatives details
                            ? previewAlternatives(job, details.suggestions(), context)
                            : List.of();
            return new PreviewResult(weather, stations, null, joinError, null, alternatives);
        }
    }

    /**
     * Previews the join. After an error, it is previewed with fewer optional settings, so that the user can still see
     * the columns and correct these settings.
     */
    private static PreviewResult previewJoin(JobSpec job, ReadContext context) {
        JoinPreview preview;
        try {
            preview = JoinPreview.of(job.input(), job.joinType(), job.analysis().unitSystem(), context);
        } catch (MapJoinException e) {
            JobSpec reducedJob = removeOptionalSetting(job, e);
            if (reducedJob.equals(job) || e.getCode() != ErrorCode.INVALID_INPUT) {
                throw e;
            }
            return PreviewResult.of(
                    requireNonNull(previewJoin(reducedJob, context).joinPreview()), e);
        }
        try {
            // ExportFileModel validates the export file, which can change without a new preview.
            JobExport.validateAnalysis(job.with(JobOptions.EXPORT, null).analysis(), preview.columns());
            return PreviewResult.of(preview, null);
        } catch (MapJoinException e) {
            return PreviewResult.of(preview, e);
        }
    }

    /**
     * Removes the setting of {@code job} on which no other depends. Returns {@code job} if none can explain
     * {@code error}.
     */
    private static JobSpec removeOptionalSetting(JobSpec job, MapJoinException error) {
        LookupSpec lookup = job.input().lookup();
        boolean mayConcernPeriods = error.getScope() == ErrorScope.STATIONS
                || !lookup.periodColumns().isEmpty();
        return Stream.of(
                        job.with(JobOptions.CONDITIONS, null),
                        job.with(JobOptions.COLUMN_UNITS, null),
                        SitesModel.withoutSites(job),
                        lookup.tables().isEmpty() && lookup.tableKeys().isEmpty()
                                ? job
                                : job.with(JobOptions.LOOKUPS, null)
                                        .with(JobOptions.LOOKUP_KEYS, null)
                                        .with(JobOptions.COLUMNS.stations(), null),
                        mayConcernPeriods ? job.with(JobOptions.STATION_PERIOD, List.of(LookupSpec.NO_PERIODS)) : job)
                .filter(reducedJob -> !reducedJob.equals(job))
                .findFirst()
                .orElse(job);
    }

    /** Returns the column names of each further table of {@code job}, or no names for a table that cannot be read. */
    Map<String, List<String>> loadTableColumnNames(JobSpec job) {
        return callWithContext(
                job,
                context -> job.input().lookup().tables().stream()
                        .distinct()
                        .collect(Collectors.toMap(
                                location -> location,
                                location -> Stream.ofNullable(previewInput(
                                                        InputRole.STATIONS, InputSpec.of(List.of(), location), context)
                                                .preview())
                                        .flatMap(preview -> preview.columns().stream())
                                        .map(Column::name)
                                        .toList())));
    }

    private <T> T callWithContext(JobSpec job, Function<ReadContext, T> reader) {
        try (TempDirectory tempDirectory = new TempDirectory()) {
            return reader.apply(new ReadContext(createStorageClient(job), tempDirectory.getPath(), true));
        }
    }

    ConditionSample loadConditionSample(JobSpec job) {
        return callWithContext(
                job, context -> ConditionSample.of(job.input(), job.analysis().unitSystem(), context));
    }

    /**
     * Compares the files of {@code job} with those that they replaced. An unreadable input has no entry in the result.
     */
    Map<InputRole, ReplacedInput.Comparison> compareLayouts(JobSpec job, Map<InputRole, ReplacedInput> replacedInputs) {
        return callWithContext(job, context -> {
            Map<InputRole, ReplacedInput.Comparison> comparisons = new EnumMap<>(InputRole.class);
            replacedInputs.forEach((role, replacedInput) -> replacedInput
                    .compareWith(
                            job.input().getOptions(role),
                            options -> previewInput(
                                            role,
                                            job.toBuilder()
                                                    .setReadOptions(role, options)
                                                    .build()
                                                    .input(),
                                            context)
                                    .preview())
                    .ifPresent(comparison -> comparisons.put(role, comparison)));
            return comparisons;
        });
    }

    /** Returns the station list among the local {@code files}, if exactly one file is detected as a station list. */
    Optional<String> findStationList(List<String> files) {
        if (files.size() > MAX_CLASSIFIED_FILES) {
            return Optional.empty();
        }
        try (TempDirectory tempDirectory = new TempDirectory()) {
            ReadContext context = new ReadContext(new LocalStorage(), tempDirectory.getPath(), true);
            List<String> stationLists = files.stream()
                    .filter(file -> {
                        InputPreview inputPreview = previewInput(
                                        InputRole.WEATHER, InputSpec.of(List.of(file), ""), context)
                                .preview();
                        return inputPreview != null && inputPreview.likelySwapped();
                    })
                    .toList();
            return stationLists.size() == 1 ? Optional.of(stationLists.get(0)) : Optional.empty();
        }
    }

    private static InputPreviewResult previewInput(InputRole role, InputSpec input, ReadContext context) {
        List<String> files = input.getFiles(role);
        if (files.isEmpty() || files.get(0).isEmpty()) {
            return InputPreviewResult.EMPTY;
        }
        try {
            return new InputPreviewResult(InputPreview.of(role, files, input.getOptions(role), context), null);
        } catch (MapJoinException e) {
            return new InputPreviewResult(null, e);
        }
    }

    /**
     * Joins the same weather rows on each suggested key, preferring rows for which the keys give different stations.
     */
    private static List<KeyAlternative> previewAlternatives(
            JobSpec job, List<KeySuggestion> suggestions, ReadContext context) {
        List<KeyAlternative> alternatives = suggestions.stream()
                .map(suggestion -> joinOnKey(job, suggestion, context))
                .toList();
        Comparator<Integer> differingRowsFirst =
                Comparator.comparing(rowIndex -> hasEqualStations(alternatives, rowIndex));
        return alternatives.stream()
                .map(alternative -> new KeyAlternative(
                        alternative.suggestion(),
                        alternative.columns(),
                        alternative.stationColumnCount(),
                        IntStream.range(0, alternative.rows().size())
                                .boxed()
                                .sorted(differingRowsFirst)
                                .limit(MAX_ALTERNATIVE_ROWS)
                                .map(alternative.rows()::get)
                                .toList()))
                .toList();
    }

    private static boolean hasEqualStations(List<KeyAlternative> alternatives, int rowIndex) {
        return alternatives.stream()
                        .filter(alternative -> rowIndex < alternative.rows().size())
                        .map(alternative ->
                                alternative.rows().get(rowIndex).subList(1, 1 + alternative.stationColumnCount()))
                        .distinct()
                        .count()
                == 1;
    }

    private static KeyAlternative joinOnKey(JobSpec job, KeySuggestion suggestion, ReadContext context) {
        // A left join with the policy FIRST has one row per weather row, so equal row indexes are comparable.
        InputSpec input = SitesModel.withoutSites(job).toBuilder()
                .set(JobOptions.KEY.weather(), suggestion.weatherKey())
                .set(JobOptions.KEY.stations(), suggestion.stationKey())
                .set(JobOptions.DUPLICATES, DuplicateKeyPolicy.FIRST)
                .set(JobOptions.CONDITIONS, null)
                .build()
                .input();
        try {
            JoinPreview preview = JoinPreview.of(input, JoinType.LEFT, UnitSystem.ORIGINAL, context);
            int stationColumnCount = requireNonNull(preview.stations().selection())
                    .valueColumns()
                    .size();
            return new KeyAlternative(suggestion, preview.columns(), stationColumnCount, preview.rows());
        } catch (MapJoinException e) {
            // The key remains selectable, and the preview reports this error once it is selected.
            return new KeyAlternative(suggestion, List.of(), 0, List.of());
        }
    }
}
