package io.mapjoin.engine.format.text;

import org.jspecify.annotations.Nullable;

/** The meaning of a double quote at the start of a delimited field. */
public enum QuoteMode {
    /** Like {@link #ENCLOSING}, but a quote that may equally be an ordinary character fails the read. */
    CHECKED,
    /** The quote encloses a value if the field has a valid closing quote. */
    ENCLOSING,
    /** The quote is an ordinary character. */
    LITERAL,
    /** The tab-separated fields of a result's part file, which are neither unquoted, trimmed nor escaped again. */
    ESCAPED;

    /** Returns the mode for a value of the quotes option, which is null if the user has not set it. */
    public static QuoteMode of(@Nullable Boolean quotesEncloseValues) {
        if (quotesEncloseValues == null) {
            return CHECKED;
        }
        return quotesEncloseValues ? ENCLOSING : LITERAL;
    }
}
