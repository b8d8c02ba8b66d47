package io.mapjoin.util;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.engine.schema.ColumnRole;
import java.io.IOException;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class JsonTest {
    @Test
    void enumNamesIgnoreTurkishCaseRules() throws IOException {
        Locale originalLocale = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag("tr-TR"));
        try {
            // A copy of the mapper has no cached serializers.
            assertThat(Json.MAPPER.copy().writeValueAsString(ColumnRole.TIME)).isEqualTo("\"time\"");
            assertThat(Json.MAPPER.copy().readValue("[\"time\", \"TIME\", \"tıme\"]", ColumnRole[].class))
                    .containsExactly(ColumnRole.TIME, ColumnRole.TIME, ColumnRole.TIME);
        } finally {
            Locale.setDefault(originalLocale);
        }
    }
}
