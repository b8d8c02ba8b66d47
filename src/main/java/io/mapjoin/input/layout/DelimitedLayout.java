package io.mapjoin.input.layout;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.spec.InputRole;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A layout of delimited rows with any separator. Its values are copied to the output unchanged. A file has the layout
 * if it matches one of its {@code variants}, and that variant's {@code columns} replace those of the same name.
 */
public final class DelimitedLayout implements Layout {
    private static final Set<String> KEYS = Set.of(
            "title", "source", "input", "positional", "charset", "headerPrefix", "legend", "variants", "defaults");

    /** It is null for the generic table. */
    private final @Nullable LayoutFile file;

    private final JsonNode variantColumns;
    private final List<Variant> variants = new ArrayList<>();
    private volatile @Nullable ColumnResolver columnResolver;
    private volatile @Nullable List<Column> knownColumns;

    private record Variant(FileSignature signature, DelimitedLayout layout) {}

    private DelimitedLayout(@Nullable LayoutFile file, JsonNode variantColumns) {
        this.file = file;
        this.variantColumns = variantColumns;
    }

    static DelimitedLayout createGenericTable() {
        return new DelimitedLayout(null, MissingNode.getInstance());
    }

    static DelimitedLayout readLayout(String id) {
        LayoutFile file = new LayoutFile(id, KEYS);
        DelimitedLayout layout = new DelimitedLayout(file, MissingNode.getInstance());
        for (JsonNode variant : file.getProperty("variants")) {
            layout.variants.add(new Variant(
                    new FileSignature(variant),
                    variant.has("columns") ? new DelimitedLayout(file, variant.path("columns")) : layout));
        }
        return layout;
    }

    @Override
    public String id() {
        return file == null ? "table" : file.getName();
    }

    @Override
    public String title() {
        return file == null ? "Table" : file.getTitle();
    }

    @Override
    public @Nullable InputRole inputRole() {
        return file == null ? null : file.getInputRole();
    }

    /** Returns true if columns are identified by their position instead of their name. */
    public boolean isPositional() {
        return getProperty("positional").asBoolean();
    }

    private JsonNode getProperty(String key) {
        return file == null ? MissingNode.getInstance() : file.getProperty(key);
    }

    /** Returns the agency's charset if {@code text} starts with the layout's {@code headerPrefix}, or else null. */
    @Nullable
    Charset findCharset(String text) {
        JsonNode prefix = getProperty("headerPrefix");
        return file != null && prefix.isTextual() && text.startsWith(prefix.asText()) ? file.getCharset() : null;
    }

    /** Returns the first variant that matches, or null. {@code header} is empty if the file has none. */
    @Nullable
    DelimitedLayout findVariant(List<String> header, List<List<String>> rows) {
        for (Variant variant : variants) {
            if (variant.signature.matchesFile(header, rows)) {
                return variant.layout;
            }
        }
        return null;
    }

    /** Returns the layout with the columns of each of its variants. */
    List<DelimitedLayout> listVariants() {
        return variants.stream().map(Variant::layout).toList();
    }

    /** Returns the columns that the layout declares by name, in file order if it is positional. */
    public List<Column> knownColumns() {
        List<Column> columns = knownColumns;
        if (columns == null) {
            columns = file == null ? List.of() : getColumnResolver().createNamedColumns();
            knownColumns = columns;
        }
        return columns;
    }

    private ColumnResolver getColumnResolver() {
        ColumnResolver resolver = columnResolver;
        if (resolver == null) {
            JsonNode defaults = getProperty("defaults");
            List<ColumnDeclaration> declarations = ColumnDeclaration.parseEntries(variantColumns, defaults);
            declarations.addAll(ColumnDeclaration.parseEntries(LayoutFile.readColumns(id()), defaults));
            resolver = new ColumnResolver(declarations, defaults);
            columnResolver = resolver;
        }
        return resolver;
    }

    /** Returns the column at {@code index}. {@code name} is its header field, or empty if there is none. */
    public Column resolveColumn(int index, String name) {
        if (isPositional() && index < knownColumns().size()) {
            Column column = knownColumns().get(index);
            return name.isEmpty() ? column : column.withName(name);
        }
        if (name.isEmpty()) {
            return Column.of("column" + (index + 1));
        }
        return file == null
                ? ColumnNameClassifier.inferColumn(name)
                : getColumnResolver().resolveColumn(name);
    }

    /**
     * Returns the first {@code columnCount} columns of a file with {@code header}. Scales and units that a legend in
     * {@code preambleLines} states replace the declared ones.
     */
    public List<Column> resolveColumns(List<String> header, int columnCount, List<String> preambleLines) {
        List<Column> columns = new ArrayList<>();
        for (int index = 0; index < columnCount; index++) {
            columns.add(resolveColumn(index, index < header.size() ? header.get(index) : ""));
        }
        if (isPositional() && !header.isEmpty()) {
            List<String> names = columns.stream().map(Column::name).toList();
            columns.replaceAll(column -> column.withNullRules(column.nullRules().stream()
                    .map(rule -> rule.withReferencedNames(name -> findHeaderName(name, names)))
                    .toList()));
        }
        Pattern legendPattern = LayoutFile.compileOptionalPattern(getProperty("legend"));
        if (legendPattern != null) {
            UnitLegend.applyLines(legendPattern, preambleLines, columns);
        }
        return columns;
    }

    /** Returns the name in {@code header} at the position of the declared column {@code declaredName}. */
    private String findHeaderName(String declaredName, List<String> header) {
        int index = Column.indexOf(knownColumns(), declaredName);
        return index < header.size() ? header.get(index) : declaredName;
    }
}
