package io.mapjoin.spec;

import io.mapjoin.engine.storage.StorageClient;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Removes a job's confidential values from messages and logs, in which Hadoop may quote any property value. */
public final class TextRedactor {
    /** A shorter value, such as {@code 1}, cannot be distinguished from the other numbers and words of a log. */
    private static final int MIN_VALUE_LENGTH = 4;

    private TextRedactor() {}

    /** Redacts {@code text} for a log or a history entry: only values of allow-listed properties remain. */
    public static String redactForStorage(String text, JobSpec job) {
        List<String> values = findCredentials(job);
        JobProperties.findDisallowedNames(job.properties()).stream()
                .map(name -> job.properties().getOrDefault(name, "").strip())
                .filter(value -> value.length() >= MIN_VALUE_LENGTH && !CredentialDetector.isBlankOrBoolean(value))
                .forEach(values::add);
        return replaceValues(text, values);
    }

    /** Redacts {@code text} for display. Values other than credentials remain, because they may explain an error. */
    public static String redactForDisplay(String text, JobSpec job) {
        return replaceValues(text, findCredentials(job));
    }

    /** Returns the property's {@code value} with each credential redacted unless it matches {@code exemption}. */
    public static String redactProperty(String name, String value, Pattern exemption) {
        return replaceValues(
                value,
                CredentialDetector.findCredentials(name, value).stream()
                        .filter(exemption.asPredicate().negate())
                        .toList());
    }

    /** Redacts the credentials in the user information and the query of {@code location}. */
    public static String redactLocation(String location) {
        return replaceValues(location, findLocationCredentials(location));
    }

    static List<String> findLocationCredentials(String location) {
        return StorageClient.isRemote(location) ? CredentialDetector.findUrlCredentials(location) : List.of();
    }

    private static List<String> findCredentials(JobSpec job) {
        List<String> credentials = new ArrayList<>();
        job.properties().forEach((name, value) -> credentials.addAll(CredentialDetector.findCredentials(name, value)));
        job.listLocations().forEach(location -> credentials.addAll(findLocationCredentials(location)));
        return credentials;
    }

    /** Replaces {@code values}, longest first. A short value is kept where it is only part of a longer word. */
    private static String replaceValues(String text, List<String> values) {
        String alternatives = values.stream()
                .filter(text::contains)
                .sorted(Comparator.comparingInt(String::length).reversed())
                .map(value -> value.length() < 2 * MIN_VALUE_LENGTH
                        ? "(?<!\\p{Alnum})" + Pattern.quote(value) + "(?!\\p{Alnum})"
                        : Pattern.quote(value))
                .collect(Collectors.joining("|"));
        return alternatives.isEmpty() ? text : text.replaceAll(alternatives, JobProperties.REDACTED_VALUE);
    }
}
