package io.mapjoin.engine.format.text;

/** The field separator of a delimited line. */
public enum Separator {
    TAB('\t'),
    PIPE('|'),
    SEMICOLON(';'),
    COMMA(','),
    /** Any run of spaces, no-break spaces and tabs. */
    SPACES(' '),
    /** A run of two or more spaces, or a run that contains a tab. */
    WIDE_SPACES(' '),
    /** Like {@link #SPACES}, but the last field extends to the end of the line. */
    SPACES_THEN_TEXT(' ');

    public final char symbol;

    Separator(char symbol) {
        this.symbol = symbol;
    }

    public boolean isWhitespace() {
        return symbol == ' ';
    }
}
