package io.mapjoin.result.metadata;

import java.util.Set;

/** The names of the entries in a result directory. */
public final class ResultFileNames {
    public static final String REPORT = "_report.json";
    /** A table with a header and one row per station: id, name, latitude, longitude, elevation and row count. */
    public static final String STATIONS = "_stations.tsv";
    /**
     * A table with a header whose rows contain a part file name, a 0-based row index in the whole result, and that
     * row's byte offset in the part file. For a Parquet part, it is the offset of a row group.
     */
    public static final String INDEX = "_index";

    /**
     * A table like {@link #STATIONS} with one row per validity period, whose first and last day follow the id. It is
     * absent if the join used no dates.
     */
    public static final String PERIODS = "_periods.tsv";

    public static final String REJECTED_DIRECTORY = "_rejected";
    /**
     * A table with the file, line number, reason and text of each rejected row. It is absent if no row was rejected.
     */
    public static final String REJECTED_ROWS = REJECTED_DIRECTORY + "/rows.tsv";

    public static final String LOG = "_log.txt";
    public static final String SUCCESS = "_SUCCESS";

    private ResultFileNames() {}

    public static boolean isPartFile(String name) {
        return name.matches("part-[mr]-\\d{5}(\\.parquet)?");
    }

    public static boolean isResultEntry(String name) {
        return isPartFile(name)
                || Set.of(REPORT, STATIONS, PERIODS, INDEX, REJECTED_DIRECTORY, LOG, SUCCESS)
                        .contains(name);
    }
}
