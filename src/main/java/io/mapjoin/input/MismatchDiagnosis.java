package io.mapjoin.input;

import io.mapjoin.error.KeySuggestion;
import io.mapjoin.i18n.Message;
import java.util.List;

/**
 * The probable cause of unmatched rows.
 *
 * @param suggestions join keys that match more rows; empty if the key is not the cause
 */
public record MismatchDiagnosis(Message message, List<KeySuggestion> suggestions) {
    static MismatchDiagnosis of(String messageKey, Object... arguments) {
        return new MismatchDiagnosis(Message.of(messageKey, arguments), List.of());
    }
}
