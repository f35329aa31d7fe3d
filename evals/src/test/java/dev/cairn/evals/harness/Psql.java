package dev.cairn.evals.harness;

import dev.cairn.formats.settings.EnvFile;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The stack's own database, for what HTTP cannot do: let months pass, see every row, or hold a write half done. */
public final class Psql {
    private final ProcessBuilder client;

    public Psql(Stack stack) throws IOException {
        List<String> server = Files.readAllLines(stack.home().resolve("postgres/postmaster.pid"));
        String started = Files.readString(stack.home().resolve("postgres/postmaster.opts"));
        Path psql = Path.of(started.substring(0, started.indexOf(" \""))).resolveSibling("psql");
        client = new ProcessBuilder(
                        psql.toString(),
                        "-XqAt",
                        "-vON_ERROR_STOP=1",
                        "-h127.0.0.1",
                        "-p" + server.get(3),
                        "-Ucairn",
                        "cairn")
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        client.environment()
                .put(
                        "PGPASSWORD",
                        EnvFile.read(stack.home().resolve("secrets.env")).get("CAIRN_DB_PASSWORD"));
    }

    /** The rows that the statements give, one a line. */
    public String run(String sql) {
        try {
            Process process = send(sql);
            process.getOutputStream().close();
            String rows = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            if (process.onExit().join().exitValue() != 0) {
                throw new AssertionError("psql refused " + sql);
            }
            return rows.strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Runs a query that locks a row, and keeps the lock until the stream that it returns is closed. */
    public Closeable hold(String query) throws IOException {
        Process process = send("begin; " + query);
        if (process.getInputStream().read() < 0) {
            throw new AssertionError("psql refused " + query);
        }
        return process.getOutputStream();
    }

    private Process send(String sql) throws IOException {
        Process process = client.start();
        process.getOutputStream().write((sql + ";\n").getBytes(StandardCharsets.UTF_8));
        process.getOutputStream().flush();
        return process;
    }
}
