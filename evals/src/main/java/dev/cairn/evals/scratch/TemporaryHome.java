package dev.cairn.evals.scratch;

import dev.cairn.core.error.CairnException;
import dev.cairn.formats.settings.Settings;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Creates a temporary CAIRN_HOME, and builds commands that use it and see none of the caller's own Cairn settings. */
public final class TemporaryHome implements AutoCloseable {
    private final Path root;
    private final Map<String, String> environment = new HashMap<>(System.getenv());

    public TemporaryHome(Map<String, String> settings) throws IOException {
        root = Files.createTempDirectory("cairn-eval");
        environment.keySet().removeIf(name -> name.startsWith("CAIRN_") && !name.equals("CAIRN_NO_BUILD"));
        environment.remove("CLAUDE_CONFIG_DIR");
        environment.putAll(settings);
        environment.put("CAIRN_HOME", root.toString());
        environment.put("CAIRN_CACHE", Settings.load().cache().toString());
    }

    /** Returns the checkout whose launcher started this program. */
    public static Path checkout() {
        String root = System.getProperty("cairn.root");
        if (root == null) {
            throw CairnException.invalid(
                    "no_checkout", "This benchmark starts programs, so run it through ./cairn eval.");
        }
        return Path.of(root);
    }

    public static String launcher() {
        return checkout().resolve("cairn").toString();
    }

    public static String java() {
        return Path.of(System.getProperty("java.home"), "bin", "java").toString();
    }

    /** Runs the command and returns its standard output. Fails unless the command exits with 0. */
    public static String run(ProcessBuilder command) {
        try {
            Process process = command.start();
            String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            if (process.onExit().join().exitValue() != 0) {
                throw CairnException.unavailable(
                        "command_failed", String.join(" ", command.command()) + " failed. " + output);
            }
            return output;
        } catch (IOException e) {
            throw CairnException.unavailable("cannot_run", String.valueOf(e.getMessage()));
        }
    }

    public ProcessBuilder command(String... words) {
        ProcessBuilder command = new ProcessBuilder(words).redirectError(ProcessBuilder.Redirect.INHERIT);
        command.environment().clear();
        command.environment().putAll(environment);
        return command;
    }

    public Map<String, String> environment() {
        return environment;
    }

    public Path resolve(String name) {
        return root.resolve(name);
    }

    /** Writes a file in the home directory, and creates its folder if necessary. */
    public Path write(String name, String text) {
        try {
            Files.createDirectories(resolve(name).resolveSibling("."));
            return Files.writeString(resolve(name), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Lists a folder recursively, with each file before the folder that contains it. */
    List<File> tree(String folder) {
        try (Stream<Path> files = Files.walk(resolve(folder))) {
            return files.sorted(Comparator.reverseOrder()).map(Path::toFile).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void delete(String folder) {
        for (File file : tree(folder)) {
            if (!file.delete()) {
                throw CairnException.unavailable("not_deleted", "Cannot delete " + file + ".");
            }
        }
    }

    @Override
    public void close() {
        delete("");
    }
}
