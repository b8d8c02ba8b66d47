package io.mapjoin.spec;

import io.mapjoin.error.ErrorScope;
import io.mapjoin.error.MapJoinException;

/** One of the join's two inputs. */
public enum InputRole {
    WEATHER("--weather", "weatherOptions", ErrorScope.WEATHER),
    STATIONS("--station", "stationOptions", ErrorScope.STATIONS);

    private final String optionPrefix;
    private final String optionsKey;
    private final ErrorScope errorScope;

    InputRole(String optionPrefix, String optionsKey, ErrorScope errorScope) {
        this.optionPrefix = optionPrefix;
        this.optionsKey = optionsKey;
        this.errorScope = errorScope;
    }

    public InputRole getOpposite() {
        return this == WEATHER ? STATIONS : WEATHER;
    }

    /**
     * Returns this input's command-line option for {@code name}, such as {@code --weather-encoding} for
     * {@code encoding}.
     */
    public String getOptionName(String name) {
        return optionPrefix + "-" + name;
    }

    /** Returns the key of this input's read options in a job file. */
    public String getOptionsKey() {
        return optionsKey;
    }

    public ErrorScope getErrorScope() {
        return errorScope;
    }

    public MapJoinException createValidationError(String messageKey, Object... arguments) {
        return MapJoinException.invalidInput(errorScope, messageKey, arguments);
    }
}
