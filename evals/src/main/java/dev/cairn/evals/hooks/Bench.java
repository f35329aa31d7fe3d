package dev.cairn.evals.hooks;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import dev.cairn.formats.settings.Endpoint;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;

/** A temporary user's home with one repository, in which commands are timed. The caller's own agents are not touched. */
final class Bench implements AutoCloseable {
    static final String REMOTE = "example.com/eval/hooks";
    static final String SCOPE = "repo:eval-hooks";

    /** A command's time from start to exit, and what it printed. */
    record Timed(double millis, String output) {}

    private final Path root;
    private final Endpoint endpoint;

    Bench(Endpoint endpoint) throws IOException {
        this.endpoint = endpoint;
        root = Files.createTempDirectory("cairn-hooks");
        Files.writeString(
                Files.createDirectories(repository().resolve(".git")).resolve("config"),
                "[remote \"origin\"]\nurl = https://" + REMOTE + ".git\n");
        // On a command line, the token would be open to every user of the machine.
        Files.writeString(
                root.resolve("headers"),
                "Authorization: Bearer " + endpoint.token() + "\nContent-Type: application/json\n");
        writeEmptyJar();
    }

    Path repository() {
        return root.resolve("repository");
    }

    Path cairnHome() {
        return root.resolve("cairn");
    }

    Path log() {
        return root.resolve("conversation.jsonl");
    }

    Timed emptyJar() throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return run(List.of(java, "-jar", root.resolve("empty.jar").toString()), Map.of());
    }

    Timed curl(String path, Object body) throws IOException {
        String headers = "@" + root.resolve("headers");
        return run(
                List.of(
                        "curl",
                        "-sSf",
                        "-H",
                        headers,
                        "--data-binary",
                        "@-",
                        endpoint.api(path).toString()),
                body);
    }

    Timed run(List<String> command, Object input) throws IOException {
        Path output = root.resolve("output");
        ProcessBuilder process = new ProcessBuilder(command)
                .directory(repository().toFile())
                .redirectInput(Files.writeString(root.resolve("input"), Json.write(input))
                        .toFile())
                .redirectOutput(output.toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        process.environment().remove("CLAUDE_CONFIG_DIR");
        process.environment()
                .putAll(Map.of(
                        "HOME", root.toString(),
                        "CAIRN_HOME", cairnHome().toString(),
                        "CAIRN_URL", endpoint.url().toString(),
                        "CAIRN_TOKEN", endpoint.token()));
        long start = System.nanoTime();
        try {
            if (process.start().waitFor() != 0) {
                throw CairnException.unavailable("command_failed", command.get(0) + " failed.");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException(e);
        }
        return new Timed((System.nanoTime() - start) / 1e6, Files.readString(output));
    }

    @Override
    public void close() throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }

    private void writeEmptyJar() throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, Empty.class.getName());
        String entry = Empty.class.getName().replace('.', '/') + ".class";
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(root.resolve("empty.jar")), manifest);
                InputStream code = Objects.requireNonNull(Empty.class.getResourceAsStream("/" + entry))) {
            jar.putNextEntry(new JarEntry(entry));
            code.transferTo(jar);
        }
    }
}
