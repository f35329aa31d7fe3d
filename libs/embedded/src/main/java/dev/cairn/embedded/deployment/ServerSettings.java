package dev.cairn.embedded.deployment;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.text.RandomSecret;
import dev.cairn.embedded.host.Ports;
import dev.cairn.embedded.postgres.PostgresDataFolder;
import dev.cairn.formats.settings.EnvFile;
import dev.cairn.formats.settings.InstalledCli;
import dev.cairn.formats.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * Combines the user's settings with the secrets stored in CAIRN_HOME, and builds each service's environment from them.
 */
final class ServerSettings {
    private static final String ADMIN_TOKEN = "CAIRN_ADMIN_TOKEN";
    private static final String SERVICE_SECRET = "CAIRN_SERVICE_SECRET";
    private static final String DB_PASSWORD = "CAIRN_DB_PASSWORD";
    private static final String DB_URL = "CAIRN_DB_URL";
    private static final String KAFKA_SERVERS = "CAIRN_KAFKA_SERVERS";
    private static final String RETRIEVAL_URL = "CAIRN_RETRIEVAL_URL";
    private static final String PORT = "CAIRN_PORT";
    private static final String BIND = "CAIRN_BIND";
    private static final String CACHE = "CAIRN_CACHE";
    private static final String GATEWAYS = "CAIRN_REPLICAS_GATEWAY";
    private static final String INGEST_WORKERS = "CAIRN_REPLICAS_INGEST";

    /**
     * The settings that say where the server and its data are. Once given in the environment, they are saved. Otherwise
     * a later command without them would move the server, or start it on an empty database.
     */
    private static final List<String> REMEMBERED = List.of(PORT, BIND, CACHE, DB_URL, DB_PASSWORD);

    /**
     * The settings that are not passed on to services, because they are for clients or are computed for each service.
     */
    private static final Set<String> NOT_PASSED_ON = Set.of(
            "CAIRN_URL",
            "CAIRN_TOKEN",
            "CAIRN_NO_BUILD",
            "CAIRN_HOME",
            GATEWAYS,
            INGEST_WORKERS,
            ADMIN_TOKEN,
            SERVICE_SECRET,
            DB_URL,
            DB_PASSWORD,
            KAFKA_SERVERS,
            RETRIEVAL_URL);

    private final CairnHome home;
    private final Map<String, String> remembered;
    private final Map<String, String> secrets;
    private final Settings settings;
    private final Optional<String> givenDatabasePassword;

    /** Loads the settings, and generates and saves any secrets that CAIRN_HOME does not have yet. */
    ServerSettings(CairnHome home, Map<String, String> environment) throws IOException {
        this.home = home;
        secrets = provideSecrets(home);
        Map<String, String> config = EnvFile.read(home.config());
        remembered = new HashMap<>(EnvFile.read(home.server()));
        // A saved setting is dropped if it is now given as empty, or is set in config.env.
        if (remembered
                .keySet()
                .removeIf(name ->
                        REMEMBERED.contains(name) && (isGivenEmpty(name, environment) || config.containsKey(name)))) {
            EnvFile.write(home.server(), remembered);
        }
        settings = Settings.of(environment);
        for (String name : REMEMBERED) {
            if (!environment.getOrDefault(name, "").isBlank()) {
                remembered.put(name, settings.get(name).orElseThrow());
            }
        }
        remembered.computeIfPresent(CACHE, (name, relative) -> settings.cache().toString());
        givenDatabasePassword = Optional.ofNullable(remembered.getOrDefault(DB_PASSWORD, config.get(DB_PASSWORD)));
    }

    Settings user() {
        return settings;
    }

    int port() {
        return settings.port();
    }

    String bind() {
        return settings.get(BIND).orElse(Ports.LOOPBACK);
    }

    int replicas(ServiceKind service) {
        return switch (service) {
            case GATEWAY -> replicas(GATEWAYS);
            case INGEST -> replicas(INGEST_WORKERS);
            case STANDALONE, RETRIEVAL, EVOLVE -> 1;
        };
    }

    /**
     * Reads a number of replicas, from 1 to 8. A Kafka topic has eight partitions, so a ninth worker would never get a
     * message.
     */
    private int replicas(String name) {
        String count = settings.get(name).orElse("1");
        if (!count.matches("[1-8]")) {
            throw CairnException.invalid(
                    "invalid_setting", name + " is '" + count + "'. Set it to a number from 1 to 8.");
        }
        return Integer.parseInt(count);
    }

    Optional<String> externalDatabase() {
        return settings.get(DB_URL);
    }

    Optional<String> givenDatabasePassword() {
        return givenDatabasePassword;
    }

    Optional<String> externalKafka() {
        return settings.get(KAFKA_SERVERS);
    }

    String adminToken() {
        return settings.get(ADMIN_TOKEN).orElseThrow();
    }

    String managedDatabasePassword() {
        return Objects.requireNonNull(secrets.get(DB_PASSWORD));
    }

    /** Returns the environment for a process that needs none of Cairn's secrets, such as Kafka. */
    Map<String, String> plainEnvironment() {
        Map<String, String> environment = new TreeMap<>(settings.all());
        environment.keySet().removeIf(name -> name.startsWith("CAIRN_") && !name.equals("CAIRN_JAVA_OPTS"));
        return environment;
    }

    Map<String, String> environment(ServiceKind service, String replica, ProcessLayout layout) {
        Map<String, String> environment = new TreeMap<>(settings.all());
        environment.keySet().removeAll(NOT_PASSED_ON);
        // Without this, glibc keeps a pool of memory for nearly every thread.
        environment.putIfAbsent("MALLOC_ARENA_MAX", "2");
        // Paths are made absolute, because a service does not run in the caller's folder.
        for (String name : List.of("CAIRN_EMBEDDING_MODEL", "CAIRN_RERANKER_MODEL")) {
            settings.path(name).filter(Files::isDirectory).ifPresent(path -> environment.put(name, path.toString()));
        }
        environment.put(CACHE, settings.cache().toString());
        environment.put(PORT, String.valueOf(layout.port(replica)));
        environment.put(BIND, layout.bind(service));
        environment.put(SERVICE_SECRET, settings.get(SERVICE_SECRET).orElseThrow());
        environment.put(
                DB_URL,
                externalDatabase().orElseGet(() -> PostgresDataFolder.url(layout.port(ProcessLayout.POSTGRES))));
        (externalDatabase().isPresent() ? givenDatabasePassword : Optional.of(managedDatabasePassword()))
                .ifPresent(password -> environment.put(DB_PASSWORD, password));
        if (externalDatabase().isEmpty()) {
            environment.put("CAIRN_DB_FOLDER", home.postgres().toString());
        }
        if (service.isFrontEnd()) {
            environment.put(ADMIN_TOKEN, adminToken());
            environment.putIfAbsent(
                    "CAIRN_CLI_JAR", InstalledCli.jar(home.root()).toString());
        }
        if (service == ServiceKind.GATEWAY) {
            environment.put(RETRIEVAL_URL, layout.url(ServiceKind.RETRIEVAL));
        }
        if (service == ServiceKind.GATEWAY || service == ServiceKind.INGEST || service == ServiceKind.EVOLVE) {
            environment.put(
                    KAFKA_SERVERS,
                    externalKafka().orElseGet(() -> Ports.LOOPBACK + ":" + layout.port(ProcessLayout.KAFKA)));
        }
        return environment;
    }

    /**
     * Saves the {@link #REMEMBERED} settings if the server has never started, so that a retry after a failed first
     * start uses the same port and database. Otherwise it does nothing, so that untested settings do not replace
     * working ones.
     */
    void rememberIfFirst() throws IOException {
        if (!remembered.containsKey("CAIRN_URL")) {
            // This throws if the port is not a number. Saving such a value would make every later command fail.
            var unused = port();
            EnvFile.write(home.server(), remembered);
        }
    }

    /** Names the database for a person, without the login or the parameters, either of which may hold a password. */
    String databaseName() {
        return externalDatabase()
                .map(url -> url.replaceFirst("//[^/?]*@", "//").replaceFirst("\\?.*", ""))
                .orElseGet(() -> "Cairn's own, in " + home.postgres());
    }

    /** Saves the settings of a successful start, for later commands. */
    void remember(ProcessLayout layout) throws IOException {
        Map<String, String> server = new HashMap<>(remembered);
        server.put("CAIRN_URL", layout.url());
        EnvFile.write(home.server(), server);
        Map<String, String> current = new HashMap<>(secrets);
        current.put(ADMIN_TOKEN, adminToken());
        current.put(SERVICE_SECRET, settings.get(SERVICE_SECRET).orElseThrow());
        if (!current.equals(secrets)) {
            EnvFile.write(home.secrets(), current);
        }
    }

    private static boolean isGivenEmpty(String name, Map<String, String> environment) {
        return environment.getOrDefault(name, "unset").isBlank();
    }

    private static Map<String, String> provideSecrets(CairnHome home) throws IOException {
        Map<String, String> stored = EnvFile.read(home.secrets());
        Map<String, String> secrets = new HashMap<>(stored);
        secrets.values().removeIf(String::isBlank);
        secrets.putIfAbsent(ADMIN_TOKEN, "cairn_" + RandomSecret.next());
        secrets.putIfAbsent(SERVICE_SECRET, RandomSecret.next());
        secrets.putIfAbsent(DB_PASSWORD, RandomSecret.next());
        if (!secrets.equals(stored)) {
            EnvFile.write(home.secrets(), secrets);
        }
        return secrets;
    }
}
