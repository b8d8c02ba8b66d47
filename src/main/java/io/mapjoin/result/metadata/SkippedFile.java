package io.mapjoin.result.metadata;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mapjoin.i18n.Message;
import io.mapjoin.spec.InputRole;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** A file in a directory or archive that is not read, and the reason. */
public record SkippedFile(
        @JsonProperty("file") String file,
        @JsonProperty("reason") Reason reason) {
    private static final Set<String> SYSTEM_FILES =
            Set.of("_success", "_logs", "_spark_metadata", "__macosx", "thumbs.db", "desktop.ini");

    /**
     * Matches the lower-case names that Hadoop, Flume, browsers and transfer clients use until a file is complete. The
     * suffix {@code .tmp} alone is not sufficient, because it is also an abbreviation of temperature.
     */
    private static final Pattern UNFINISHED_NAME_PATTERN = Pattern.compile("_temporary|_tmp\\..+|_distcp_(tmp|logs)_.+"
            + "|.*\\.(_copying_|inprogress|part|partial|filepart|crdownload|opdownload|download|aria2|!qb|!ut)"
            + "|.*\\.(csv|tsv|txt|dat|gz|bz2|zip|tar|xlsx|\\d{13})\\.tmp");

    /**
     * Matches the lowercase names of documentation files. BoM uses {@code _note.txt} and ECA&D {@code elements.txt};
     * the other names that are not English accompany the one data file of a DWD archive.
     */
    private static final Pattern DOCUMENTATION_PATTERN = Pattern.compile(
            "(read[_ ]?me|licen[cs]e|(stations)?metadaten_|protokoll_fehldaten).*|beschreibung_.*\\.(html|pdf)|.*_note\\.txt|elements\\.txt");

    /** Matches the station history of a DWD archive, which is a station list. */
    private static final Pattern STATION_HISTORY_PATTERN =
            Pattern.compile("(metadaten_geographie|stationsmetadaten)_.*\\.txt");

    /** The reason for skipping a file. */
    public enum Reason {
        HIDDEN,
        README,
        STATION_LIST,
        OBSERVATIONS,
        EARLIER_RESULT,
        JOB_FILE,
        EMPTY,
        UNFINISHED,
        DUPLICATE,
        LINK,
        EXPORT;

        public Message toMessage() {
            return Message.of("files.skipped." + name().toLowerCase(Locale.ROOT));
        }
    }

    /** Returns the reason for skipping a file or directory called {@code name}, or empty if the name gives none. */
    public static Optional<Reason> findReasonByName(String name, InputRole role) {
        String lowerCaseName = name.toLowerCase(Locale.ROOT);
        if (lowerCaseName.startsWith(".") || lowerCaseName.startsWith("~$") || SYSTEM_FILES.contains(lowerCaseName)) {
            return Optional.of(Reason.HIDDEN);
        }
        if (UNFINISHED_NAME_PATTERN.matcher(lowerCaseName).matches()) {
            return Optional.of(Reason.UNFINISHED);
        }
        boolean isStationList = role == InputRole.STATIONS
                && STATION_HISTORY_PATTERN.matcher(lowerCaseName).matches();
        if (!isStationList && DOCUMENTATION_PATTERN.matcher(lowerCaseName).matches()) {
            return Optional.of(Reason.README);
        }
        return lowerCaseName.endsWith(".mapjoin") ? Optional.of(Reason.JOB_FILE) : Optional.empty();
    }
}
