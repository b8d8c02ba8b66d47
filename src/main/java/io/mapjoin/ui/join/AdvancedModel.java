package io.mapjoin.ui.join;

import io.mapjoin.engine.lookup.DuplicateKeyPolicy;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.i18n.Message;
import io.mapjoin.spec.JobBuilder;
import io.mapjoin.spec.JobOptions;
import io.mapjoin.spec.JobProperties;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.ui.model.PropertiesParser;
import io.mapjoin.ui.model.UiText;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.StringBinding;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/**
 * The view model of the advanced options, which stores the user input as text. An empty field selects the default
 * value.
 */
final class AdvancedModel {
    private static final long MEGABYTE = 1 << 20;

    final BoundedIntegerField threadCount = new BoundedIntegerField("join.advanced.threads", 1, 1024);
    final BoundedIntegerField splitMegabytes = new BoundedIntegerField("join.advanced.split", 1, 1 << 20);
    final BoundedIntegerField heapMegabytes = new BoundedIntegerField("join.advanced.heap", 128, 1 << 20);
    final StringProperty minMatchedPercent = new SimpleStringProperty("");
    final BooleanProperty exactKeys = new SimpleBooleanProperty();
    final ObjectProperty<DuplicateKeyPolicy> duplicates = new SimpleObjectProperty<>();
    /** Additional Hadoop properties, one {@code NAME=VALUE} pair per line. */
    final StringProperty properties = new SimpleStringProperty("");
    /** The first validation error, or an empty string if all fields are valid. */
    final StringBinding validationMessage;

    private final JobSpec job;

    /** A text field for an integer in {@code [min, max]}. {@code key} is the message key of its label. */
    record BoundedIntegerField(String key, int min, int max, StringProperty text) {
        BoundedIntegerField(String key, int min, int max) {
            this(key, min, max, new SimpleStringProperty(""));
        }

        @Nullable
        Integer parseValue() {
            String userInput = text.get().strip();
            if (userInput.isEmpty()) {
                return null;
            }
            int number = NumberUtils.toInt(userInput, min - 1);
            if (number < min || number > max) {
                throw MapJoinException.invalidJob("join.advanced.badNumber", Message.of(key), min, max);
            }
            return number;
        }
    }

    AdvancedModel(JobSpec job, @Nullable Integer initialHeapMegabytes) {
        this.job = job;
        Map<String, String> remainingProperties = new TreeMap<>(job.properties());
        movePropertyToField(remainingProperties, JobProperties.THREAD_COUNT, 1, threadCount);
        movePropertyToField(remainingProperties, JobProperties.SPLIT_SIZE, MEGABYTE, splitMegabytes);
        heapMegabytes.text.set(Objects.toString(initialHeapMegabytes, ""));
        minMatchedPercent.set(Objects.toString(job.minMatchedPercent(), "").replaceFirst("\\.0$", ""));
        exactKeys.set(job.input().exactKeys());
        duplicates.set(job.input().duplicates());
        properties.set(
                remainingProperties.entrySet().stream().map(Object::toString).collect(Collectors.joining("\n")));
        validationMessage = Bindings.createStringBinding(
                this::findValidationMessage,
                threadCount.text,
                splitMegabytes.text,
                heapMegabytes.text,
                minMatchedPercent,
                properties);
    }

    /**
     * Moves the property {@code name} to {@code field} if its value is a multiple of {@code unit} and within the
     * field's bounds. Otherwise it remains in {@code properties}.
     */
    private static void movePropertyToField(
            Map<String, String> properties, String name, long unit, BoundedIntegerField field) {
        long value = NumberUtils.toLong(properties.get(name));
        if (value % unit == 0 && value / unit >= field.min && value / unit <= field.max) {
            field.text.set(String.valueOf(value / unit));
            properties.remove(name);
        }
    }

    private String findValidationMessage() {
        try {
            buildJobSpec();
            parseHeapMegabytes();
            return "";
        } catch (MapJoinException e) {
            return UiText.of(e.getUserMessage());
        }
    }

    @Nullable
    Integer parseHeapMegabytes() {
        return heapMegabytes.parseValue();
    }

    /**
     * Returns the job with the values of the fields.
     *
     * @throws MapJoinException if a field is invalid
     */
    JobSpec buildJobSpec() {
        Map<String, String> mergedProperties = PropertiesParser.parseProperties(properties.get());
        Optional.ofNullable(threadCount.parseValue())
                .ifPresent(count -> mergedProperties.put(JobProperties.THREAD_COUNT, count.toString()));
        Optional.ofNullable(splitMegabytes.parseValue())
                .ifPresent(size -> mergedProperties.put(JobProperties.SPLIT_SIZE, String.valueOf(size * MEGABYTE)));
        return createBuilderWithMinMatched()
                .set(JobOptions.DUPLICATES, duplicates.get())
                .set(JobOptions.EXACT_KEYS, exactKeys.get())
                .set(JobOptions.PROPERTIES, mergedProperties)
                .build();
    }

    private JobBuilder createBuilderWithMinMatched() {
        String userInput =
                minMatchedPercent.get().replace(',', '.').replace("%", "").strip();
        try {
            return job.toBuilder()
                    .set(
                            JobOptions.MIN_MATCHED,
                            userInput.isEmpty() ? null : NumberUtils.toDouble(userInput, Double.NaN));
        } catch (MapJoinException e) {
            // The builder's message names the command-line option.
            throw MapJoinException.invalidJob("join.advanced.badPercent");
        }
    }
}
