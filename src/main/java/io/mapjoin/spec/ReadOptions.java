package io.mapjoin.spec;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mapjoin.engine.format.text.Separator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The user's overrides for one input. A null or empty component is detected from the files.
 *
 * @param format the id of a layout
 * @param skip the number of lines before the header, or before the first row if there is no header
 * @param key column names or 1-based column numbers
 * @param columns column names or 1-based column numbers, or the single value {@code all} or {@code none}
 * @param quotes whether double quotes enclose values; if null they do, and an ambiguous quote is an error
 */
public record ReadOptions(
        @JsonProperty("format") @Nullable String format,
        @JsonProperty("separator") @Nullable Separator separator,
        @JsonProperty("header") @Nullable Boolean header,
        @JsonProperty("skip") @Nullable Integer skip,
        @JsonProperty("encoding") @Nullable String encoding,
        @JsonProperty("key") List<String> key,
        @JsonProperty("columns") List<String> columns,
        @JsonProperty("quotes") @Nullable Boolean quotes) {
    public static final ReadOptions AUTOMATIC = new JobBuilder().buildReadOptions(InputRole.WEATHER);

    public ReadOptions {
        key = List.copyOf(Objects.requireNonNullElse(key, List.of()));
        columns = List.copyOf(Objects.requireNonNullElse(columns, List.of()));
    }

    /** Returns a copy in which {@code option} has {@code value}, which {@link JobBuilder#set} validates. */
    public <T> ReadOptions with(ReadOption<T> option, @Nullable T value) {
        return new JobBuilder()
                .setReadOptions(InputRole.WEATHER, this)
                .set(option.weather(), value)
                .buildReadOptions(InputRole.WEATHER);
    }

    public ReadOptions withoutHeader() {
        return with(JobOptions.HEADER, false);
    }
}
