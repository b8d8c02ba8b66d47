package io.mapjoin.engine.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;

/** A few short strings that are compared with UTF-8 text without allocation. */
final class TokenSet {
    private final byte[][] tokens;

    TokenSet(List<String> tokens) {
        this.tokens = tokens.stream().map(token -> token.getBytes(UTF_8)).toArray(byte[][]::new);
    }

    boolean contains(byte[] data, int from, int to) {
        for (byte[] token : tokens) {
            if (token.length == to - from && startsWith(data, from, token)) {
                return true;
            }
        }
        return false;
    }

    /** Returns the length in bytes of the first token with which {@code data[from, to)} starts, or 0. */
    int matchPrefix(byte[] data, int from, int to) {
        for (byte[] token : tokens) {
            if (token.length <= to - from && startsWith(data, from, token)) {
                return token.length;
            }
        }
        return 0;
    }

    private static boolean startsWith(byte[] data, int from, byte[] token) {
        for (int index = 0; index < token.length; index++) {
            if (data[from + index] != token[index]) {
                return false;
            }
        }
        return true;
    }
}
