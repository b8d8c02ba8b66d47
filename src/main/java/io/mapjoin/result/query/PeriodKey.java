package io.mapjoin.result.query;

import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.engine.schema.ObservationTime;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.TimeStep;
import io.mapjoin.engine.schema.ValueType;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** A group key that is derived from the observation's time. */
enum PeriodKey implements GroupKey {
    YEAR(ColumnRole.YEAR, ValueType.INTEGER, TimeStep.YEAR, "year(day)", "%s"),
    MONTH(ColumnRole.OTHER, ValueType.TEXT, TimeStep.MONTH, "date_trunc('month', day)", "strftime(%s, '%%Y-%%m')"),
    DAY(ColumnRole.TIME, ValueType.DATE, TimeStep.DAY, "day", "epoch_us(%s)"),
    MONTH_OF_YEAR(ColumnRole.MONTH, ValueType.INTEGER, TimeStep.MONTH, "month(day)", "%s");

    private final ColumnRole role;
    private final ValueType type;
    /** The longest period that a row may cover without spanning several groups. */
    private final TimeStep maxTimeStep;
    /** The expression by which station-days are grouped and ordered. */
    final String groupSql;
    /** Converts {@link #groupSql} to the value of the output column. */
    final String outputSqlFormat;

    PeriodKey(ColumnRole role, ValueType type, TimeStep maxTimeStep, String groupSql, String outputSqlFormat) {
        this.role = role;
        this.type = type;
        this.maxTimeStep = maxTimeStep;
        this.groupSql = groupSql;
        this.outputSqlFormat = outputSqlFormat;
    }

    static List<PeriodKey> listSupportedKeys(Schema schema) {
        ObservationTime time = new ObservationTime(schema);
        return Arrays.stream(values())
                .filter(key ->
                        !time.getColumnIndexes().isEmpty() && time.getTimeStep().compareTo(key.maxTimeStep) <= 0)
                .toList();
    }

    String getName() {
        return name().toLowerCase(Locale.ROOT);
    }

    Column toColumn() {
        return Column.of(getName(), role).withType(type);
    }
}
