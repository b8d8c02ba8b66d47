package io.mapjoin.engine.mapreduce;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.mapjoin.input.CliFixture;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CounterGroupTest {
    @Test
    void reportNamesJoinCounterGroupAsInFormat1(@TempDir Path directory) {
        JsonNode counters = new CliFixture(directory)
                .joinTexts("id,temp\nK7,1\n", "id,name\nK7,Harbour\n")
                .readReport()
                .get("counters");

        assertThat(counters)
                .filteredOn(counter -> counter.get("groupTitle").asText().equals("MapJoin"))
                .extracting(counter -> counter.get("group").asText())
                .hasSize(8)
                .containsOnly("io.mapjoin.cluster.task.JoinCounter");
    }
}
