package io.mapjoin.input.read;

import io.mapjoin.engine.format.RejectedRow;
import io.mapjoin.engine.format.RowBatch;
import io.mapjoin.engine.format.text.InputReadException;
import io.mapjoin.engine.format.text.InputSource;
import io.mapjoin.engine.format.text.LineBuffer;
import io.mapjoin.engine.format.text.RowFormat;
import io.mapjoin.engine.format.text.RowReader;
import io.mapjoin.engine.storage.FileRegion;
import io.mapjoin.engine.storage.StorageClient;
import io.mapjoin.error.ErrorCode;
import io.mapjoin.error.ExceptionMessages;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.i18n.Message;
import io.mapjoin.spec.InputRole;
import java.util.OptionalLong;

/** Translates the exceptions of row readers into user-facing errors. */
public final class InputErrorTranslator {
    private InputErrorTranslator() {}

    /** Translates {@code error} from a reader that started at the first data row of the file. */
    public static MapJoinException translateError(InputReadException error, InputRole role) {
        return translateError(error, role, error.source.headerLineCount, error.source.region);
    }

    /** Translates {@code error} from a reader that started after {@code precedingLineCount} lines of {@code file}. */
    public static MapJoinException translateError(
            InputReadException error, InputRole role, long precedingLineCount, FileRegion file) {
        long lineNumber = precedingLineCount + error.lineNumber;
        return switch (error.kind) {
            case ROW_TOO_LONG ->
                role.createValidationError("input.rowTooLong", file.name, lineNumber, RowFormat.MAX_ROW_BYTES >> 20);
            case WRONG_ENCODING ->
                role.createValidationError(
                                "input.wrongEncoding",
                                file.name,
                                lineNumber,
                                file.charset,
                                role.getOptionName("encoding"))
                        .withCode(ErrorCode.WRONG_ENCODING);
            case QUOTE_ENCLOSES_ROWS, LONE_QUOTE ->
                role.createValidationError(
                                error.kind == InputReadException.Kind.LONE_QUOTE
                                        ? "input.loneQuote"
                                        : "input.quoteEnclosesRows",
                                file.name,
                                lineNumber,
                                role.getOptionName("quotes"))
                        .withCode(ErrorCode.AMBIGUOUS_QUOTE);
            case UNREADABLE_TIME ->
                role.createValidationError("lookup.unreadableTime", file.name, lineNumber, error.detail);
            case FILE_CHANGED -> role.createValidationError("input.changed", file.name);
            case HEADER_MISMATCH -> role.createValidationError("input.conflictingHeader", file.name, lineNumber);
            case UNREADABLE -> role.createValidationError("input.unreadable", file.name, describeCause(error));
            case NON_EMPTY_TRAILING_FIELD, DUPLICATE_KEY ->
                throw new IllegalArgumentException(
                        "error.kind must be handled by the caller (non-empty trailing field or duplicate key)", error);
        };
    }

    private static Object describeCause(InputReadException error) {
        if (error.getCause() != null) {
            return ExceptionMessages.describeCause(error);
        }
        return error.detail.isEmpty() ? Message.of("cause.truncated") : error.detail;
    }

    /**
     * Counts the lines before the row at which the failed reader started. Returns empty if no row starts at
     * {@code error.firstRowOffset}: the reader then started inside a quoted value, and {@code error} is spurious.
     *
     * @throws InputReadException if the file has an error before that offset
     */
    public static OptionalLong countPrecedingLines(InputReadException error, InputSource source, StorageClient storage)
            throws InputReadException {
        if (error.firstRowOffset <= source.headerBytes || error.lineNumber == 0) {
            return OptionalLong.of(source.headerLineCount);
        }
        try (RowReader reader = new RowReader(storage, source, 0, error.firstRowOffset, new LineBuffer())) {
            RowBatch batch = new RowBatch();
            boolean hasMoreRows = true;
            while (hasMoreRows) {
                hasMoreRows = reader.readBatch(batch);
            }
            return reader.getOffset() == error.firstRowOffset
                    ? OptionalLong.of(source.headerLineCount + reader.getLinesRead())
                    : OptionalLong.empty();
        }
    }

    public static Message describeRejection(RejectedRow.Reason reason, int actual, int expected) {
        return switch (reason) {
            case FIELD_COUNT -> Message.of("input.reject.fieldCount", actual, expected);
            case SHORT_RECORD -> Message.of("input.reject.shortRecord", actual, expected);
            case UNDECODABLE -> Message.of("input.reject.undecodable", actual, expected);
            case FOOTER -> Message.of("input.reject.footer");
        };
    }
}
