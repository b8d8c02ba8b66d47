package io.mapjoin.engine.mapreduce;

/** The file format of a result's part files. */
public enum PartFormat {
    /** Values as they are in the input files. */
    TSV(""),
    /** Parsed values. */
    PARQUET(".parquet");

    public final String fileExtension;

    PartFormat(String fileExtension) {
        this.fileExtension = fileExtension;
    }
}
