package io.mapjoin.error;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;

/** The values of an error that code acts on. They cross the worker protocol as JSON. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
@JsonSubTypes({
    @JsonSubTypes.Type(ErrorDetails.KeyAlternatives.class),
    @JsonSubTypes.Type(ErrorDetails.YarnApplication.class)
})
public sealed interface ErrorDetails {
    /** The join keys between which the user must choose. */
    record KeyAlternatives(List<KeySuggestion> suggestions) implements ErrorDetails {}

    /** The application that the run left on the cluster. */
    record YarnApplication(String applicationId) implements ErrorDetails {}
}
