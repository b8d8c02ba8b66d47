package io.mapjoin.config;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.mapjoin.engine.storage.StorageClient;
import io.mapjoin.error.ExceptionMessages;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.i18n.Message;
import io.mapjoin.spec.InputRole;
import io.mapjoin.spec.InputSpec;
import io.mapjoin.spec.JobBuilder;
import io.mapjoin.spec.JobOption;
import io.mapjoin.spec.JobOptions;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.spec.ReadOptions;
import io.mapjoin.util.Json;
import io.mapjoin.util.JsonFile;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes {@code .mapjoin} job files. Paths are stored relative to the file, so that it can be moved together
 * with its data.
 */
public final class JobFile {
    public static final String EXTENSION = ".mapjoin";

    private static final int FORMAT_VERSION = 2;

    private JobFile() {}

    public static boolean hasJobFileExtension(String location) {
        return location.toLowerCase(Locale.ROOT).endsWith(EXTENSION);
    }

    /**
     * Reads the job in {@code file} and makes its paths absolute. The output directory is empty if the file specifies
     * none.
     */
    public static JobSpec read(Path file) {
        ObjectNode tree = createJsonFile(file).read();
        JobBuilder builder = new JobBuilder();
        for (JobOption<?> option : JobOptions.listOptions()) {
            consumeEntry(file, tree, option, builder);
        }
        rejectRemainingEntries(file, tree);
        JobSpec job = builder.build();
        InputSpec input = job.input();
        if (input.weather().isEmpty()
                || input.stations().isBlank()
                || input.weather().stream().anyMatch(StringUtils::isBlank)) {
            throw JsonFile.createCorruptFileError(file, Message.of("saved.noInput"));
        }
        try {
            Path baseDirectory = file.toRealPath().resolveSibling("");
            UnaryOperator<String> toAbsolutePath = location -> location.isEmpty() || StorageClient.isRemote(location)
                    ? location
                    : baseDirectory.resolve(location).normalize().toString();
            return job.with(JobOptions.CLUSTER, resolveCluster(job.cluster(), baseDirectory))
                    .withAllPaths(toAbsolutePath);
        } catch (IOException | InvalidPathException e) {
            throw JsonFile.createCorruptFileError(file, ExceptionMessages.describeCause(e));
        }
    }

    /** Moves the entry of {@code option} from {@code tree} to {@code builder}. An absent entry selects the default. */
    private static <T> void consumeEntry(Path file, ObjectNode tree, JobOption<T> option, JobBuilder builder) {
        InputRole role = option.role();
        JsonNode parent = role == null ? tree : tree.path(role.getOptionsKey());
        JsonNode entry = parent instanceof ObjectNode object ? object.remove(option.key()) : null;
        if (entry == null) {
            return;
        }
        JavaType type = Json.MAPPER
                .getTypeFactory()
                .constructParametricType(
                        option.type().getValueClass(), option.type().getTypeArguments());
        try {
            builder.set(option, Json.MAPPER.<T>treeToValue(entry, type));
        } catch (JacksonException e) {
            throw createEntryError(file, role == null ? option.key() : role.getOptionsKey() + "." + option.key());
        } catch (MapJoinException e) {
            throw createEntryError(file, option.key());
        }
    }

    /** Fails on entries that no option has consumed, so that a misspelled key is not treated as absent. */
    private static void rejectRemainingEntries(Path file, ObjectNode tree) {
        for (InputRole role : InputRole.values()) {
            JsonNode readOptions = tree.path(role.getOptionsKey());
            if (readOptions.fieldNames().hasNext()) {
                throw createEntryError(
                        file,
                        role.getOptionsKey() + "." + readOptions.fieldNames().next());
            }
            if (readOptions.isObject() || readOptions.isNull()) {
                tree.remove(role.getOptionsKey());
            }
        }
        if (!tree.isEmpty()) {
            throw createEntryError(file, tree.fieldNames().next());
        }
    }

    private static MapJoinException createEntryError(Path file, String key) {
        return JsonFile.createCorruptFileError(file, Message.of("saved.badEntry", key));
    }

    private static JsonFile<ObjectNode> createJsonFile(Path file) {
        return new JsonFile<>(file, ObjectNode.class, FORMAT_VERSION);
    }

    /**
     * Resolves {@code clusterName} against {@code baseDirectory} if it names a directory there and no cluster profile.
     * Any other name is returned unchanged; the run reports an unknown one.
     */
    private static @Nullable String resolveCluster(@Nullable String clusterName, Path baseDirectory) {
        if (clusterName == null
                || ClusterProfileRepository.listProfileNames().contains(clusterName)
                || !Files.isDirectory(baseDirectory.resolve(clusterName))) {
            return clusterName;
        }
        return baseDirectory.resolve(clusterName).normalize().toString();
    }

    /** Writes {@code job} to {@code file}, with credentials redacted. */
    public static void write(Path file, JobSpec job) {
        Path baseDirectory = resolveSymbolicLinks(file.toAbsolutePath()).resolveSibling("");
        JobSpec persistentSpec =
                job.toPersistentSpec().withAllPaths(location -> toRelativePath(location, baseDirectory));
        ObjectNode tree = Json.MAPPER.createObjectNode();
        for (JobOption<?> option : JobOptions.listOptions()) {
            Object value = option.getValue(persistentSpec);
            InputRole role = option.role();
            if (role == null && ObjectUtils.isNotEmpty(value)) {
                tree.putPOJO(option.key(), value);
            } else if (role != null
                    && value != null
                    && !job.input().getOptions(role).equals(ReadOptions.AUTOMATIC)) {
                tree.withObjectProperty(role.getOptionsKey()).putPOJO(option.key(), value);
            }
        }
        createJsonFile(file).write(tree);
    }

    /**
     * Returns {@code location} relative to {@code baseDirectory}. A path that shares only the root with it stays
     * absolute, because it would not be moved with the job file.
     */
    private static String toRelativePath(String location, Path baseDirectory) {
        if (StorageClient.isRemote(location)) {
            return location;
        }
        Path originalPath = Path.of(location);
        Path path = originalPath.getParent() == null
                ? originalPath
                : resolveSymbolicLinks(originalPath.getParent()).resolve(originalPath.getFileName());
        boolean hasCommonAncestor = baseDirectory.getNameCount() > 0
                && path.startsWith(baseDirectory.getRoot().resolve(baseDirectory.getName(0)));
        return hasCommonAncestor
                ? StringUtils.defaultIfEmpty(baseDirectory.relativize(path).toString(), ".")
                        .replace(File.separatorChar, '/')
                : location;
    }

    /**
     * Resolves symbolic links in the existing prefix of {@code path}, because {@code ..} after a link refers to the
     * parent of the link's target.
     */
    private static Path resolveSymbolicLinks(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException e) {
            Path parent = path.getParent();
            return parent == null ? path : resolveSymbolicLinks(parent).resolve(path.getFileName());
        }
    }
}
