package io.mapjoin.input.detect;

import io.mapjoin.engine.format.text.FixedWidthFormat;
import io.mapjoin.engine.format.text.InputSource;
import io.mapjoin.engine.format.text.RowFormat;
import io.mapjoin.engine.storage.FileRegion;
import io.mapjoin.input.layout.FixedWidthLayout;
import io.mapjoin.input.read.FilePrefix;
import io.mapjoin.spec.InputRole;

/** The result of one full detection, which is reused for files that start in the same way. */
record CachedDetection(DetectedFile detectedFile, FilePrefix prefix, String firstLineShape) {
    static CachedDetection of(DetectedFile detectedFile, PrefixLines prefixLines) {
        return new CachedDetection(detectedFile, prefixLines.getPrefix(), computeFirstLineShape(prefixLines));
    }

    /**
     * Returns true if the file has the same preamble and header bytes as the cached file or, if there are none, the
     * same shape of first line.
     */
    boolean matchesPrefix(FilePrefix shortPrefix) {
        InputSource source = detectedFile.source();
        int headerByteCount = (int) source.headerBytes;
        // A file that has only a header gives no information about the row format.
        boolean hasDataRows = prefix.getBytes().length > headerByteCount;
        if (!hasDataRows
                || (detectedFile.layout() instanceof FixedWidthLayout layout && layout.hasVariablePositions())
                || !shortPrefix.getRegion().charset.equals(source.region.charset)
                || detectedFile.headerStatus() == DetectedFile.HeaderStatus.AMBIGUOUS) {
            return false;
        }
        if (headerByteCount > 0) {
            boolean endsWithNewline = prefix.getBytes()[headerByteCount - 1] == '\n';
            return endsWithNewline
                    && shortPrefix.startsWith(prefix.getBytes(), headerByteCount)
                    && (source.format instanceof FixedWidthFormat
                            ? detectedFile.layout() instanceof FixedWidthLayout
                            : detectedFile.hasHeader());
        }
        PrefixLines firstLines = new PrefixLines(shortPrefix, 1);
        if (detectedFile.layout() instanceof FixedWidthLayout layout) {
            return !firstLines.getLines().isEmpty()
                    && FixedWidthLayoutDetector.isRecord(
                            layout, firstLines.getLines().get(0));
        }
        return !firstLines.getLines().isEmpty()
                && computeFirstLineShape(firstLines).equals(firstLineShape);
    }

    /** Returns the shape of the first line without minus signs, with each digit sequence collapsed to one {@code 0}. */
    private static String computeFirstLineShape(PrefixLines prefixLines) {
        StringBuilder shape = new StringBuilder();
        for (char symbol : FieldType.toShape(
                        prefixLines.getLines().isEmpty()
                                ? ""
                                : prefixLines.getLines().get(0))
                .toCharArray()) {
            if (symbol != '-' && (symbol != '0' || shape.isEmpty() || shape.charAt(shape.length() - 1) != '0')) {
                shape.append(symbol);
            }
        }
        return shape.toString();
    }

    DetectedFile applyToRegion(FileRegion region, InputRole role) {
        InputSource source = detectedFile.source();
        RowFormat format = detectedFile.layout() instanceof FixedWidthLayout layout && layout.takesIdFromFileName()
                ? FixedWidthLayoutDetector.createFormat(layout, region, role)
                : source.format;
        return detectedFile.withSource(new InputSource(region, format, source.headerBytes, source.headerLineCount));
    }
}
