package io.mapjoin.input.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mapjoin.engine.storage.FileRegion;
import io.mapjoin.engine.storage.StorageClient;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.input.read.FilePrefix;
import io.mapjoin.input.read.ReadContext;
import io.mapjoin.result.metadata.SkippedFile;
import io.mapjoin.spec.InputRole;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.archivers.tar.TarFile;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.lang3.StringUtils;

/**
 * Extracts an archive or a workbook into one temporary file, in which each entry or sheet is a byte range. An
 * uncompressed local tar file is read in place. Entry names are only displayed and never used as paths.
 */
public final class ArchiveExtractor {
    /** The number of extracted bytes at which a preview stops. */
    private static final long MAX_PREVIEW_BYTES = 8 << 20;

    private static final byte[] ZIP_MAGIC = {'P', 'K', 3, 4};

    private static final int MAX_ENTRY_COUNT = 1_000_000;
    private static final long MAX_EXTRACTED_GIGABYTES = 200;

    private final FileRegion archive;
    private final InputRole role;
    private final boolean previewMode;
    private final SpoolFile spoolFile;
    private final byte[] buffer = new byte[1 << 16];
    private final List<FileRegion> regions = new ArrayList<>();
    private final List<SkippedFile> skippedFiles = new ArrayList<>();
    private final Set<String> entryNames = new HashSet<>();

    /** The entries of an archive in name order, or the sheets of a workbook in sheet order. */
    public record ExtractionResult(List<FileRegion> regions, List<SkippedFile> skippedFiles, boolean truncated) {}

    private ArchiveExtractor(FileRegion archive, InputRole role, boolean previewMode, SpoolFile spoolFile) {
        this.archive = archive;
        this.previewMode = previewMode;
        this.spoolFile = spoolFile;
        this.role = role;
    }

    public static boolean isArchive(FilePrefix prefix) {
        return isZip(prefix) || TarArchiveInputStream.matches(prefix.getBytes(), prefix.getBytes().length);
    }

    private static boolean isZip(FilePrefix prefix) {
        return prefix.startsWith(ZIP_MAGIC, ZIP_MAGIC.length);
    }

    public static ExtractionResult extractArchive(FilePrefix prefix, InputRole role, ReadContext context)
            throws IOException {
        try (SpoolFile spoolFile = new SpoolFile(context.tempDirectory())) {
            ArchiveExtractor extractor =
                    new ArchiveExtractor(prefix.getRegion(), role, context.isPreviewModeFor(role), spoolFile);
            boolean truncated = isZip(prefix) ? extractor.extractZip(context) : extractor.extractTar(context.storage());
            return new ExtractionResult(extractor.regions, extractor.skippedFiles, truncated);
        }
    }

    private boolean extractTar(StorageClient storage) throws IOException {
        boolean listedInPlace = isLocalFile() && listEntriesInPlace();
        if (!listedInPlace) {
            try (TarArchiveInputStream tar =
                    new StrictTarInputStream(new BufferedInputStream(archive.openTextStream(storage), 1 << 16))) {
                for (TarArchiveEntry entry = tar.getNextEntry();
                        entry != null && !isPreviewLimitReached();
                        entry = tar.getNextEntry()) {
                    if (acceptEntry(entry)) {
                        // A tar stream has no directory, so each entry is checked when its header arrives.
                        validateExtractedSize((double) spoolFile.getLength() + entry.getRealSize());
                        validateFreeSpace(entry.getRealSize());
                        addEntry(entry.getName(), out -> copyEntry(tar, out, Long.MAX_VALUE));
                    }
                }
            }
        }
        regions.sort(Comparator.comparing(region -> region.name));
        return isPreviewLimitReached();
    }

    /**
     * Adds the entries as regions of the tar file. Returns false if an entry is sparse, because its stored bytes differ
     * from its content, or if the file is truncated or continues after its end marker.
     */
    private boolean listEntriesInPlace() throws IOException {
        try (TarFile tar = new TarFile(Path.of(archive.location), UTF_8.name())) {
            List<TarArchiveEntry> entries = tar.getEntries();
            if (entries.stream().anyMatch(TarArchiveEntry::isSparse) || !endsWithMarker(entries)) {
                return false;
            }
            for (TarArchiveEntry entry : entries) {
                if (acceptEntry(entry)) {
                    regions.add(new FileRegion(
                            formatDisplayName(entry.getName()),
                            archive.location,
                            entry.getDataOffset(),
                            entry.getSize()));
                }
            }
            return true;
        }
    }

    /** Returns whether the last of {@code entries} is followed by an end marker and nothing but zero bytes. */
    private boolean endsWithMarker(List<TarArchiveEntry> entries) throws IOException {
        if (entries.isEmpty()) {
            return false;
        }
        TarArchiveEntry lastEntry = entries.get(entries.size() - 1);
        long dataEnd = lastEntry.getDataOffset() + lastEntry.getSize();
        long markerOffset = dataEnd + Math.floorMod(-dataEnd, TarConstants.DEFAULT_RCDSIZE);
        try (FileChannel channel = FileChannel.open(Path.of(archive.location))) {
            InputStream tail = new BufferedInputStream(Channels.newInputStream(channel.position(markerOffset)));
            int value = tail.read();
            while (value == 0) {
                value = tail.read();
            }
            return value < 0 && archive.length - markerOffset >= TarConstants.DEFAULT_RCDSIZE;
        }
    }

    private boolean acceptEntry(TarArchiveEntry entry) {
        boolean isLink = entry.isLink() || entry.isSymbolicLink();
        return (isLink || entry.isFile()) && acceptFileEntry(entry.getName(), isLink);
    }

    private boolean acceptFileEntry(String entryName, boolean isLink) {
        validateEntryCount(regions.size() + skippedFiles.size() + 1);
        if (isLink) {
            skipEntry(entryName, SkippedFile.Reason.LINK);
            return false;
        }
        if (!acceptEntry(entryName)) {
            return false;
        }
        // Different names that are not UTF-8 can decode to the same replacement characters.
        if (!entryNames.add(formatDisplayName(entryName)) && !StringUtils.containsAny(entryName, '?', '\uFFFD')) {
            throw role.createValidationError("archive.repeatedEntry", archive.name, entryName);
        }
        return true;
    }

    private void validateEntryCount(int entryCount) {
        if (entryCount > MAX_ENTRY_COUNT) {
            throw createLimitError();
        }
    }

    private void validateExtractedSize(double byteCount) {
        if (byteCount > MAX_EXTRACTED_GIGABYTES * 1e9) {
            throw createLimitError();
        }
    }

    private MapJoinException createLimitError() {
        return role.createValidationError("archive.tooLarge", archive.name, MAX_ENTRY_COUNT, MAX_EXTRACTED_GIGABYTES);
    }

    private void validateFreeSpace(long byteCount) {
        spoolFile.validateFreeSpace(archive.name, previewMode ? Math.min(byteCount, MAX_PREVIEW_BYTES) : byteCount);
    }

    private boolean isLocalFile() throws IOException {
        return archive.isSeekable()
                && !StorageClient.isRemote(archive.location)
                && archive.length == Files.size(Path.of(archive.location));
    }

    private boolean extractZip(ReadContext context) throws IOException {
        Path file = ensureLocalFile(context);
        try (ZipFile zip = ZipFile.builder().setPath(file).get()) {
            List<ZipArchiveEntry> entries = Collections.list(zip.getEntries());
            validateEntryCount(entries.size());
            // A sum of doubles cannot overflow.
            validateExtractedSize(
                    entries.stream().mapToDouble(ZipArchiveEntry::getSize).sum());
            if (zip.getEntry("xl/workbook.xml") != null) {
                return XlsxConverter.convertWorkbook(file, previewMode, this);
            }
            if (zip.getEntry("mimetype") != null || zip.getEntry("[Content_Types].xml") != null) {
                throw role.createValidationError("files.unsupportedDocument", archive.name);
            }
            entries.sort(Comparator.comparing(ZipArchiveEntry::getName));
            entries.removeIf(entry -> entry.isDirectory() || !acceptFileEntry(entry.getName(), entry.isUnixSymlink()));
            validateFreeSpace(
                    entries.stream().mapToLong(ZipArchiveEntry::getSize).sum());
            for (ZipArchiveEntry entry : entries) {
                if (!isPreviewLimitReached()) {
                    addEntry(entry.getName(), out -> copyAndVerifyChecksum(zip, entry, out));
                }
            }
        }
        return isPreviewLimitReached();
    }

    /**
     * Returns the archive as a local file, copying it if necessary. The central directory is at the end of a zip file,
     * so it cannot be streamed.
     */
    private Path ensureLocalFile(ReadContext context) throws IOException {
        if (isLocalFile()) {
            return Path.of(archive.location);
        }
        try (SpoolFile copy = new SpoolFile(context.tempDirectory());
                InputStream in = archive.openTextStream(context.storage())) {
            copy.validateFreeSpace(archive.name, archive.length);
            return Path.of(copy.appendRegion(archive.name, in::transferTo).location);
        }
    }

    private void copyAndVerifyChecksum(ZipFile zip, ZipArchiveEntry entry, OutputStream out) throws IOException {
        try (CheckedInputStream in = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
            // An entry that inflates past its declared size is cut there and fails the checksum.
            copyEntry(in, out, entry.getSize());
            if (!isPreviewLimitReached() && in.getChecksum().getValue() != entry.getCrc()) {
                throw new IOException("CRC-32 mismatch in entry " + entry.getName());
            }
        }
    }

    private void copyEntry(InputStream in, OutputStream out, long maxBytes) throws IOException {
        byte[] magicBytes = in.readNBytes(ZIP_MAGIC.length);
        out.write(magicBytes);
        // A nested zip file is copied completely, because its central directory is at its end.
        long remainingBytes = Math.max(0, maxBytes - magicBytes.length);
        boolean isPrefixSufficient = previewMode && !Arrays.equals(magicBytes, ZIP_MAGIC);
        IOUtils.copyLarge(
                in, out, 0, isPrefixSufficient ? Math.min(remainingBytes, MAX_PREVIEW_BYTES) : remainingBytes, buffer);
    }

    private boolean isPreviewLimitReached() {
        return previewMode && spoolFile.getLength() >= MAX_PREVIEW_BYTES;
    }

    boolean acceptEntry(String entryName) {
        for (String pathSegment : StringUtils.split(entryName, "/\\")) {
            Optional<SkippedFile.Reason> reason = pathSegment.equals(".") || pathSegment.equals("..")
                    ? Optional.empty()
                    : SkippedFile.findReasonByName(pathSegment, role);
            if (reason.isPresent()) {
                skipEntry(entryName, reason.get());
                return false;
            }
        }
        return true;
    }

    void skipEntry(String entryName, SkippedFile.Reason reason) {
        skippedFiles.add(new SkippedFile(formatDisplayName(entryName), reason));
    }

    private void addEntry(String entryName, IOConsumer<OutputStream> writer) throws IOException {
        regions.add(spoolFile.appendRegion(formatDisplayName(entryName), writer));
    }

    /** Adds an entry whose values {@code writer} writes in the escaped form of part files. */
    void addEscapedEntry(String entryName, IOConsumer<OutputStream> writer) throws IOException {
        regions.add(spoolFile.appendRegion(formatDisplayName(entryName), writer).withEscaped(true));
    }

    MapJoinException createUnevaluatedFormulaError(String sheetName, String cellReference) {
        return role.createValidationError("archive.unevaluatedFormula", archive.name, sheetName, cellReference);
    }

    /** Removes the most recently added entry. */
    void removeLastEntry() {
        regions.remove(regions.size() - 1);
    }

    private String formatDisplayName(String entryName) {
        return archive.name + "/" + (entryName.startsWith("./") ? entryName.substring(2) : entryName);
    }
}
