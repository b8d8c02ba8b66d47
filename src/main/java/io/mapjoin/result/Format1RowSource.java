package io.mapjoin.result;

import io.mapjoin.engine.buffer.Utf8Buffer;
import io.mapjoin.engine.schema.TextEscapes;

/**
 * The rows of a result in format 1, in the escaped form of {@link TextEscapes}. Those parts do not distinguish a typed
 * {@code \t} from a tab, so every backslash is taken as typed.
 */
record Format1RowSource(RowSource partRows) implements RowSource {
    @Override
    public long getRowCount() {
        return partRows.getRowCount();
    }

    @Override
    public TsvPage readPage(long firstRow, int maxRowCount) {
        TsvPage page = partRows.readPage(firstRow, maxRowCount);
        Utf8Buffer text = page.buffer();
        if (!TextEscapes.containsBackslash(text.data, page.startOffset(), text.length)) {
            return page;
        }
        Utf8Buffer escapedText = new Utf8Buffer(text.length);
        for (int start = page.startOffset(), offset = start; offset < text.length; offset++) {
            if (text.data[offset] == '\t' || text.data[offset] == '\n') {
                TextEscapes.appendEscaped(text.data, start, offset, escapedText);
                escapedText.append((char) text.data[offset]);
                start = offset + 1;
            }
        }
        return new TsvPage(escapedText, 0, page.columnCount());
    }

    @Override
    public void close() {
        partRows.close();
    }
}
