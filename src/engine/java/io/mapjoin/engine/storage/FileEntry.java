package io.mapjoin.engine.storage;

/** The metadata of a file or directory at the time it was listed. */
public final class FileEntry {
    /** The absolute path with symbolic links resolved, so that all paths to one file have the same location. */
    public final String location;
    /** The last component of the path before symbolic links were resolved. */
    public final String name;

    public final Kind kind;
    public final long length;
    public final long modifiedMillis;

    /** The file type. {@code OTHER} is a pipe, a device or a dangling symbolic link. */
    public enum Kind {
        FILE,
        DIRECTORY,
        OTHER
    }

    public FileEntry(String location, String name, Kind kind, long length, long modifiedMillis) {
        this.location = location;
        this.name = name;
        this.kind = kind;
        this.length = length;
        this.modifiedMillis = modifiedMillis;
    }
}
