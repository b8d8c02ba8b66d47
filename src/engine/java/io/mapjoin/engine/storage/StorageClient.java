package io.mapjoin.engine.storage;

import java.io.IOException;
import java.util.List;

/** Accesses input files. A location is a local path or an unescaped file system URL such as {@code hdfs://host/a b}. */
public interface StorageClient extends InputStreamFactory {
    /**
     * Returns the metadata of {@code location}, following symbolic links. Throws {@link FileNotFoundException} or
     * {@link NoSuchFileException} if it does not exist.
     */
    FileEntry getFileEntry(String location) throws IOException;

    /** Returns the entries of {@code directory} in unspecified order. */
    List<FileEntry> listDirectory(String directory) throws IOException;

    /**
     * Returns the current metadata of {@code entry}. Its symbolic links are already resolved, so this can be faster
     * than {@link #getFileEntry}.
     */
    default FileEntry refreshFileEntry(FileEntry entry) throws IOException {
        return getFileEntry(entry.location);
    }

    /** Returns the hosts that store the block at {@code offset}, as a locality hint for task scheduling. */
    default String[] getBlockHosts(String location, long offset) throws IOException {
        return new String[0];
    }

    static boolean isRemote(String location) {
        // A single letter before the colon is a Windows drive letter.
        int colonIndex = location.indexOf(":/");
        return colonIndex > 1 && location.indexOf('/') > colonIndex && Character.isLetter(location.charAt(0));
    }
}
