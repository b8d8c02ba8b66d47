package io.mapjoin.error;

/** The part of the job that an error refers to. The GUI displays the error next to the corresponding field. */
public enum ErrorScope {
    WEATHER,
    STATIONS,
    OUTPUT,
    JOB
}
