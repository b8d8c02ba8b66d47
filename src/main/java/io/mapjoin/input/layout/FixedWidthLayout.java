package io.mapjoin.input.layout;

import com.fasterxml.jackson.databind.JsonNode;
import io.mapjoin.engine.format.text.FixedWidthField;
import io.mapjoin.engine.format.text.FixedWidthFormat;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.spec.InputRole;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A layout of fixed-width records. Each column has a 1-based, inclusive {@code position} and a {@code decoder}, which
 * names a {@link FixedWidthField.Type}. The decoder writes the column's first missing-value code as an empty field.
 */
public final class FixedWidthLayout implements Layout {
    private static final Set<String> KEYS = Set.of(
            "title",
            "source",
            "input",
            "record",
            "discriminator",
            "charset",
            "minLength",
            "headerPrefix",
            "alignment",
            "defaults");

    private final LayoutFile file;
    private final Pattern recordPattern;
    private final @Nullable Pattern discriminatorPattern;
    private volatile @Nullable List<Field> fields;

    /** A column and its position in the record; see {@link FixedWidthField}. */
    public record Field(Column column, FixedWidthField.Type type, int from, int to, String code) {}

    private FixedWidthLayout(LayoutFile file, @Nullable List<Field> fields) {
        this.file = file;
        this.fields = fields;
        recordPattern = Pattern.compile(file.getProperty("record").asText());
        discriminatorPattern = LayoutFile.compileOptionalPattern(file.getProperty("discriminator"));
    }

    static FixedWidthLayout readLayout(String id) {
        return new FixedWidthLayout(new LayoutFile(id, KEYS), null);
    }

    @Override
    public String id() {
        return file.getName();
    }

    @Override
    public String title() {
        return file.getTitle();
    }

    @Override
    public InputRole inputRole() {
        return file.getInputRole();
    }

    /** Returns the pattern that matches the start of a record. */
    public Pattern recordPattern() {
        return recordPattern;
    }

    /** Returns the pattern that must occur in at least one line, if other layouts have the same record pattern. */
    public @Nullable Pattern discriminatorPattern() {
        return discriminatorPattern;
    }

    /** Returns the charset that the agency uses. */
    public Charset charset() {
        return file.getCharset();
    }

    /** Returns the start of a header line that may recur between records, or an empty string. */
    public String headerPrefix() {
        return file.getProperty("headerPrefix").asText();
    }

    public List<Field> fields() {
        List<Field> result = fields;
        if (result == null) {
            result = ColumnDeclaration.parseEntries(LayoutFile.readColumns(id()), file.getProperty("defaults")).stream()
                    .map(FixedWidthLayout::createField)
                    .toList();
            fields = result;
        }
        return result;
    }

    private static Field createField(ColumnDeclaration declaration) {
        Column column = declaration.createColumn(declaration.getProperty("name").asText());
        JsonNode position = declaration.getProperty("position");
        return new Field(
                column,
                FixedWidthField.Type.valueOf(
                        declaration.getProperty("decoder").asText("text").toUpperCase(Locale.ROOT)),
                position.required(0).asInt(),
                position.path(1).asInt(FixedWidthField.LINE_END),
                column.missingValueCodes().isEmpty()
                        ? declaration.getProperty("append").asText()
                        : column.missingValueCodes().get(0));
    }

    public List<Column> getColumns() {
        return fields().stream().map(Field::column).toList();
    }

    /** Returns true if the id is in the file name instead of the records. */
    public boolean takesIdFromFileName() {
        return fields().get(0).type == FixedWidthField.Type.CONSTANT;
    }

    /** Returns true if the positions differ between files, so that {@link #alignToRecords} must measure them. */
    public boolean hasVariablePositions() {
        return !file.getProperty("alignment").isMissingNode();
    }

    /**
     * Returns the layout with the positions of the first record in {@code lines}. The groups of the alignment's
     * {@code pattern} end at its {@code anchors} in a file with the declared positions. Each position moves as far as
     * the last anchor at or before it.
     */
    public FixedWidthLayout alignToRecords(List<String> lines) {
        if (!hasVariablePositions()) {
            return this;
        }
        JsonNode alignment = file.getProperty("alignment");
        LayoutFile.validateKeys(alignment, Set.of("pattern", "anchors"));
        Pattern pattern = Pattern.compile(alignment.required("pattern").asText());
        return lines.stream()
                .map(pattern::matcher)
                .filter(Matcher::lookingAt)
                .findFirst()
                .map(match -> withPositions(position -> alignPosition(position, alignment.required("anchors"), match)))
                .orElse(this);
    }

    private static int alignPosition(int position, JsonNode anchors, Matcher match) {
        int shift = 0;
        for (int index = 0; index < anchors.size() && anchors.path(index).asInt() <= position; index++) {
            shift = match.end(index + 1) - anchors.path(index).asInt();
        }
        return position + shift;
    }

    private FixedWidthLayout withPositions(IntUnaryOperator mapper) {
        return new FixedWidthLayout(
                file,
                fields().stream()
                        .map(field -> new Field(
                                field.column,
                                field.type,
                                mapper.applyAsInt(field.from),
                                mapper.applyAsInt(field.to),
                                field.code))
                        .toList());
    }

    public FixedWidthFormat createFormat(String idFromFileName) {
        List<FixedWidthField> formatFields = new ArrayList<>();
        for (Field field : fields()) {
            formatFields.add(new FixedWidthField(
                    field.type,
                    field.from,
                    field.to,
                    field.type == FixedWidthField.Type.CONSTANT ? idFromFileName : field.code));
        }
        // By default a record may end after the id, because editors trim trailing blank fields.
        int minLength = file.getProperty("minLength").asInt(fields().get(0).to);
        return new FixedWidthFormat(
                formatFields, minLength, headerPrefix(), Column.indexOf(getColumns(), ColumnRole.ELEMENT) >= 0);
    }
}
