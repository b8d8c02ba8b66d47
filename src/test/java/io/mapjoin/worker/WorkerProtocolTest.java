package io.mapjoin.worker;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.error.ErrorCode;
import io.mapjoin.error.ErrorDetails;
import io.mapjoin.error.ErrorScope;
import io.mapjoin.error.KeySuggestion;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.util.Json;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class WorkerProtocolTest {
    @Test
    void errorKeepsCodeScopeMessageAndDetails() throws IOException {
        ErrorDetails details =
                new ErrorDetails.KeyAlternatives(List.of(new KeySuggestion(List.of("a,b"), List.of("id"))));
        MapJoinException sentError = MapJoinException.invalidInput(ErrorScope.STATIONS, "input.noRows", "list.csv")
                .withCode(ErrorCode.AMBIGUOUS_KEY)
                .withDetails(details);

        String json = Json.MAPPER.writeValueAsString(WorkerProtocol.SerializedError.of(sentError));
        MapJoinException receivedError = Json.MAPPER
                .readValue(json, WorkerProtocol.SerializedError.class)
                .toException();

        assertThat(receivedError.getCode()).isEqualTo(ErrorCode.AMBIGUOUS_KEY);
        assertThat(receivedError.getScope()).isEqualTo(ErrorScope.STATIONS);
        assertThat(receivedError.getDetails()).isEqualTo(details);
        assertThat(receivedError).hasMessageContaining("list.csv");
    }
}
