package io.mapjoin.input.layout;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.mapjoin.spec.InputRole;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A JSON resource of this package. Its {@code columns} must be the last key: detection needs only the keys before it,
 * so the columns are read only for a layout that matches a file.
 */
final class LayoutFile {
    private static final String COLUMNS_KEY = "columns";
    private static final JsonFactory JSON_FACTORY = new JsonFactory();
    private static final JsonNodeFactory NODE_FACTORY = JsonNodeFactory.instance;

    private final String name;
    private final JsonNode properties;

    /** Reads the keys before {@code columns}, and throws if one is not in {@code allowedKeys}. */
    LayoutFile(String name, Set<String> allowedKeys) {
        this.name = name;
        properties = readResource(name, false);
        validateKeys(properties, allowedKeys);
    }

    static JsonNode readColumns(String name) {
        return readResource(name, true).required(COLUMNS_KEY);
    }

    private static JsonNode readResource(String name, boolean includesColumns) {
        String path = "io/mapjoin/input/layout/" + name + ".json";
        // Class.getResourceAsStream would first search each module of the JDK.
        try (InputStream stream = requireNonNull(LayoutFile.class.getModule().getResourceAsStream(path), path);
                JsonParser parser = JSON_FACTORY.createParser(stream)) {
            ObjectNode root = NODE_FACTORY.objectNode();
            parser.nextToken();
            for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
                if (root.has(COLUMNS_KEY)) {
                    throw new IllegalStateException("The key " + key + " follows the columns in " + path);
                }
                if (key.equals(COLUMNS_KEY) && !includesColumns) {
                    break;
                }
                parser.nextToken();
                root.set(key, readValue(parser));
            }
            return root;
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read the resource " + path, e);
        }
    }

    /** Reads the value at the current token. Initializing an {@code ObjectMapper} for this would delay every job. */
    private static JsonNode readValue(JsonParser parser) throws IOException {
        if (parser.isExpectedStartObjectToken()) {
            ObjectNode object = NODE_FACTORY.objectNode();
            for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
                parser.nextToken();
                object.set(key, readValue(parser));
            }
            return object;
        }
        if (parser.isExpectedStartArrayToken()) {
            ArrayNode array = NODE_FACTORY.arrayNode();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                array.add(readValue(parser));
            }
            return array;
        }
        // The accessors of a text node convert it to a number or a boolean.
        return NODE_FACTORY.textNode(parser.getText());
    }

    /** Throws if {@code node} has a key other than {@code comment} and {@code allowedKeys}. */
    static void validateKeys(JsonNode node, Set<String> allowedKeys) {
        for (Map.Entry<String, JsonNode> property : node.properties()) {
            if (!property.getKey().equals("comment") && !allowedKeys.contains(property.getKey())) {
                throw new IllegalStateException("Unknown key " + property.getKey() + " in the layout object " + node);
            }
        }
    }

    static List<String> toStrings(JsonNode array) {
        List<String> strings = new ArrayList<>();
        for (JsonNode item : array) {
            strings.add(item.asText());
        }
        return strings;
    }

    static @Nullable Pattern compileOptionalPattern(JsonNode regex) {
        return regex.isMissingNode() ? null : Pattern.compile(regex.asText());
    }

    String getName() {
        return name;
    }

    /** Returns the value of {@code key}, or a missing node. */
    JsonNode getProperty(String key) {
        return properties.path(key);
    }

    String getTitle() {
        return properties.required("title").asText();
    }

    InputRole getInputRole() {
        return InputRole.valueOf(properties.required("input").asText().toUpperCase(Locale.ROOT));
    }

    Charset getCharset() {
        return properties.has("charset")
                ? Charset.forName(getProperty("charset").asText())
                : StandardCharsets.UTF_8;
    }
}
