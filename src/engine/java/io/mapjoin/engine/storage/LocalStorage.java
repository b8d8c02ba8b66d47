package io.mapjoin.engine.storage;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Accesses the local file system without loading Hadoop classes. */
public final class LocalStorage implements StorageClient {
    @Override
    public FileEntry getFileEntry(String location) throws IOException {
        Path path = Paths.get(location);
        BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
        return createFileEntry(path, attributes.isOther() ? path : path.toRealPath(), attributes);
    }

    @Override
    public FileEntry refreshFileEntry(FileEntry entry) throws IOException {
        Path path = Paths.get(entry.location);
        return createFileEntry(path, path, Files.readAttributes(path, BasicFileAttributes.class));
    }

    @Override
    public List<FileEntry> listDirectory(String directory) throws IOException {
        List<FileEntry> entries = new ArrayList<>();
        try (DirectoryStream<Path> children =
                Files.newDirectoryStream(Paths.get(directory).toRealPath())) {
            for (Path child : children) {
                BasicFileAttributes linkAttributes =
                        Files.readAttributes(child, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
                entries.add(
                        linkAttributes.isSymbolicLink() && Files.exists(child)
                                ? getFileEntry(child.toString())
                                : createFileEntry(child, child, linkAttributes));
            }
        }
        return entries;
    }

    @Override
    public InputStream openStream(String location, long offset) throws IOException {
        return Channels.newInputStream(FileChannel.open(Paths.get(location)).position(offset));
    }

    private static FileEntry createFileEntry(Path originalPath, Path realPath, BasicFileAttributes attributes) {
        FileEntry.Kind kind = attributes.isDirectory()
                ? FileEntry.Kind.DIRECTORY
                : attributes.isRegularFile() ? FileEntry.Kind.FILE : FileEntry.Kind.OTHER;
        String name = Objects.toString(originalPath.getFileName(), "");
        return new FileEntry(
                realPath.toString(),
                name,
                kind,
                attributes.size(),
                attributes.lastModifiedTime().toMillis());
    }
}
