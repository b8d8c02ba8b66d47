package io.mapjoin.i18n;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;

/**
 * Verifies that the message bundles and the source code are consistent. The source must contain each key in full, or as
 * a prefix that ends in a dot.
 */
class BundlesTest {
    private static final Path BUNDLE_DIRECTORY = Path.of("src/main/resources/io/mapjoin/i18n");
    private static final String CHINESE_SUFFIX = "_zh_CN.properties";
    private static final String GUI_SUFFIX = ".gui";
    private static final Pattern KEY_LITERAL_PATTERN = Pattern.compile("\"%?([a-z]+\\.[\\w.-]*)\"");
    private static final Pattern KEY_LOOKUP_PATTERN = Pattern.compile(
            "(?:\"%|(?:(?:Message|UiText|MismatchDiagnosis)\\.of|create\\w*Error|invalidJob|printMessage|showToast)\\(\\s*\")([a-z]+\\.[\\w.]*\\w)\"");
    private static final Pattern FORMAT_SPECIFIER_PATTERN = Pattern.compile("%(?:(\\d+)\\$)?[-,.\\d]*([a-z%])");

    private final Map<String, String> englishMessages = loadMessages(name -> !name.endsWith(CHINESE_SUFFIX));
    private final Map<String, String> chineseMessages = loadMessages(name -> name.endsWith(CHINESE_SUFFIX));

    private static Map<String, String> loadMessages(Predicate<String> fileNameFilter) {
        Map<String, String> messages = new TreeMap<>();
        for (File file : BUNDLE_DIRECTORY.toFile().listFiles((directory, name) -> fileNameFilter.test(name))) {
            Properties bundle = new Properties();
            try (Reader reader = Files.newBufferedReader(file.toPath())) {
                bundle.load(reader);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            bundle.stringPropertyNames().forEach(key -> messages.put(key, bundle.getProperty(key)));
        }
        return messages;
    }

    private static Set<String> findKeysInSource(Pattern pattern) throws IOException {
        Set<String> keys = new TreeSet<>();
        for (File file : FileUtils.listFiles(new File("src/main"), new String[] {"java", "fxml"}, true)) {
            pattern.matcher(Files.readString(file.toPath())).results().forEach(match -> keys.add(match.group(1)));
        }
        return keys;
    }

    /** Returns the conversion character of each format argument in {@code text}, by 1-based argument index. */
    private static Map<Integer, String> parseConversions(String text) {
        Map<Integer, String> conversions = new TreeMap<>();
        int nextArgumentIndex = 1;
        for (MatchResult specifier :
                FORMAT_SPECIFIER_PATTERN.matcher(text).results().toList()) {
            if (!Set.of("%", "n").contains(specifier.group(2))) {
                conversions.put(
                        specifier.group(1) == null ? nextArgumentIndex++ : Integer.parseInt(specifier.group(1)),
                        specifier.group(2));
            }
        }
        return conversions;
    }

    @Test
    void everyMessageHasChineseTranslationWithSameArguments() {
        assertThat(chineseMessages.keySet()).hasSameElementsAs(englishMessages.keySet());
        Map<String, Object> sampleValues = Map.of("s", "text", "d", 1, "f", 0.5);
        englishMessages.forEach((key, text) -> {
            assertThat(parseConversions(chineseMessages.get(key))).as(key).isEqualTo(parseConversions(text));
            Object[] values = IntStream.rangeClosed(1, 9)
                    .mapToObj(argumentIndex ->
                            sampleValues.get(parseConversions(text).getOrDefault(argumentIndex, "s")))
                    .toArray();
            assertThat(text.formatted(values) + chineseMessages.get(key).formatted(values))
                    .as(key)
                    .isNotBlank();
        });
    }

    @Test
    void noKeyIsMissing() throws IOException {
        Set<String> referencedKeys = findKeysInSource(KEY_LOOKUP_PATTERN);
        // Keys that are passed indirectly are identified by their prefix, such as "join.menu".
        Set<String> groups = englishMessages.keySet().stream()
                .map(key -> StringUtils.substringBeforeLast(key, "."))
                .filter(group -> !Set.of("yarn", "job").contains(group))
                .collect(Collectors.toSet());
        findKeysInSource(KEY_LITERAL_PATTERN).stream()
                .filter(literal -> groups.contains(StringUtils.substringBeforeLast(literal, ".")))
                .filter(literal -> !literal.matches(".*\\.(|json|css|fxml|csv|tsv|txt|xml|duckdb)"))
                .forEach(referencedKeys::add);

        assertThat(referencedKeys)
                .hasSizeGreaterThan(300)
                .filteredOn(key -> !englishMessages.containsKey(key))
                .isEmpty();
    }

    @Test
    void noKeyIsUnused() throws IOException {
        Set<String> literals = findKeysInSource(KEY_LITERAL_PATTERN);

        assertThat(englishMessages.keySet())
                .filteredOn(key -> !key.endsWith(GUI_SUFFIX) && !literals.contains(key))
                .filteredOn(
                        key -> literals.stream().noneMatch(prefix -> prefix.endsWith(".") && key.startsWith(prefix)))
                .isEmpty();
    }

    @Test
    void guiVariantUsesArgumentsOfBaseMessage() {
        englishMessages.forEach((key, text) -> {
            if (key.endsWith(GUI_SUFFIX)) {
                String baseMessage = englishMessages.get(StringUtils.substringBeforeLast(key, GUI_SUFFIX));
                assertThat(baseMessage).as(key).isNotNull();
                assertThat(parseConversions(baseMessage).entrySet())
                        .as(key)
                        .containsAll(parseConversions(text).entrySet());
            }
        });
    }

    @Test
    void guiMessagesMentionNoCommandLineOption() {
        assertThat(englishMessages.keySet())
                .filteredOn(key -> key.matches("(input|archive|files|table|key|job|local|yarn|worker)\\.(?!cli\\.).*"))
                .filteredOn(key -> englishMessages
                        .getOrDefault(key + GUI_SUFFIX, englishMessages.get(key))
                        .matches("(?s).*(--[a-z]|JAVA_OPTS).*"))
                .isEmpty();
    }
}
