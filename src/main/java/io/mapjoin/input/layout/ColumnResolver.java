package io.mapjoin.input.layout;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the column that a delimited layout declares for a header name. Of two declarations, the first applies. */
final class ColumnResolver {
    private record NamedDeclaration(ColumnDeclaration declaration, String description) {}

    private final List<ColumnDeclaration> declarations;
    private final @Nullable ColumnDeclaration defaults;

    /** An exact match has priority, because NDBC's {@code MM} is the month and its {@code mm} the minute. */
    private final Map<String, NamedDeclaration> declarationsByExactName = new HashMap<>();

    private final Map<String, NamedDeclaration> declarationsByName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<Pattern, ColumnDeclaration> declarationsByPattern = new LinkedHashMap<>();

    ColumnResolver(List<ColumnDeclaration> declarations, JsonNode defaults) {
        this.declarations = declarations;
        this.defaults = defaults instanceof ObjectNode entry ? new ColumnDeclaration(entry) : null;
        for (ColumnDeclaration declaration : declarations) {
            for (Map.Entry<String, String> entry :
                    declaration.getDescriptionsByName().entrySet()) {
                NamedDeclaration namedDeclaration = new NamedDeclaration(declaration, entry.getValue());
                declarationsByExactName.putIfAbsent(entry.getKey(), namedDeclaration);
                declarationsByName.putIfAbsent(entry.getKey(), namedDeclaration);
            }
            JsonNode regex = declaration.getProperty("pattern");
            if (!regex.isMissingNode()) {
                declarationsByPattern.put(Pattern.compile(regex.asText(), Pattern.CASE_INSENSITIVE), declaration);
            }
        }
    }

    List<Column> createNamedColumns() {
        return ColumnDeclaration.createAllColumns(declarations);
    }

    Column resolveColumn(String name) {
        NamedDeclaration named = declarationsByExactName.getOrDefault(name, declarationsByName.get(name));
        if (named != null) {
            return named.declaration.createColumn(name).withDescription(named.description);
        }
        for (Map.Entry<Pattern, ColumnDeclaration> entry : declarationsByPattern.entrySet()) {
            if (entry.getKey().matcher(name).matches()) {
                return entry.getValue().createColumn(name);
            }
        }
        return createUndeclaredColumn(name);
    }

    /** Returns a column that has only the layout's default missing-value codes and null rules. */
    private Column createUndeclaredColumn(String name) {
        Column inferredColumn = ColumnNameClassifier.inferColumn(name);
        // A known layout declares its key and temperature columns, so other columns with similar names get no role.
        Column column =
                ColumnNameClassifier.isKeyOrTemperature(inferredColumn.role()) ? Column.of(name) : inferredColumn;
        if (defaults == null || column.role() != ColumnRole.OTHER) {
            return column;
        }
        Column defaultColumn = defaults.createColumn(name);
        return column.withMissingValueCodes(defaultColumn.missingValueCodes()).withNullRules(defaultColumn.nullRules());
    }
}
