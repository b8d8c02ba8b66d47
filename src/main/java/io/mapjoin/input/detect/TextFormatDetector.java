package io.mapjoin.input.detect;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mapjoin.engine.format.text.InputReadException;
import io.mapjoin.engine.format.text.InputSource;
import io.mapjoin.engine.format.text.RowFormat;
import io.mapjoin.engine.storage.FileRegion;
import io.mapjoin.error.ErrorCode;
import io.mapjoin.input.layout.DelimitedLayout;
import io.mapjoin.input.layout.FixedWidthLayout;
import io.mapjoin.input.layout.Layout;
import io.mapjoin.input.layout.LayoutCatalog;
import io.mapjoin.input.read.FilePrefix;
import io.mapjoin.input.read.InputErrorTranslator;
import io.mapjoin.input.read.ReadContext;
import io.mapjoin.spec.InputRole;
import io.mapjoin.spec.ReadOptions;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Detects the format of a text file from its first lines. It is thread-safe. */
final class TextFormatDetector {
    private static final int SHORT_PREFIX_BYTES = 2048;
    private static final int FULL_PREFIX_BYTES = 64 * 1024;
    private static final int FULL_PREFIX_LINES = 400;
    private static final int SHORT_PREFIX_LINES = 16;

    /**
     * The prefix is extended until it has this many lines, so that files with long rows also give a sufficient sample.
     */
    private static final int MIN_LINES = 8;

    private final InputRole role;
    private final ReadOptions options;
    private final ReadContext context;
    private final Charset charset;
    private final @Nullable Layout configuredLayout;

    /**
     * The most recent full detection. Files in a directory usually have the same format, which a short prefix confirms.
     */
    private volatile @Nullable CachedDetection cachedDetection;

    TextFormatDetector(InputRole role, ReadOptions options, ReadContext context) {
        this.role = role;
        this.options = options;
        this.context = context;
        String encoding = options.encoding();
        try {
            charset = encoding == null ? UTF_8 : Charset.forName(encoding);
        } catch (IllegalArgumentException e) {
            throw role.createValidationError(
                            "files.unknownEncoding", String.valueOf(encoding), role.getOptionName("encoding"))
                    .withCode(ErrorCode.WRONG_ENCODING);
        }
        String format = options.format();
        configuredLayout = format == null
                ? null
                : Layout.findById(format)
                        .orElseThrow(() -> role.createValidationError(
                                "files.unknownFormat",
                                format,
                                role.getOptionName("format"),
                                Layout.listAll().stream().map(Layout::id).collect(Collectors.joining(", "))));
    }

    boolean hasDetectedFile() {
        return cachedDetection != null;
    }

    /** Reads enough of {@code file} to recognize an archive, or the format of the previous file. */
    FilePrefix readShortPrefix(FileRegion file) throws IOException {
        CachedDetection cached = cachedDetection;
        return FilePrefix.read(
                file,
                context.storage(),
                SHORT_PREFIX_BYTES
                        + (cached == null ? 0 : (int) cached.detectedFile().source().headerBytes));
    }

    /** Returns the format of the file that starts with {@code rawPrefix}, or empty if it has no rows. */
    Optional<DetectedFile> detectFormat(FilePrefix rawPrefix) throws IOException {
        CachedDetection cached = cachedDetection;
        FilePrefix shortPrefix = rawPrefix.decodeToUtf8(resolveCharset(rawPrefix), context.storage());
        if (cached != null && cached.matchesPrefix(shortPrefix)) {
            return Optional.of(cached.applyToRegion(shortPrefix.getRegion(), role));
        }
        UnsupportedFormatDetector.validateFormat(shortPrefix, role);
        return detectFromPrefix(shortPrefix, cached);
    }

    /**
     * Returns the configured charset or, for a station list that is not valid UTF-8, the one that its layout declares.
     */
    private Charset resolveCharset(FilePrefix rawPrefix) throws IOException {
        Optional<Charset> layoutCharset = role == InputRole.STATIONS && options.encoding() == null
                ? LayoutCatalog.findCharset(new String(rawPrefix.getBytes(), StandardCharsets.ISO_8859_1))
                : Optional.empty();
        return layoutCharset.isPresent()
                        && !readPrefixLines(rawPrefix.getRegion(), FULL_PREFIX_BYTES, FULL_PREFIX_LINES)
                                .isUtf8()
                ? layoutCharset.get()
                : charset;
    }

    private Optional<DetectedFile> detectFromPrefix(FilePrefix shortPrefix, @Nullable CachedDetection cached)
            throws IOException {
        FileRegion region = shortPrefix.getRegion();
        if (cached != null && cached.detectedFile().headerStatus() == DetectedFile.HeaderStatus.PRESENT) {
            // In most directories the files differ only in columns or preamble, which a few rows are enough to detect.
            PrefixLines shortPrefixLines = readPrefixLines(
                    region,
                    (int) cached.detectedFile().source().headerBytes + 4 * SHORT_PREFIX_BYTES,
                    SHORT_PREFIX_LINES + cached.detectedFile().source().headerLineCount);
            Optional<DetectedFile> candidateFile = detectFromLines(shortPrefixLines);
            if (candidateFile.isPresent() && candidateFile.get().hasSimilarHeader(cached.detectedFile())) {
                return candidateFile;
            }
        }
        PrefixLines prefixLines = readPrefixLines(region, FULL_PREFIX_BYTES, FULL_PREFIX_LINES);
        Optional<DetectedFile> detectedFile = detectFromLines(prefixLines);
        if (detectedFile.isEmpty() && !prefixLines.isWholeFile()) {
            throw role.createValidationError(
                    "files.blankPrefix", region.name, prefixLines.getLines().size());
        }
        return detectedFile;
    }

    private Optional<DetectedFile> detectFromLines(PrefixLines prefixLines) throws IOException {
        Optional<FixedWidthLayout> fixedWidthLayout = configuredLayout instanceof FixedWidthLayout layout
                ? Optional.of(layout)
                : configuredLayout != null || options.separator() != null || isTabSeparated(prefixLines)
                        ? Optional.empty()
                        : FixedWidthLayoutDetector.detectLayout(prefixLines.getLines(), getSkipLineCount());
        Optional<DetectedFile> detectedFile = fixedWidthLayout.isPresent()
                ? Optional.of(createFixedWidthFile(
                        fixedWidthLayout.get().alignToRecords(prefixLines.getLines()), prefixLines))
                : detectDelimitedFile(prefixLines);
        if (detectedFile.isPresent()) {
            cachedDetection = CachedDetection.of(detectedFile.get(), prefixLines);
        }
        return detectedFile;
    }

    /**
     * Returns true if every non-blank line contains a tab. No fixed-width layout has tabs, so those layouts are then
     * not tried.
     */
    private static boolean isTabSeparated(PrefixLines prefixLines) {
        for (String line : prefixLines.getLines()) {
            if (!line.isBlank() && line.strip().indexOf('\t') < 0) {
                return false;
            }
        }
        return true;
    }

    private Optional<DetectedFile> detectDelimitedFile(PrefixLines prefixLines) {
        try {
            return new DelimitedFormatDetector(
                            role, options, (DelimitedLayout) configuredLayout, context.keepEmptyColumns())
                    .detectFormat(prefixLines);
        } catch (InputReadException e) {
            throw InputErrorTranslator.translateError(
                    e, role, e.source.headerLineCount, prefixLines.getPrefix().getRegion());
        }
    }

    private PrefixLines readPrefixLines(FileRegion region, int initialByteCount, int maxLines) throws IOException {
        for (long byteLimit = initialByteCount; ; byteLimit *= 8) {
            FilePrefix prefix = FilePrefix.read(region, context.storage(), (int) byteLimit);
            PrefixLines lines = new PrefixLines(prefix, getSkipLineCount() + maxLines);
            if (prefix.isComplete()
                    || lines.isLineLimitReached()
                    || lines.getContentLineCount() >= getSkipLineCount() + MIN_LINES) {
                return lines;
            }
            if (byteLimit > RowFormat.MAX_ROW_BYTES) {
                if (lines.getContentLineCount() == 0
                        && byteLimit - lines.getLineOffset(lines.getLines().size()) > RowFormat.MAX_ROW_BYTES / 2) {
                    throw role.createValidationError(
                            "input.rowTooLong",
                            region.name,
                            lines.getLines().size() + 1,
                            RowFormat.MAX_ROW_BYTES >> 20);
                }
                return lines;
            }
        }
    }

    private DetectedFile createFixedWidthFile(FixedWidthLayout layout, PrefixLines prefixLines) throws IOException {
        FileRegion region = prefixLines.getPrefix().getRegion();
        if (!layout.charset().equals(UTF_8) && options.encoding() == null && !prefixLines.isUtf8()) {
            return createFixedWidthFile(
                    layout,
                    readPrefixLines(region.withCharset(layout.charset()), FULL_PREFIX_BYTES, FULL_PREFIX_LINES));
        }
        int preambleLineCount = options.skip() != null
                ? getSkipLineCount()
                : FixedWidthLayoutDetector.countPreambleLines(layout, prefixLines.getLines());
        InputSource source = new InputSource(
                region,
                FixedWidthLayoutDetector.createFormat(layout, region, role),
                prefixLines.getLineOffset(preambleLineCount),
                preambleLineCount);
        return new DetectedFile(source, layout, layout.getColumns(), List.of(), DetectedFile.HeaderStatus.NONE);
    }

    private int getSkipLineCount() {
        return Objects.requireNonNullElse(options.skip(), 0);
    }
}
