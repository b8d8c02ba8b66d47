package io.mapjoin.config;

import java.net.URI;
import java.net.URL;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.SystemUtils;

/** Resolves the platform-specific application directories. Each is created when the first file is written to it. */
public final class AppDirectories {
    /**
     * The system property that sets one directory for all application files. It takes precedence over the environment
     * variable {@code MAPJOIN_HOME}.
     */
    public static final String HOME_PROPERTY = "mapjoin.home";

    private AppDirectories() {}

    /** Returns the directory for user settings and cluster profiles. */
    public static Path getConfigDirectory() {
        return resolvePlatformDirectory("APPDATA", "XDG_CONFIG_HOME", ".config");
    }

    /** Returns the directory for machine-local state, such as the run history and detached runs. */
    public static Path getStateDirectory() {
        return resolvePlatformDirectory("LOCALAPPDATA", "XDG_STATE_HOME", ".local/state");
    }

    /** Returns the fallback parent directory for results. */
    public static Path getResultsDirectory() {
        return findConfiguredHome()
                .map(home -> home.resolve("results"))
                .orElse(Path.of(System.getProperty("user.home"), "MapJoin"));
    }

    /**
     * Returns the directory that contains {@code bin}, {@code lib} and {@code sample-data}. The system property
     * {@code mapjoin.app} sets it for code that does not run from the application jar.
     */
    public static Path getInstallationDirectory() {
        String propertyValue = System.getProperty("mapjoin.app");
        if (propertyValue != null) {
            return Path.of(propertyValue).toAbsolutePath();
        }
        URL jarUrl = AppDirectories.class.getProtectionDomain().getCodeSource().getLocation();
        return Path.of(URI.create(jarUrl.toString())).resolve("../..").normalize();
    }

    private static Optional<Path> findConfiguredHome() {
        return Optional.ofNullable(System.getProperty(HOME_PROPERTY, System.getenv("MAPJOIN_HOME")))
                .filter(StringUtils::isNotBlank)
                .map(directory -> Path.of(directory).toAbsolutePath());
    }

    private static Path resolvePlatformDirectory(String windowsVariable, String xdgVariable, String xdgDefault) {
        Optional<Path> configuredHome = findConfiguredHome();
        if (configuredHome.isPresent()) {
            return configuredHome.get();
        }
        Path home = Path.of(System.getProperty("user.home"));
        if (SystemUtils.IS_OS_WINDOWS) {
            return getEnvironmentPath(windowsVariable, home).resolve("MapJoin");
        }
        return SystemUtils.IS_OS_MAC
                ? home.resolve("Library/Application Support/MapJoin")
                : getEnvironmentPath(xdgVariable, home.resolve(xdgDefault)).resolve("mapjoin");
    }

    private static Path getEnvironmentPath(String variableName, Path defaultPath) {
        String value = System.getenv(variableName);
        return StringUtils.isBlank(value) ? defaultPath : Path.of(value);
    }
}
