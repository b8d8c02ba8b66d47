package io.mapjoin.input.detect;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.mapjoin.error.ErrorCode;
import io.mapjoin.input.read.FilePrefix;
import io.mapjoin.spec.InputRole;
import java.util.Map;

/** Detects files in unsupported formats and names the format in the error. */
final class UnsupportedFormatDetector {
    private static final int PROBE_BYTES = 512;
    private static final String MARKUP_REGEX = "(?is)<(\\?xml|!doctype|!--|html|head|body|error)\\b.*";
    private static final String JSON_REGEX = "(?s)(\\[\\s*)*\\{\\s*\".*|\\[\\s*\\[.*";

    /** The format names by magic bytes, which are decoded as Latin-1. */
    private static final Map<String, String> FORMATS_BY_MAGIC = Map.of(
            "%PDF", "PDF",
            "\u00D0\u00CF\u0011\u00E0", ".xls (or .xlsx with a password)",
            "PAR1\u0015", "Parquet",
            "CDF\u0001", "NetCDF",
            "\u0089HDF", "NetCDF/HDF5",
            "(\u00B5/\u00FD", "zstd",
            "\u00FD7zXZ", "xz",
            "7z\u00BC\u00AF", "7z",
            "Rar!", "RAR",
            "\u001F\u009D", "compress (.Z)");

    private UnsupportedFormatDetector() {}

    static void validateFormat(FilePrefix prefix, InputRole role) {
        String fileName = prefix.getRegion().name;
        String prefixText =
                new String(prefix.getBytes(), 0, Math.min(PROBE_BYTES, prefix.getBytes().length), ISO_8859_1);
        for (Map.Entry<String, String> magic : FORMATS_BY_MAGIC.entrySet()) {
            if (prefixText.startsWith(magic.getKey())) {
                throw role.createValidationError("files.unsupportedFormat", fileName, magic.getValue());
            }
        }
        if (prefixText.startsWith("version https://git-lfs")) {
            throw role.createValidationError("files.lfsPointer", fileName);
        }
        String text = prefixText.replace("\u00EF\u00BB\u00BF", "").strip();
        if (text.startsWith("<") && text.matches(MARKUP_REGEX)) {
            throw role.createValidationError("files.webPage", fileName);
        }
        if ((text.startsWith("[") || text.startsWith("{")) && text.matches(JSON_REGEX)) {
            throw role.createValidationError("files.unsupportedFormat", fileName, "JSON");
        }
        if (prefixText.indexOf(0) >= 0) {
            throw role.createValidationError("files.binary", fileName, role.getOptionName("encoding"))
                    .withCode(ErrorCode.WRONG_ENCODING);
        }
    }
}
