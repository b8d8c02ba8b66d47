package io.mapjoin.input.layout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.engine.schema.NullRule;
import io.mapjoin.engine.schema.UnitConversion;
import io.mapjoin.util.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LayoutFilesTest {
    private static final Path RESOURCE_DIRECTORY = Path.of("src/main/resources/io/mapjoin/input/layout");
    private static final Set<String> OTHER_UNITS =
            Set.of("", "%", "°", "h", "min", "s", "okta", "Bft", "J/cm²", "W/m²", "g/m³");
    private static final Set<String> VARIABLES = Set.of("""
            temperature ground_temperature soil_temperature water_temperature wet_bulb_temperature dew_point
            temperature_anomaly degree_days running_degree_days relative_humidity absolute_humidity vapour_pressure
            sea_level_pressure station_pressure pressure_change wind_speed wind_gust wind_direction wind_force wind_run
            precipitation running_precipitation max_precipitation precipitation_anomaly precipitation_duration
            snowfall snow_depth snow_water_equivalent evaporation frost_depth ice_thickness
            sunshine_duration relative_sunshine radiation_sum irradiance zenith_angle cloud_cover cloud_height visibility
            wave_height wave_period wave_direction water_level count occurrence time_of_day""".split("\\s"));

    static Stream<String> listLayoutIds() {
        return Layout.listAll().stream().map(Layout::id).filter(id -> !id.equals("table"));
    }

    @Test
    void indexListsEveryLayoutFile() throws IOException {
        try (Stream<Path> files = Files.list(RESOURCE_DIRECTORY)) {
            assertThat(files.map(file -> file.getFileName().toString().replace(".json", "")))
                    .containsExactlyInAnyOrderElementsOf(
                            Stream.concat(listLayoutIds(), Stream.of("index", "parts", "result"))
                                    .toList());
        }
    }

    @ParameterizedTest
    @MethodSource("listLayoutIds")
    void declaresConsistentColumns(String id) throws IOException {
        JsonNode root =
                Json.MAPPER.readTree(RESOURCE_DIRECTORY.resolve(id + ".json").toFile());
        assertThat(root.path("source").asText()).isNotBlank();
        for (JsonNode variant : root.path("variants")) {
            assertThat(LayoutFile.toStrings(variant.path("header"))).containsAll(variant.path("fields")::fieldNames);
        }
        // This also loads the entries that have a pattern instead of names.
        ColumnDeclaration.parseEntries(LayoutFile.readColumns(id), root.path("defaults"))
                .forEach(declaration -> assertConsistent(declaration.createColumn("X")));
        Layout layout = Layout.findById(id).orElseThrow();
        if (layout instanceof DelimitedLayout delimitedLayout) {
            assertThat(delimitedLayout.knownColumns()).extracting(Column::name).doesNotHaveDuplicates();
            delimitedLayout.listVariants().forEach(LayoutFilesTest::assertDelimitedColumns);
        } else {
            List<Column> columns = ((FixedWidthLayout) layout).getColumns();
            assertThat(columns).extracting(Column::name).doesNotHaveDuplicates();
            assertThat(columns).allSatisfy(LayoutFilesTest::assertDescribed);
            assertThat(columns).extracting(Column::name).containsAll(listReferencedNames(columns));
        }
    }

    private static void assertDelimitedColumns(DelimitedLayout layout) {
        assertThat(layout.knownColumns())
                .allSatisfy(LayoutFilesTest::assertConsistent)
                .allSatisfy(LayoutFilesTest::assertDescribed);
        for (String name : listReferencedNames(layout.knownColumns())) {
            // An index after all positional columns makes the layout resolve the name.
            assertThat(layout.resolveColumn(100, name).description()).as(name).isNotEmpty();
        }
    }

    private static List<String> listReferencedNames(List<Column> columns) {
        return columns.stream()
                .flatMap(column -> column.nullRules().stream())
                .flatMap(NullRule::getReferencedNames)
                .toList();
    }

    private static void assertDescribed(Column column) {
        if (column.role() == ColumnRole.OTHER || column.role().isTemperature()) {
            assertThat(column.description()).as(column.name()).isNotEmpty();
        }
    }

    private static void assertConsistent(Column column) {
        if (!column.variable().isEmpty()) {
            assertThat(VARIABLES).contains(column.variable());
            assertThat(column.type().isNumeric()).as(column.name()).isTrue();
        }
        if (!OTHER_UNITS.contains(column.unit())) {
            assertThat(UnitConversion.listConvertibleUnits()).contains(column.unit());
        }
        column.elements().forEach(LayoutFilesTest::assertConsistent);
    }

    @Test
    void bindsColumnsAsJacksonDoesInReports() throws IOException {
        JsonNode entry = Json.MAPPER.readTree("""
                {"role": "max_temperature", "type": "decimal", "step": "year", "variable": "v", "description": "d",
                 "unit": "K", "scale": 2, "missing": ["-9"], "trace": ["T"], "range": [-1, 2.5], "subfields": true,
                 "omitsThousand": true, "suffixes": ["V"], "failedSuffixes": ["s"],
                 "nullRules": [{"missing": true, "when": [
                   {"column": "q", "subfield": 2, "equals": ["1"], "startsWith": ["2"], "contains": "3", "notEmpty": true}]}]}
                """);
        assertThat(ColumnBinder.bindColumn(entry)).isEqualTo(Json.MAPPER.treeToValue(entry, Column.class));
    }

    @Test
    void rejectsUnknownKeys() throws IOException {
        JsonNode entries = Json.MAPPER.readTree("[{\"name\": \"TMAX\", \"scales\": 1}]");
        List<ColumnDeclaration> declarations = ColumnDeclaration.parseEntries(entries, entries.path("defaults"));
        assertThatThrownBy(() -> ColumnDeclaration.createAllColumns(declarations))
                .hasMessageContaining("scales");
        assertThatThrownBy(() -> new FileSignature(entries.get(0))).hasMessageContaining("Unknown key name");
        assertThatThrownBy(() -> new LayoutFile("classic", Set.of("title"))).hasMessageContaining("Unknown key source");
    }
}
