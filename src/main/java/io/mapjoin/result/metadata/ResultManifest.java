package io.mapjoin.result.metadata;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import io.mapjoin.engine.storage.FileEntry;
import io.mapjoin.engine.storage.StorageClient;
import io.mapjoin.error.ErrorScope;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.util.Json;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The files, the stored report and the row index of a result directory. */
public final class ResultManifest {
    private final StorageClient storage;
    private final String location;
    private final ErrorScope errorScope;
    private final Map<String, FileEntry> entriesByName = new HashMap<>();
    private final Report report;
    private final List<Block> blocks;

    /**
     * The complete rows in bytes {@code [startOffset, endOffset)} of a file; the first has the row index
     * {@code firstRow}.
     */
    public record Block(String fileName, long firstRow, long startOffset, long endOffset) {}

    /** Reads the result at {@code requestedLocation}. Its validation errors refer to {@code errorScope}. */
    public ResultManifest(StorageClient storage, String requestedLocation, ErrorScope errorScope) throws IOException {
        this.storage = storage;
        this.errorScope = errorScope;
        FileEntry directory = storage.getFileEntry(requestedLocation);
        location = directory.location;
        if (directory.kind == FileEntry.Kind.DIRECTORY) {
            storage.listDirectory(location).forEach(entry -> entriesByName.put(entry.name, entry));
        }
        if (!entriesByName.containsKey(ResultFileNames.REPORT)) {
            throw MapJoinException.invalidInput(errorScope, "result.notAResult", requestedLocation);
        }
        report = readReport();
        blocks = readIndex(report.rowCounts().written());
    }

    private Report readReport() throws IOException {
        try (InputStream in = openFile(getEntry(ResultFileNames.REPORT).name, 0)) {
            JsonNode json = Json.MAPPER.readTree(in);
            // The version is checked before deserialization, because a newer format may have incompatible fields.
            int formatVersion = json.path("format").asInt();
            if (formatVersion > Report.FORMAT_VERSION) {
                throw MapJoinException.invalidInput(
                        errorScope, "result.newerFormat", location, formatVersion, Report.FORMAT_VERSION);
            }
            boolean hasRequiredFields = Stream.of(
                            "job", "columns", "rows", "weather", "stations", "unmatched", "counters", "timings")
                    .allMatch(json::hasNonNull);
            if (formatVersion < 1 || !hasRequiredFields) {
                throw createCorruptFileError(ResultFileNames.REPORT);
            }
            return Json.MAPPER.treeToValue(json, Report.class);
        } catch (JacksonException e) {
            throw createCorruptFileError(ResultFileNames.REPORT);
        }
    }

    private List<Block> readIndex(long rowCount) throws IOException {
        List<String> lines;
        try (InputStream in = openFile(getEntry(ResultFileNames.INDEX).name, 0)) {
            lines = new String(in.readAllBytes(), UTF_8).lines().skip(1).toList();
        }
        Block[] indexBlocks = new Block[lines.size()];
        long nextBlockFirstRow = rowCount;
        try {
            // Iterates in reverse, because a block ends at the start offset of the next block in the same file.
            for (int lineIndex = indexBlocks.length - 1; lineIndex >= 0; lineIndex--) {
                String[] fields = lines.get(lineIndex).split("\t");
                FileEntry partFile = getEntry(fields[0]);
                boolean isLastBlockOfFile = lineIndex == indexBlocks.length - 1
                        || !indexBlocks[lineIndex + 1].fileName().equals(partFile.name);
                Block block = new Block(
                        partFile.name,
                        Long.parseLong(fields[1]),
                        Long.parseLong(fields[2]),
                        isLastBlockOfFile ? partFile.length : indexBlocks[lineIndex + 1].startOffset());
                if (block.startOffset() >= block.endOffset() || block.firstRow() >= nextBlockFirstRow) {
                    throw createCorruptFileError(isLastBlockOfFile ? partFile.name : ResultFileNames.INDEX);
                }
                nextBlockFirstRow = block.firstRow();
                indexBlocks[lineIndex] = block;
            }
        } catch (NumberFormatException | IndexOutOfBoundsException e) {
            throw createCorruptFileError(ResultFileNames.INDEX);
        }
        if (nextBlockFirstRow != 0) {
            throw createCorruptFileError(ResultFileNames.INDEX);
        }
        return List.of(indexBlocks);
    }

    public MapJoinException createCorruptFileError(String fileName) {
        return MapJoinException.invalidInput(errorScope, "result.corrupt", location, fileName);
    }

    public FileEntry getEntry(String fileName) {
        FileEntry entry = entriesByName.get(fileName);
        if (entry == null) {
            throw createCorruptFileError(fileName);
        }
        return entry;
    }

    public String getLocation() {
        return location;
    }

    /** Returns the report as it is stored, without migration. */
    public Report getReport() {
        return report;
    }

    /** Returns the blocks of all part files in row order. */
    public List<Block> getBlocks() {
        return blocks;
    }

    /** Returns the non-empty part files in output order. */
    public List<FileEntry> getPartFiles() {
        return blocks.stream()
                .map(Block::fileName)
                .distinct()
                .map(this::getEntry)
                .toList();
    }

    public InputStream openFile(String fileName, long offset) throws IOException {
        return storage.openStream(location + "/" + fileName, offset);
    }
}
