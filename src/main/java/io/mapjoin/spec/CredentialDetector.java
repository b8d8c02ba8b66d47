package io.mapjoin.spec;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * Finds passwords, keys and tokens in property values and URLs. The detection is heuristic, so reports, history entries
 * and logs also apply the allow-list of {@link JobProperties}.
 */
final class CredentialDetector {
    private static final Pattern WORD_BOUNDARY_PATTERN = Pattern.compile("[^A-Za-z]+|(?<=[a-z])(?=[A-Z])");

    /** Matches part of a name that is normalized to lower-case words separated by single spaces. */
    private static final Pattern CREDENTIAL_NAME_PATTERN = Pattern.compile(
            "password|passwd|passphrase|passcode|secret|credential|(?:key|token|pwd|pass)s?\\b"
                    + "|\\b(?:pw|psk|pin|pat|sas|sig|signature|bearer|cookie|jwt|creds?)\\b|\\b(?:auth|authorization)$");

    /** Matches the last word of a name whose value only locates or configures a credential. */
    private static final Pattern METADATA_NAME_PATTERN = Pattern.compile(
            "\\b(?:provider|path|file|dir|store|tab|class|impl|type|algorithm|length|bits|interval|lifetime|ms|exclude|endpoint)$");

    /**
     * Matches the name in {@code NAME=}, {@code -DNAME=}, {@code "NAME":} and {@code --NAME VALUE}. A colon before a
     * port number follows a host name.
     */
    private static final Pattern ASSIGNMENT_PATTERN = Pattern.compile(
            "(?<![\\w.-])(?:(?:-D)?([\\w.-]++)[\"']?\\s*+(?:=|:(?!/|\\d{1,5}\\b))|(-[\\w.-]++)\\s(?!\\s*+-))\\s*+");

    private static final Pattern ASSIGNED_VALUE_PATTERN =
            Pattern.compile("\"([^\"]{1,4096})\"|'([^']{1,4096})'|(?:(?:Bearer|Basic) )?([^\\s,;&]{1,4096})");

    /** Matches a URL's password, or the token that replaces the user name in an HTTP URL. */
    private static final Pattern USER_INFO_PATTERN =
            Pattern.compile("://[^\\s/@:\\[]*+:(?!\\d+[/,;?&])(\\S{1,4096})@|(?i:https?)://([^\\s/@:]++)@");

    /** Matches credentials that are recognizable without a name: Oracle logins, HTTP tokens, JWTs and PEM keys. */
    private static final Pattern SELF_DESCRIBING_PATTERN =
            Pattern.compile("jdbc:oracle:[\\w:]++/([^\\s@]++)@|\\b(?:Bearer|Basic) ([\\w.~+/=-]{12,})"
                    + "|\\b(eyJ[\\w-]++\\.[\\w-]++\\.[\\w-]*+)|PRIVATE KEY-----([^-]++)");

    private CredentialDetector() {}

    /** Returns the substrings of the property's {@code value} that are credentials, or an empty list. */
    static List<String> findCredentials(String name, String value) {
        List<String> credentials = new ArrayList<>();
        if (isCredential(name, value)) {
            credentials.add(value.strip());
        }
        credentials.addAll(findMatchedGroups(USER_INFO_PATTERN, value));
        credentials.addAll(findMatchedGroups(SELF_DESCRIBING_PATTERN, value));
        credentials.addAll(findAssignedCredentials(value));
        return credentials;
    }

    /** Returns the credentials in the user information and the query of {@code url}. Its path is not examined. */
    static List<String> findUrlCredentials(String url) {
        List<String> credentials = new ArrayList<>(findMatchedGroups(USER_INFO_PATTERN, url));
        credentials.addAll(findAssignedCredentials(StringUtils.substringAfter(url, "?")));
        return credentials;
    }

    /** Examines environment lists, JVM options, URL queries, connection strings and JSON. */
    private static List<String> findAssignedCredentials(String text) {
        List<String> credentials = new ArrayList<>();
        Matcher assignment = ASSIGNMENT_PATTERN.matcher(text);
        Matcher value = ASSIGNED_VALUE_PATTERN.matcher(text);
        while (assignment.find()) {
            if (value.region(assignment.end(), text.length()).lookingAt()
                    && isCredential(getMatchedGroup(assignment), getMatchedGroup(value))) {
                credentials.add(getMatchedGroup(value));
            }
        }
        return credentials;
    }

    private static boolean isCredential(String name, String value) {
        String words = String.join(" ", WORD_BOUNDARY_PATTERN.split(name)).toLowerCase(Locale.ROOT);
        return CREDENTIAL_NAME_PATTERN.matcher(words).find()
                && !METADATA_NAME_PATTERN.matcher(words).find()
                && !isBlankOrBoolean(value);
    }

    static boolean isBlankOrBoolean(String value) {
        return value.strip().matches("(?i)|true|false");
    }

    private static List<String> findMatchedGroups(Pattern pattern, String text) {
        return pattern.matcher(text)
                .results()
                .map(CredentialDetector::getMatchedGroup)
                .toList();
    }

    /** Returns the group of the alternative that matched. Each alternative of a pattern has exactly one group. */
    private static String getMatchedGroup(MatchResult match) {
        int groupIndex = 1;
        while (match.group(groupIndex) == null) {
            groupIndex++;
        }
        return match.group(groupIndex);
    }
}
