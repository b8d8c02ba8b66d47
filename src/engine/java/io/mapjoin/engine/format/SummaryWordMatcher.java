package io.mapjoin.engine.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mapjoin.engine.buffer.KeyDictionary;
import io.mapjoin.engine.buffer.Utf8Buffer;
import java.util.Locale;

/** Matches the words that label a footer, in any letter case. Each thread needs its own instance. */
public final class SummaryWordMatcher {
    private static final KeyDictionary SUMMARY_WORDS = createDictionary(
            "total",
            "totals",
            "grand total",
            "subtotal",
            "sum",
            "mean",
            "average",
            "avg",
            "median",
            "count",
            "min",
            "max",
            "minimum",
            "maximum",
            "summe",
            "gesamt",
            "gesamtsumme",
            "gesamtergebnis",
            "zwischensumme",
            "insgesamt",
            "mittel",
            "mittelwert",
            "durchschnitt",
            "somme",
            "moyenne",
            "total général",
            "suma",
            "promedio",
            "total general",
            "totale",
            "totaal",
            "итого",
            "всего",
            "合计",
            "总计",
            "小计",
            "共计",
            "总和",
            "平均",
            "平均值",
            "合計",
            "總計",
            "小計");
    /** A limit above the UTF-8 length of every summary word. */
    private static final int MAX_WORD_BYTES = 24;

    private static final byte[] FULL_WIDTH_COLON = "：".getBytes(UTF_8);

    private final Utf8Buffer scratchBuffer = new Utf8Buffer(MAX_WORD_BYTES);

    /** Stores each of {@code words} in lower case, in upper case and capitalized, with ASCII letters in lower case. */
    private static KeyDictionary createDictionary(String... words) {
        KeyDictionary dictionary = new KeyDictionary();
        Utf8Buffer foldedWord = new Utf8Buffer(MAX_WORD_BYTES);
        for (String word : words) {
            String upperCaseWord = word.toUpperCase(Locale.ROOT);
            for (String variant : new String[] {word, upperCaseWord, upperCaseWord.charAt(0) + word.substring(1)}) {
                Utf8Buffer bytes = Utf8Buffer.of(variant);
                foldAsciiCase(bytes.data, 0, bytes.length, foldedWord);
                dictionary.intern(foldedWord.data, 0, foldedWord.length);
            }
        }
        return dictionary;
    }

    /** Returns true if {@code text[from, to)} is a summary word, optionally followed by a year and punctuation. */
    public boolean isSummaryWord(byte[] text, int from, int to) {
        int wordEnd = trimPunctuation(text, from, trimYear(text, from, trimPunctuation(text, from, to)));
        if (wordEnd - from > MAX_WORD_BYTES) {
            return false;
        }
        foldAsciiCase(text, from, wordEnd, scratchBuffer);
        return SUMMARY_WORDS.find(scratchBuffer.data, 0, scratchBuffer.length) != KeyDictionary.ABSENT;
    }

    /** Returns the end of {@code text[from, to)} without a trailing space and four digits. */
    public static int trimYear(byte[] text, int from, int to) {
        int spaceOffset = to - 5;
        boolean hasYear = spaceOffset > from && text[spaceOffset] == ' ';
        for (int offset = spaceOffset + 1; hasYear && offset < to; offset++) {
            hasYear = Character.isDigit(text[offset]);
        }
        return hasYear ? spaceOffset : to;
    }

    private static void foldAsciiCase(byte[] text, int from, int to, Utf8Buffer target) {
        target.length = 0;
        byte[] out = target.reserve(to - from);
        for (int offset = from; offset < to; offset++) {
            out[offset - from] =
                    text[offset] >= 'A' && text[offset] <= 'Z' ? (byte) (text[offset] | 0x20) : text[offset];
        }
        target.length = to - from;
    }

    /** Returns the end of {@code text[from, to)} without trailing spaces, ASCII punctuation and a full-width colon. */
    public static int trimPunctuation(byte[] text, int from, int to) {
        int end = to;
        while (end > from && text[end - 1] >= ' ' && !Character.isDigit(text[end - 1]) && text[end - 1] < 'A') {
            end--;
        }
        boolean hasFullWidthColon = end - from >= FULL_WIDTH_COLON.length;
        for (int index = 0; hasFullWidthColon && index < FULL_WIDTH_COLON.length; index++) {
            hasFullWidthColon = text[end - FULL_WIDTH_COLON.length + index] == FULL_WIDTH_COLON[index];
        }
        return hasFullWidthColon ? end - FULL_WIDTH_COLON.length : end;
    }
}
