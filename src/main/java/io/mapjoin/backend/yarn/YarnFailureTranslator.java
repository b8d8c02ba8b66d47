package io.mapjoin.backend.yarn;

import io.mapjoin.error.MapJoinException;
import io.mapjoin.i18n.Message;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.slf4j.LoggerFactory;

/** Translates the diagnostics of a failed YARN application into an exception that states the cause and a remedy. */
final class YarnFailureTranslator {
    private static final int MAX_CAUSE_LENGTH = 400;
    private static final Pattern CAUSE_LINE_PATTERN = Pattern.compile(
            "^(Error: |Caused by: |Exception in thread |[\\w.]+(Exception|Error): )|is running.* beyond");

    private static final Pattern MEMORY_ERROR_PATTERN =
            Pattern.compile("OutOfMemoryError|Java heap space|memory limit|max container capability");

    private YarnFailureTranslator() {}

    static MapJoinException translate(ApplicationReport report, String failureDiagnostics) {
        String applicationId = report.getApplicationId().toString();
        LoggerFactory.getLogger(YarnFailureTranslator.class)
                .error(
                        "Application {} finished with status={}: {}",
                        applicationId,
                        report.getFinalApplicationStatus(),
                        report.getDiagnostics());
        if (report.getFinalApplicationStatus() == FinalApplicationStatus.KILLED) {
            return MapJoinException.failed(null, "yarn.killed", applicationId, extractCause(report.getDiagnostics()));
        }
        String diagnostics = failureDiagnostics + "\n" + report.getDiagnostics();
        return MapJoinException.failed(
                null,
                "yarn.jobFailed",
                applicationId,
                extractCause(diagnostics),
                selectRemedy(diagnostics, applicationId));
    }

    private static String extractCause(String diagnostics) {
        List<String> lines = diagnostics
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .toList();
        String line = lines.stream()
                .filter(CAUSE_LINE_PATTERN.asPredicate())
                .findFirst()
                .orElse(lines.isEmpty() ? "?" : lines.get(0));
        // For nested exceptions, only the simple class name and message of the innermost one are kept.
        String simplifiedLine = line.replaceFirst("^(Error: |Caused by: )", "")
                .replaceFirst("^([\\w.]+Exception: )*[\\w.]+\\.(?=\\w+(Exception|Error): )", "");
        return StringUtils.abbreviate(simplifiedLine.replaceFirst("\\.$", ""), MAX_CAUSE_LENGTH);
    }

    private static Message selectRemedy(String diagnostics, String applicationId) {
        if (diagnostics.contains("Could not find or load main class") || diagnostics.contains("NoClassDefFoundError")) {
            return Message.of("yarn.remedy.classPath");
        }
        return MEMORY_ERROR_PATTERN.matcher(diagnostics).find()
                ? Message.of("yarn.remedy.memory")
                : Message.of("yarn.remedy.logs", applicationId);
    }
}
