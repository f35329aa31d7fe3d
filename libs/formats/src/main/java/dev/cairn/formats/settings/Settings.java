package dev.cairn.formats.settings;

import dev.cairn.core.error.CairnException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Looks up Cairn's settings: first in the environment, then in the user's {@code config.env} in Cairn's home, and then
 * in the files that {@code cairn up} wrote there. An empty value counts as not set.
 */
public final class Settings {
    public static final String CONFIG_FILE = "config.env";
    public static final String SECRETS_FILE = "secrets.env";
    public static final String SERVER_FILE = "server.env";

    /**
     * This file exists between {@code cairn up} and {@code cairn down}. Its {@link #LAUNCHER} value is the command that
     * started the server.
     */
    public static final String WANTED_FILE = "run/wanted.env";

    public static final String LAUNCHER = "LAUNCHER";

    private static final int DEFAULT_PORT = 8720;
    private static final int HIGHEST_PORT = 65_535;

    private final SortedMap<String, String> values = new TreeMap<>();
    private final boolean root;
    private final Path userHome;
    private final Path home;
    private final Optional<String> chosenUrl;

    Settings(Map<String, String> environment, boolean root) {
        this.root = root;
        addMissing(environment);
        userHome = Path.of(get("HOME").orElseGet(() -> System.getProperty("user.home")));
        home = path("CAIRN_HOME").orElse(root ? Path.of("/var/lib/cairn") : userHome.resolve(".cairn"));
        addMissing(EnvFile.read(home.resolve(CONFIG_FILE)));
        chosenUrl = get("CAIRN_URL").map(chosen -> urlWithoutLogin());
        for (String file : List.of(SECRETS_FILE, SERVER_FILE)) {
            addMissing(EnvFile.read(home.resolve(file)));
        }
    }

    /** The settings of this process. */
    public static Settings load() {
        return of(System.getenv());
    }

    /** The settings that a process with this environment would have. */
    public static Settings of(Map<String, String> environment) {
        return new Settings(environment, runningAsRoot());
    }

    public static boolean runningAsRoot() {
        return "root".equals(System.getProperty("user.name"));
    }

    public Optional<String> get(String name) {
        return Optional.ofNullable(values.get(name));
    }

    /** A setting that names a file or folder, made absolute, with a leading {@code ~} expanded. */
    public Optional<Path> path(String name) {
        return get(name)
                .map(value -> value.equals("~") || value.startsWith("~/") ? userHome + value.substring(1) : value)
                .map(value -> Path.of(value).toAbsolutePath().normalize());
    }

    /** Returns all settings, including the whole environment, sorted by name. */
    public Map<String, String> all() {
        return Collections.unmodifiableMap(values);
    }

    /** Returns the folder that holds data, logs and secrets. */
    public Path home() {
        return home;
    }

    /** Returns the folder in which PostgreSQL, Kafka and models are installed. */
    public Path cache() {
        return path("CAIRN_CACHE").orElseGet(this::defaultCache);
    }

    /** The port of the local server. */
    public int port() {
        String port = get("CAIRN_PORT").orElse(String.valueOf(DEFAULT_PORT));
        int number = port.matches("[0-9]{1,5}") ? Integer.parseInt(port) : 0;
        if (number < 1 || number > HIGHEST_PORT) {
            throw CairnException.invalid(
                    "invalid_setting", "CAIRN_PORT is '" + port + "'. Set it to a number from 1 to 65535.");
        }
        return number;
    }

    /** Returns the URL of the server that a client talks to, without a trailing slash. */
    public String url() {
        Optional<SavedLogin> login = login();
        return login.isPresent() ? login.get().url() : urlWithoutLogin();
    }

    private String urlWithoutLogin() {
        return get("CAIRN_URL").orElseGet(() -> "http://127.0.0.1:" + port()).replaceAll("/+$", "");
    }

    /** Returns the login that {@code cairn login} saved, unless CAIRN_URL names another server. */
    public Optional<SavedLogin> login() {
        Optional<SavedLogin> stored = SavedLogin.read(home);
        return chosenUrl.isEmpty() ? stored : stored.filter(login -> login.url().equals(chosenUrl.get()));
    }

    private Path defaultCache() {
        if (root) {
            // Use a folder outside root's home. PostgreSQL refuses to run as root, so it runs as another user, who
            // cannot read root's home.
            return Path.of("/var/cache/cairn");
        }
        boolean mac = System.getProperty("os.name").startsWith("Mac");
        return path("XDG_CACHE_HOME")
                .orElse(userHome.resolve(mac ? "Library/Caches" : ".cache"))
                .resolve("cairn");
    }

    private void addMissing(Map<String, String> source) {
        source.forEach((name, value) -> {
            if (!value.isBlank()) {
                values.putIfAbsent(name, value.strip());
            }
        });
    }
}
