package io.mapjoin.spec;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.SystemUtils;

/** Formats a job as the equivalent command line. */
public final class CommandLineFormatter {
    private CommandLineFormatter() {}

    /** The shell whose quoting rules apply. */
    public enum Shell {
        POSIX("[\\w@%+:,./-]+", "'", "'\\\\''"),
        /** PowerShell treats typographic single quotes like ASCII single quotes. */
        POWERSHELL("[\\w:./\\\\-]+", "['\u2018-\u201B]", "$0$0");

        private final String safeArgumentPattern;
        private final String quotePattern;
        private final String quoteReplacement;

        Shell(String safeArgumentPattern, String quotePattern, String quoteReplacement) {
            this.safeArgumentPattern = safeArgumentPattern;
            this.quotePattern = quotePattern;
            this.quoteReplacement = quoteReplacement;
        }

        public static Shell getPlatformDefault() {
            return SystemUtils.IS_OS_WINDOWS ? POWERSHELL : POSIX;
        }

        private String quoteArgument(String argument) {
            return argument.matches(safeArgumentPattern)
                    ? argument
                    : "'" + argument.replaceAll(quotePattern, quoteReplacement) + "'";
        }
    }

    /**
     * Returns the command line for {@code job}, quoted for {@code shell}. Paths are absolute, and credentials are
     * redacted.
     */
    public static String formatCommand(JobSpec job, Shell shell) {
        // Without an export, only the GUI uses a summary or a pivot, and the command line rejects them.
        JobSpec commandJob = job.analysis().hasExport()
                ? job
                : job.withAnalysis(job.analysis().withoutAggregation());
        return listArguments(commandJob.toPersistentSpec()).stream()
                .map(shell::quoteArgument)
                .collect(Collectors.joining(" ", "mapjoin ", ""));
    }

    private static List<String> listArguments(JobSpec job) {
        List<String> arguments = new ArrayList<>();
        for (JobOption.Scope scope : List.of(JobOption.Scope.JOIN_AND_PREVIEW, JobOption.Scope.JOIN)) {
            JobOptions.listOptions(scope).forEach(option -> arguments.addAll(formatOption(option, job)));
        }
        arguments.addAll(formatOption(JobOptions.PROPERTIES, job));
        arguments.addAll(job.input().weather());
        arguments.add(job.input().stations());
        arguments.add(job.outputDirectory());
        return arguments;
    }

    private static <T> List<String> formatOption(JobOption<T> option, JobSpec job) {
        T value = option.getValue(job);
        OptionType<T> type = option.type();
        if (value == null || value.equals(type.getDefaultValue())) {
            return List.of();
        }
        return type == OptionType.FLAG
                ? List.of(option.name())
                : type.formatParameters(value).stream()
                        .flatMap(parameter -> Stream.of(option.name(), parameter))
                        .toList();
    }
}
