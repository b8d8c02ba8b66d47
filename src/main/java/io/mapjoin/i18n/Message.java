package io.mapjoin.i18n;

import java.util.List;
import java.util.Locale;
import java.util.ResourceBundle;

/**
 * A localizable message. {@link #toString} formats it in the language of the current default locale.
 *
 * @param key a key of the form {@code bundle.name}, looked up in {@code io/mapjoin/i18n/bundle.properties}; its value
 *     is a {@link java.util.Formatter} pattern
 * @param arguments the format arguments: strings, numbers or nested messages
 */
public record Message(String key, List<Object> arguments) {
    public static Message of(String key, Object... arguments) {
        return new Message(key, List.of(arguments));
    }

    public static boolean hasKey(String key) {
        return getBundle(key).containsKey(key);
    }

    private static ResourceBundle getBundle(String key) {
        return ResourceBundle.getBundle(
                "io.mapjoin.i18n." + key.substring(0, key.indexOf('.')),
                ResourceBundle.Control.getNoFallbackControl(ResourceBundle.Control.FORMAT_PROPERTIES));
    }

    @Override
    public String toString() {
        // Locale.US digits and grouping separators are valid in every supported language.
        return String.format(Locale.US, getBundle(key).getString(key), arguments.toArray());
    }
}
