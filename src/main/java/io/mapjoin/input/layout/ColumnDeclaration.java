package io.mapjoin.input.layout;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.mapjoin.engine.schema.Column;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a layout file's {@code columns}. It has the JSON keys of {@link Column} and these additions:
 *
 * <ul>
 *   <li>{@code names} maps several names to their descriptions, and {@code SN{1,2}} stands for SN1 and SN2.
 *   <li>{@code pattern} is a regular expression that replaces the name.
 *   <li>{@code include} inserts the entries of another file. The entry's other keys replace theirs, and {@code units}
 *       maps their units to others.
 *   <li>An entry with a {@code variable} is a measurement. It is decimal and has the file's {@code defaults}, unless it
 *       states otherwise.
 *   <li>In a null rule, <code>{name}</code> stands for the name of the column that has the rule.
 * </ul>
 */
final class ColumnDeclaration {
    private final ObjectNode entry;

    /** It is created on first use, because a file has few of the columns that its layout declares. */
    private volatile @Nullable Column template;

    ColumnDeclaration(ObjectNode entry) {
        this.entry = entry;
    }

    /** Returns the declarations of the array {@code entries}, with includes and {@code defaults} resolved. */
    static List<ColumnDeclaration> parseEntries(JsonNode entries, JsonNode defaults) {
        List<ColumnDeclaration> declarations = new ArrayList<>();
        for (ObjectNode entry : resolveIncludes(entries)) {
            ObjectNode mergedEntry = entry.objectNode();
            if (entry.has("variable")) {
                mergedEntry.put("type", "decimal");
                if (defaults instanceof ObjectNode defaultProperties) {
                    mergedEntry.setAll(defaultProperties);
                }
            }
            declarations.add(new ColumnDeclaration(mergedEntry.setAll(entry)));
        }
        return declarations;
    }

    private static List<ObjectNode> resolveIncludes(JsonNode entries) {
        List<ObjectNode> resolvedEntries = new ArrayList<>();
        for (JsonNode entry : entries) {
            if (!entry.has("include")) {
                resolvedEntries.add((ObjectNode) entry);
                continue;
            }
            for (ObjectNode includedEntry :
                    resolveIncludes(LayoutFile.readColumns(entry.path("include").asText()))) {
                JsonNode unit =
                        entry.path("units").get(includedEntry.path("unit").asText());
                if (unit != null) {
                    includedEntry.set("unit", unit);
                }
                includedEntry.setAll((ObjectNode) entry);
                resolvedEntries.add(includedEntry.remove(List.of("include", "units")));
            }
        }
        return resolvedEntries;
    }

    /** Returns the value of {@code key}, or a missing node. */
    JsonNode getProperty(String key) {
        return entry.path(key);
    }

    /** Returns the description of each declared name. It is empty for an entry with a {@code pattern}. */
    Map<String, String> getDescriptionsByName() {
        Map<String, String> descriptions = new LinkedHashMap<>();
        if (entry.has("name")) {
            descriptions.put(
                    entry.path("name").asText(), entry.path("description").asText());
        }
        for (Map.Entry<String, JsonNode> property : entry.path("names").properties()) {
            expandBraces(property.getKey(), property.getValue().asText(), descriptions);
        }
        return descriptions;
    }

    private static void expandBraces(String name, String description, Map<String, String> descriptions) {
        int start = name.indexOf('{');
        if (start < 0) {
            descriptions.put(name, description);
            return;
        }
        int end = name.indexOf('}');
        for (String alternative : name.substring(start + 1, end).split(",", -1)) {
            expandBraces(name.substring(0, start) + alternative + name.substring(end + 1), description, descriptions);
        }
    }

    /** Returns one column for each declared name. */
    List<Column> createColumns() {
        List<Column> columns = new ArrayList<>();
        for (Map.Entry<String, String> nameAndDescription :
                getDescriptionsByName().entrySet()) {
            columns.add(createColumn(nameAndDescription.getKey()).withDescription(nameAndDescription.getValue()));
        }
        return columns;
    }

    static List<Column> createAllColumns(List<ColumnDeclaration> declarations) {
        List<Column> columns = new ArrayList<>();
        for (ColumnDeclaration declaration : declarations) {
            columns.addAll(declaration.createColumns());
        }
        return List.copyOf(columns);
    }

    Column createColumn(String name) {
        Column column = template;
        if (column == null) {
            column = ColumnBinder.bindColumn(entry)
                    .withElements(createAllColumns(parseEntries(entry.path("elements"), entry.objectNode())));
            template = column;
        }
        return column.nullRules().isEmpty()
                ? column.withName(name)
                : column.withName(name)
                        .withNullRules(column.nullRules().stream()
                                .map(rule -> rule.withReferencedNames(reference -> reference.replace("{name}", name)))
                                .toList());
    }
}
