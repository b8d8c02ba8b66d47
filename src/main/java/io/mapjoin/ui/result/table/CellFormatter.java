package io.mapjoin.ui.result.table;

import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.engine.schema.ColumnVector;
import io.mapjoin.engine.schema.FieldBatch;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.TextEscapes;
import io.mapjoin.engine.schema.UnitConversion;
import io.mapjoin.engine.schema.ValueFormatter;
import io.mapjoin.engine.schema.ValueParser;
import io.mapjoin.engine.schema.ValueStatus;
import io.mapjoin.engine.schema.ValueType;
import io.mapjoin.ui.conditions.VariableText;
import io.mapjoin.ui.model.UiText;
import io.mapjoin.ui.result.table.CellFormat.Style;
import java.math.BigDecimal;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Formats the values that {@link ValueParser} yields for display. Each thread needs its own instance. */
final class CellFormatter {
    /** A conversion with a smaller factor, such as millimetres to inches, needs a second decimal place. */
    private static final double MIN_ONE_PLACE_FACTOR = 0.1;

    private final Schema schema;
    private final Style style;
    private final ValueParser parser;

    /** The batch whose values each column's vector holds. A column is parsed when its first cell is displayed. */
    private final @Nullable FieldBatch[] parsedBatches;

    private final ColumnVector[] vectors;
    private @Nullable CellFormatter widenedFormatter;

    /**
     * The content of one cell.
     *
     * @param status a {@link ValueStatus}
     * @param isVerbatim whether {@code text} comes from the input, and can therefore contain anything
     */
    record CellValue(String text, byte status, boolean isVerbatim) {}

    CellFormatter(CellFormat format) {
        schema = format.schema();
        style = format.style();
        parser = new ValueParser(schema);
        parsedBatches = new FieldBatch[schema.getColumnCount()];
        vectors = new ColumnVector[schema.getColumnCount()];
    }

    CellValue formatCell(FieldBatch batch, int row, int columnIndex) {
        if (style == Style.RAW) {
            return new CellValue(batch.getField(row, columnIndex), ValueStatus.VALID, true);
        }
        if (!batch.equals(parsedBatches[columnIndex])) {
            vectors[columnIndex] = parser.parseColumn(batch, columnIndex);
            parsedBatches[columnIndex] = batch;
        }
        ColumnVector vector = vectors[columnIndex];
        byte status = vector.statuses[row];
        if (status == ValueStatus.NEEDS_WIDER_TYPE) {
            return getWidenedFormatter().formatCell(batch, row, columnIndex);
        }
        if (status == ValueStatus.EMPTY
                || status == ValueStatus.MISSING
                || (style == Style.CANONICAL && vector.isNull(row))) {
            return new CellValue("", status, false);
        }
        if (vector.type == ValueType.TEXT || status == ValueStatus.UNPARSEABLE) {
            return new CellValue(TextEscapes.unescapeText(batch.getField(row, columnIndex)), status, true);
        }
        Column definition = getDefinition(batch, row, columnIndex);
        // A value of no known unit, such as a count, gets no decimal place that its field lacks.
        boolean isFractional =
                (definition.type() == ValueType.DECIMAL && !definition.unit().isEmpty())
                        || StringUtils.containsAny(batch.getField(row, columnIndex), '.', ',');
        return new CellValue(formatValue(definition, vector, row, isFractional ? 1 : 0), status, false);
    }

    /** Returns the definition of the row's element if the column has elements, and otherwise the column. */
    private Column getDefinition(FieldBatch batch, int row, int columnIndex) {
        Column column = schema.getColumn(columnIndex);
        if (column.elements().isEmpty() || schema.getElementColumnIndex() < 0) {
            return column;
        }
        String elementName = batch.getField(row, schema.getElementColumnIndex());
        return column.elements().stream()
                .filter(element -> element.name().equals(elementName))
                .findFirst()
                .orElse(column);
    }

    private String formatValue(Column definition, ColumnVector vector, int row, int minDecimalPlaces) {
        String canonicalText = ValueFormatter.formatValue(definition.withType(vector.type), vector.values[row]);
        if (style == Style.CANONICAL) {
            return canonicalText;
        }
        if (vector.type.isTemporal()) {
            return canonicalText
                    .replace('T', ' ')
                    .replaceFirst("(:\\d\\d):00(Z?)$", "$1$2")
                    .replace("Z", " UTC");
        }
        if (vector.statuses[row] == ValueStatus.TRACE) {
            return UiText.of("cell.trace");
        }
        UnitConversion conversion = UnitConversion.of(definition.unit(), schema.getUnitSystem());
        return VariableText.appendUnit(
                vector.type == ValueType.INTEGER
                        ? canonicalText
                        : formatDecimal(definition, conversion, vector.getNumber(row), minDecimalPlaces),
                conversion.targetUnit);
    }

    private String formatDecimal(Column definition, UnitConversion conversion, double value, int minDecimalPlaces) {
        boolean isCoordinate = definition.role() == ColumnRole.LATITUDE || definition.role() == ColumnRole.LONGITUDE;
        if (!conversion.isIdentity()) {
            return VariableText.formatRounded(
                    value, style == Style.ROUNDED || conversion.factor < MIN_ONE_PLACE_FACTOR ? 2 : 1);
        }
        if (style == Style.ROUNDED && !isCoordinate) {
            return VariableText.formatRounded(value, definition.unit().equals("%") ? 1 : 2);
        }
        BigDecimal decimal = BigDecimal.valueOf(value).stripTrailingZeros();

        return decimal.setScale(Math.max(decimal.scale(), Math.max(definition.scale(), minDecimalPlaces)))
                .toPlainString();
    }

    /** Returns the formatter of the rare values that the types from the planning sample cannot hold. */
    private CellFormatter getWidenedFormatter() {
        if (widenedFormatter == null) {
            List<Column> widenedColumns = schema.getColumns().stream()
                    .map(column -> switch (column.type()) {
                        case INTEGER -> column.withType(ValueType.DECIMAL);
                        case DATE -> column.withType(ValueType.TIMESTAMP);
                        default -> column;
                    })
                    .toList();
            widenedFormatter = new CellFormatter(new CellFormat(schema.withColumns(widenedColumns), style));
        }
        return widenedFormatter;
    }
}
