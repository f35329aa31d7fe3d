package dev.cairn.evals.harness;

import dev.cairn.formats.settings.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The {@code CAIRN_HOME} of a run: a temporary one, or the running one that {@code -Dcairn.home} names.
 *
 * @param environment of every command that the run starts
 */
record Home(Path folder, boolean temporary, boolean cluster, Map<String, String> environment) {
    /** Tests run in the evals module's folder. */
    static final Path CHECKOUT = Path.of("").toAbsolutePath().getParent();

    /** The build unpacks it from a jar, so the tests need no model hub. */
    private static final Path MODEL = CHECKOUT.resolve("libs/models/target/test-models/all-MiniLM-L6-v2");

    /** Short-lived servers start sooner without the optimising compiler. */
    private static final String FAST_START = "-XX:TieredStopAtLevel=1";

    /** The folder in the home where the server may open logs. */
    static final String TRANSCRIPTS = "transcripts";

    static Home forThisRun(boolean cluster) {
        String running = System.getProperty("cairn.home");
        try {
            return running == null ? temporary(cluster) : attached(Path.of(running), cluster);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static int freePort() {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Settings settings() {
        return Settings.of(environment);
    }

    /** Deletes the home, and leaves its logs in the build folder. */
    void discard() throws IOException {
        Path kept = Files.createDirectories(Path.of("target", "stack-logs", cluster ? "cluster" : "standalone")
                .resolve(folder.getFileName()));
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                if (file.startsWith(folder.resolve("logs")) && Files.isRegularFile(file)) {
                    Files.copy(file, kept.resolve(file.getFileName()), StandardCopyOption.REPLACE_EXISTING);
                }
                Files.delete(file);
            }
        }
    }

    static Home temporary(boolean cluster) throws IOException {
        // Under root, PostgreSQL runs as another user, who must be able to pass through.
        Path folder = Files.createTempDirectory(
                "cairn-test", PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx--x--x")));
        Map<String, String> environment = new HashMap<>(System.getenv());
        environment.keySet().removeIf(name -> name.startsWith("CAIRN_"));
        environment.put("CAIRN_CACHE", Settings.load().cache().toString());
        environment.put("CAIRN_PORT", String.valueOf(freePort()));
        environment.put("CAIRN_EMBEDDING_MODEL", MODEL.toString());
        environment.put("CAIRN_TRANSCRIPT_ROOTS", folder.resolve(TRANSCRIPTS).toString());
        // Tests start their own runs; one from the schedule would change a store under them.
        environment.put("CAIRN_EVOLVE_EVERY", "off");
        environment.put("CAIRN_JAVA_OPTS", FAST_START);
        return new Home(folder, true, cluster, at(folder, environment));
    }

    private static Home attached(Path folder, boolean cluster) {
        Map<String, String> environment = at(folder, System.getenv());
        int port = URI.create(Settings.of(environment).url()).getPort();
        environment.put("CAIRN_PORT", String.valueOf(port));
        return new Home(folder, false, cluster, environment);
    }

    private static Map<String, String> at(Path folder, Map<String, String> inherited) {
        Map<String, String> environment = new HashMap<>(inherited);
        environment.put("CAIRN_HOME", folder.toString());
        environment.put("CAIRN_NO_BUILD", "1");
        return environment;
    }
}
