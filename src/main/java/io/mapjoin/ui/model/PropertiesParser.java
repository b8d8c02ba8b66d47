package io.mapjoin.ui.model;

import io.mapjoin.error.ErrorCode;
import io.mapjoin.error.MapJoinException;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;

/** Parses Hadoop properties from user input with one {@code NAME=VALUE} pair per line. */
public final class PropertiesParser {
    private PropertiesParser() {}

    /** Parses {@code text}. Throws {@link MapJoinException} for a non-blank line that is not {@code NAME=VALUE}. */
    public static Map<String, String> parseProperties(String text) {
        Map<String, String> properties = new TreeMap<>();
        for (String line : text.lines().filter(StringUtils::isNotBlank).toList()) {
            String[] parts = line.split("=", 2);
            if (parts.length < 2 || !parts[0].strip().matches("\\S+")) {
                throw MapJoinException.invalidJob("common.badProperty", StringUtils.abbreviate(line.strip(), 60))
                        .withCode(ErrorCode.INVALID_PROPERTY);
            }
            properties.put(parts[0].strip(), parts[1].strip());
        }
        return properties;
    }
}
