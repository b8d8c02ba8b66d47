package io.mapjoin.util;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.mapjoin.error.ErrorCode;
import io.mapjoin.error.ExceptionMessages;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.i18n.Message;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * A record stored as indented JSON: the {@code format} key followed by the record's components. A file whose version is
 * higher than {@code formatVersion} is neither read nor replaced. All methods report failures as
 * {@link MapJoinException}.
 */
public record JsonFile<T>(Path path, Class<T> type, int formatVersion) {
    private static final String FORMAT_KEY = "format";
    private static final int MAX_MEGABYTES = 32;

    public T read() {
        try {
            JsonNode tree = readTree();
            if (!tree.path(FORMAT_KEY).isIntegralNumber()) {
                throw createCorruptFileError(path, Message.of("saved.noFormat"));
            }
            validateFormatVersion(tree);
            return Json.MAPPER.treeToValue(((ObjectNode) tree).without(FORMAT_KEY), type);
        } catch (JsonMappingException e) {
            String fieldPath = e.getPath().stream()
                    .map(JsonMappingException.Reference::getFieldName)
                    .filter(Objects::nonNull)
                    .collect(Collectors.joining("."));
            throw createCorruptFileError(
                    path,
                    fieldPath.isEmpty() ? Message.of("saved.incomplete") : Message.of("saved.badEntry", fieldPath));
        } catch (JacksonException e) {
            int lineNumber = e.getLocation() == null ? 0 : e.getLocation().getLineNr();
            throw createCorruptFileError(
                    path,
                    lineNumber > 0 ? Message.of("saved.badLine", lineNumber) : ExceptionMessages.describeCause(e));
        } catch (CharConversionException e) {
            throw createCorruptFileError(path, ExceptionMessages.describeCause(e));
        } catch (IOException e) {
            throw MapJoinException.invalidJob("saved.unreadable", path.toString(), ExceptionMessages.describeCause(e));
        }
    }

    /** Replaces the file atomically. A reader sees either the old or the new content, even after a power failure. */
    public void write(T value) {
        ObjectNode tree = Json.MAPPER.createObjectNode().put(FORMAT_KEY, formatVersion);
        tree.setAll(Json.MAPPER.<ObjectNode>valueToTree(value));
        DefaultPrettyPrinter printer = new DefaultPrettyPrinter(
                        Separators.createDefaultInstance().withObjectFieldValueSpacing(Separators.Spacing.AFTER))
                .withObjectIndenter(new DefaultIndenter("  ", "\n"));
        try {
            byte[] bytes =
                    (Json.MAPPER.writer(printer).writeValueAsString(tree) + "\n").getBytes(StandardCharsets.UTF_8);
            AtomicFileWriter.writeFile(resolveTargetFile(), tempFile -> Files.write(tempFile, bytes));
        } catch (IOException e) {
            throw MapJoinException.invalidJob("saved.unwritable", path.toString(), ExceptionMessages.describeCause(e));
        }
    }

    /** Returns the file to replace, with symbolic links resolved. */
    private Path resolveTargetFile() throws IOException {
        if (!Files.exists(path)) {
            return Files.createDirectories(path.toAbsolutePath().getParent()).resolve(path.getFileName());
        }
        try {
            validateFormatVersion(readTree());
        } catch (JacksonException | CharConversionException e) {
            // A file that is not valid JSON has no format version and may be replaced.
        }
        return path.toRealPath();
    }

    private JsonNode readTree() throws IOException {
        if (Files.size(path) > MAX_MEGABYTES << 20) {
            throw createCorruptFileError(path, Message.of("saved.tooLarge", MAX_MEGABYTES));
        }
        try (InputStream in = Files.newInputStream(path)) {
            return Json.MAPPER.readTree(in);
        }
    }

    private void validateFormatVersion(JsonNode tree) {
        long fileVersion = tree.path(FORMAT_KEY).asLong();
        if (fileVersion > formatVersion) {
            throw MapJoinException.invalidJob("saved.newerFormat", path.toString(), fileVersion, formatVersion);
        }
    }

    public static MapJoinException createCorruptFileError(Path file, Message reason) {
        return MapJoinException.invalidJob("saved.corrupt", file.toString(), reason)
                .withCode(ErrorCode.CORRUPT_FILE);
    }
}
