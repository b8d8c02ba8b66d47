package io.mapjoin.engine.schema;

import java.util.Arrays;
import java.util.List;

/** The tokens that people, programs and agencies write for a missing number or time. */
public final class NullTokens {
    private static final List<String> TOKENS = Arrays.asList(
            "NA", "na", "N/A", "n/a", "#N/A", "#n/a", "NaN", "nan", "NAN", "NaT", "NULL", "null", "Null", "None",
            "none", "NONE", "M", "m", "MM", "mq", "-", "--", "---", "?");
    private static final TokenSet TOKEN_SET = new TokenSet(TOKENS);

    private NullTokens() {}

    public static boolean isNullToken(String text) {
        return TOKENS.contains(text);
    }

    static boolean isNullToken(byte[] data, int from, int to) {
        return TOKEN_SET.contains(data, from, to);
    }
}
