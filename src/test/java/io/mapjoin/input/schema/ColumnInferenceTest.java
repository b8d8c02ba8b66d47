package io.mapjoin.input.schema;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnVector;
import io.mapjoin.engine.schema.EpochTime;
import io.mapjoin.engine.schema.FieldBatch;
import io.mapjoin.engine.schema.ObservationTime;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.TimeStep;
import io.mapjoin.engine.schema.ValueFormatter;
import io.mapjoin.engine.schema.ValueParser;
import io.mapjoin.engine.schema.ValueType;
import io.mapjoin.input.layout.ColumnNameClassifier;
import io.mapjoin.spec.column.ScaledUnit;
import java.time.LocalDateTime;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColumnInferenceTest {
    /** Infers columns from a header and rows whose fields are separated by semicolons. */
    private static List<Column> inferColumns(boolean isComplete, String header, List<String> rows) {
        return ColumnInference.inferColumns(
                Stream.of(header.split(";"))
                        .map(ColumnNameClassifier::inferColumn)
                        .toList(),
                rows.stream().map(row -> List.of(row.split(";", -1))).toList(),
                false,
                isComplete);
    }

    /** Returns the parsed values of the first column, with a question mark for null, or {@code text}. */
    private static String parseFirstColumn(String header, String rowsText) {
        List<String> rows = List.of(rowsText.split(" & "));
        Schema schema = new Schema(inferColumns(true, header, rows));
        if (schema.getColumn(0).type() == ValueType.TEXT) {
            return "text";
        }
        FieldBatch batch = FieldBatch.of(
                rows.stream().map(row -> List.of(row.split(";", -1))).toList(), schema.getColumnCount());
        ColumnVector vector = new ValueParser(schema).parseColumn(batch, 0);
        return IntStream.range(0, vector.size)
                .mapToObj(row ->
                        vector.isNull(row) ? "?" : ValueFormatter.formatValue(schema.getColumn(0), vector.values[row]))
                .collect(Collectors.joining(" "));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "n|1 & -2 & NA & mq|1 -2 ? ?",
                "n|1 & 2.5 & ***|1.0 2.5 ?",
                "n|+0020 & -0011|20 -11",
                "n|1 & 2 & x3|text",
                "n|007 & 120|text",
                "n|72530094846|text",
                "n|12E3 & 400|text",
                "n|+0020,1 & +0030,1|text",
                "station_id|1 & 2|text",
                "weatherCode|1 & 2|text",
                "rain_flag|0 & 1|text",
                "zip|10115|text",
                "month|01 & 12|1 12",
                "wind_dir|090 & 270|90.0 270.0",
                "rain|0.4 & T & -99.9 & -9999|0.4 0.0 ? ?",
                "temp|5 & -99.9 & 32766 & 150|5.0 ? ? 150.0",
                "temp (°C)|5 & 99.9 & -99|5.0 ? ?",
                "n|3 & -999 & 9999|3 ? 9999",
                "balance|-800 & -999 & 1200|-800 -999 1200",
                "wind|3 & 999.9|3.0 ?",
                "pressure|1003 & 999.9|1003.0 999.9",
                "visibility|800 & 9999|800.0 9999.0",
                "n|72 °F & 68°F|72.0 68.0",
                "n|72 °F & 20 °C|text",
                "n|12F & 14F|text",
                "latitude|40.78N & 33°54′S & -999|40.78 -33.9 ?",
                "longitude|-1,125 & 73,880|-1.125 73.88",
                "longitude|east & west|text"
            })
    void valuesDecideTheTypeAndCodes(String name, String rows, String expectedValues) {
        assertThat(parseFirstColumn(name, rows)).isEqualTo(expectedValues);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "a|-3,5 & 1,125 & ,5|-3.5 1.125 0.5",
                "a|1,013.2 & 998.5|1013.2 998.5",
                "a|1,234,567 & 1,013|1234567 1013",
                "a|1.013,2 & 998,5|1013.2 998.5",
                "a|1,013 & 998|1013 998",
                "a|1,013 & 1,020|text",
                "a|1,125 & 2.5|text",
                "a|3,5 & 2.125|3.5 2.125",
                "a|1.013 & 998|1.013 998.0",
                "a;b|1,013;0,5 & 1,020;1|1.013 1.02",
                "a;b|1,013;0.5 & 1,020;1|1013 1020",
                "a;b|1.013;0,5 & 998;1|1013 998",
                "a;b|1.013;0,5 & 1.020;1|text"
            })
    void separatorOfThousandsIsNeverGuessed(String header, String rows, String expectedValues) {
        assertThat(parseFirstColumn(header, rows)).isEqualTo(expectedValues);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "date|02/01/2023 & 25/01/2023|2023-01-02 2023-01-25",
                "date|02/01/2023 & 01/25/2023|2023-02-01 2023-01-25",
                "date|02/01/2023 & 03/01/2023|text",
                "date|25/01/2023 & 01/25/2023|text",
                "date|2023-01-01 & 2023-01-01 06:00|2023-01-01T00:00:00 2023-01-01T06:00:00",
                "time|2023-01-01T06:00+01:00|2023-01-01T05:00:00Z",
                "time|180105 & 190105|1801-05-01 1901-05-01",
                "time|1700000000|1700000000",
                "opened|19310101|1931-01-01",
                "counter|19310101|19310101",
                "season|2010-11|text",
                "day|2023-01-02|2023-01-02"
            })
    void timesGetTheirTypeAndOrder(String name, String rows, String expectedValues) {
        assertThat(parseFirstColumn(name, rows)).isEqualTo(expectedValues);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "date;time|2023-01-01;180105 & 2023-01-01;190205|2023-01-01T18:01:05",
                "time;date|6:30 PM;2023-01-01|2023-01-01T18:30:00",
                "date;hour|20230101;0600|2023-01-01T06:00:00",
                "date;time|2023-01-01 00:00:00;06:30|2023-01-01T06:30:00",
                "date;hour|20230101;6|2023-01-01T06:00:00",
                "Datum;Uhrzeit|01.01.2023;06:30|2023-01-01T06:30:00",
                "year;month;day;time|2023;1;1;0630|2023-01-01T06:30:00",
                "date;time|2023-01-01;15 & 2023-01-01;115|2023-01-01T00:00:00",
                "date;duration|2023-01-01;06:30|2023-01-01T00:00:00",
                "date|1990|1990-01-01T00:00:00"
            })
    void timeOfDayColumnCompletesTheDate(String header, String rowsText, LocalDateTime expectedTime) {
        List<String> rows = List.of(rowsText.split(" & "));
        Schema schema = new Schema(inferColumns(true, header, rows));
        FieldBatch batch = FieldBatch.of(List.of(List.of(rows.get(0).split(";"))), schema.getColumnCount());

        assertThat(EpochTime.toLocalDateTime(new ObservationTime(schema).computeTimes(batch).values[0]))
                .isEqualTo(expectedTime);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "temp (°C)|°C|temperature",
                "Temp °F|°F|temperature",
                "TempC|°C|temperature",
                "air_temp_deg_c|°C|temperature",
                "temp (0.1 °C)|0.1 °C|temperature",
                "temp_x10_c|''|temperature",
                "Temp (deg C, 2 m)|°C|temperature",
                "temp (2 m)|''|temperature",
                "temp_in|''|temperature",
                "soil_temp_10_cm|''|temperature",
                "temp_anomaly (°C)|Δ°C|''",
                "dew_point_f|°F|dew_point",
                "rain_mm|mm|precipitation",
                "precip_24h_in|in|precipitation",
                "rain_0.1mm|0.1 mm|precipitation",
                "Niederschlag (in mm)|mm|precipitation",
                "降水量（毫米）|mm|precipitation",
                "rain (mm/h)|mm/h|''",
                "rain_days|''|''",
                "snow depth (cm)|cm|snow_depth",
                "Wind [km/h]|km/h|wind_speed",
                "wind_speed_m_s|m/s|wind_speed",
                "wind_10m|''|wind_speed",
                "windDirection (°)|°|wind_direction",
                "Pressure (in)|inHg|pressure",
                "humidity %|%|relative_humidity",
                "sunshine_min|min|sunshine_duration",
                "level_min|''|''",
                "elevation_ft|ft|''",
                "vitamin_c|''|''",
                "mm|''|''"
            })
    void nameStatesUnitAndVariable(String name, String expectedUnit, String expectedVariable) {
        Column column = inferColumns(true, name, List.of("1.5")).get(0);

        assertThat(ScaledUnit.of(column)).hasToString(expectedUnit);
        assertThat(column.variable()).isEqualTo(expectedVariable);
    }

    @Test
    void columnThatIsEmptyInAPartialSampleMayHaveNumbers() {
        assertThat(inferColumns(false, "snow;remarks;rain", List.of(";;")))
                .extracting(Column::type)
                .containsExactly(ValueType.DECIMAL, ValueType.TEXT, ValueType.DECIMAL);
        assertThat(inferColumns(true, "snow;remarks;rain", List.of(";;")))
                .extracting(Column::type)
                .containsExactly(ValueType.TEXT, ValueType.TEXT, ValueType.DECIMAL);
    }

    @Test
    void yearWithoutCenturyGivesNoTime() {
        assertThat(new ObservationTime(new Schema(inferColumns(true, "year;month", List.of("98;1"))))
                        .getColumnIndexes())
                .isEmpty();
    }

    @Test
    void datesWithoutDaysCoverMonths() {
        assertThat(inferColumns(true, "date", List.of("2020-01", "2020-02"))
                        .get(0)
                        .timeStep())
                .isEqualTo(TimeStep.MONTH);
    }
}
