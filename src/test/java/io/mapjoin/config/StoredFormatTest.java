package io.mapjoin.config;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.core.JacksonException;
import io.mapjoin.backend.remote.RunRecord;
import io.mapjoin.engine.schema.NullRule;
import io.mapjoin.result.metadata.Report;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.util.Json;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Verifies that renaming a field or an enum constant cannot change a stored file unnoticed. */
class StoredFormatTest {
    private static final List<Class<?>> ROOT_TYPES = List.of(
            JobSpec.class,
            Report.class,
            ClusterProfileRepository.ProfilesDto.class,
            RunHistory.class,
            UserSettings.class,
            PropertyApprovals.ApprovedDigests.class,
            RunRecord.class);

    /** The values that stored files may contain, by the simple name of the enum. Values may only be added. */
    private static final Map<String, String> STORED_ENUM_VALUES = Map.ofEntries(
            Map.entry("JoinType", "left inner anti"),
            Map.entry("DuplicateKeyPolicy", "stop first last all"),
            Map.entry("Separator", "tab pipe semicolon comma spaces wide_spaces spaces_then_text"),
            Map.entry("Status", "done failed cancelled detached"),
            Map.entry("RecentListType", "weather stations jobs"),
            Map.entry(
                    "Reason",
                    "hidden readme station_list observations earlier_result job_file empty unfinished duplicate link export"),
            Map.entry(
                    "ColumnRole",
                    "id name latitude longitude elevation time clock year month day hour minute temperature max_temperature min_temperature quality element other"),
            Map.entry("TimeStep", "day month year"),
            Map.entry("PartFormat", "tsv parquet"),
            Map.entry("UnitSystem", "original metric imperial"),
            Map.entry("ValueType", "text integer decimal date timestamp"),
            Map.entry("CommaUsage", "unknown decimal decimal_with_point_groups thousands"),
            Map.entry("DateOrder", "unknown day_first month_first"));

    private static Set<Class<?>> findStoredTypes() {
        Set<Class<?>> types = new LinkedHashSet<>();
        ROOT_TYPES.forEach(type -> collectTypes(type, types));
        return types;
    }

    private static void collectTypes(Type type, Set<Class<?>> types) {
        if (type instanceof ParameterizedType parameterizedType) {
            Arrays.stream(parameterizedType.getActualTypeArguments())
                    .forEach(argument -> collectTypes(argument, types));
        } else if (type instanceof Class<?> storedClass && types.add(storedClass) && isStoredObject(storedClass)) {
            listStoredFields(storedClass).forEach(field -> collectTypes(field.getGenericType(), types));
        }
    }

    private static boolean isStoredObject(Class<?> type) {
        return type.getName().startsWith("io.mapjoin.") && !type.isEnum();
    }

    private static List<Field> listStoredFields(Class<?> type) {
        return Arrays.stream(type.getDeclaredFields())
                .filter(field -> (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0)
                .toList();
    }

    @Test
    void everyStoredComponentHasExplicitKey() {
        assertThat(findStoredTypes())
                .filteredOn(StoredFormatTest::isStoredObject)
                .contains(NullRule.class, Report.Timings.class, RunRecord.SubmittedApplication.class)
                .allSatisfy(type -> assertThat(listStoredFields(type))
                        .as(type.getName())
                        .isNotEmpty()
                        .allSatisfy(StoredFormatTest::assertExplicitKey));
    }

    private static void assertExplicitKey(Field field) {
        assertThat(field.getAnnotation(JsonProperty.class))
                .as("@JsonProperty of %s", field)
                .isNotNull()
                .matches(annotation -> !annotation.value().isEmpty());
    }

    @Test
    void storedEnumValuesRoundTrip() throws JacksonException {
        List<Class<?>> enumTypes =
                findStoredTypes().stream().filter(Class::isEnum).toList();

        assertThat(enumTypes)
                .extracting(Class::getSimpleName)
                .containsExactlyInAnyOrderElementsOf(STORED_ENUM_VALUES.keySet());
        for (Class<?> type : enumTypes) {
            for (String value :
                    STORED_ENUM_VALUES.getOrDefault(type.getSimpleName(), "").split(" ", -1)) {
                String json = '"' + value + '"';
                assertThat(Json.MAPPER.writeValueAsString(Json.MAPPER.readValue(json, type)))
                        .isEqualTo(json);
            }
        }
    }
}
