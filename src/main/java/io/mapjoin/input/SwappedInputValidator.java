package io.mapjoin.input;

import io.mapjoin.input.table.InputTable;
import io.mapjoin.spec.InputRole;

/** Detects a station list given as the weather input, and weather files given as the station input. */
public final class SwappedInputValidator {

    private SwappedInputValidator() {}

    static void validateInputOrder(InputTable weather, InputTable stations) {
        boolean stationsGivenAsWeather =
                weather.getOptions().format() == null && hasLikelyRole(InputRole.STATIONS, weather);
        boolean weatherGivenAsStations =
                stations.getOptions().format() == null && hasLikelyRole(InputRole.WEATHER, stations);
        if (stationsGivenAsWeather && weatherGivenAsStations) {
            throw InputRole.WEATHER.createValidationError(
                    "input.swapped", weather.getDisplayName(), stations.getDisplayName());
        }
        if (weather.getLayout().inputRole() == InputRole.STATIONS && stationsGivenAsWeather) {
            throw InputRole.WEATHER.createValidationError(
                    "input.listAsWeather",
                    weather.getDisplayName(),
                    weather.getLayout().title());
        }
        if (stations.getLayout().inputRole() == InputRole.WEATHER && weatherGivenAsStations) {
            throw InputRole.STATIONS.createValidationError(
                    "input.weatherAsList",
                    stations.getDisplayName(),
                    stations.getLayout().title());
        }
    }

    /** Returns true if the layout or the columns of {@code table} indicate {@code role}. */
    public static boolean hasLikelyRole(InputRole role, InputTable table) {
        return table.getRepresentativeFile().inferInputRole() == role;
    }
}
