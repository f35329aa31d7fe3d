package dev.cairn.embedded.process;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.text.Digests;
import dev.cairn.embedded.host.ExternalCommand;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Starts, finds and stops the servers of one CAIRN_HOME. It recognises them in the system's process table by a marker
 * on their command lines, so there is no pid file that could go stale or name another process.
 */
public final class ProcessTable {
    /** How long a server gets to finish its requests and flush its data to disk before it is killed. */
    private static final Duration GRACE = Duration.ofSeconds(30);

    private static final Duration POLL = Duration.ofMillis(50);
    private static final String MARK = "cairn.process=";

    /** A server that was running when the table was read. */
    public record Server(String name, String fingerprint, ProcessHandle process) {}

    private final Path workingFolder;
    private final String homeId;
    private final Pattern marked;

    public ProcessTable(Path home) {
        workingFolder = home;
        homeId = Digests.fingerprint(home.toString());
        marked = Pattern.compile("/(?:java|postgres)(?: \\(deleted\\))? -[D-]" + Pattern.quote(MARK + homeId)
                + "/([a-z0-9-]+)/([0-9a-f]+) ");
    }

    public List<Server> running() {
        return ProcessHandle.allProcesses()
                .flatMap(process -> identify(process).stream())
                // Children of servers are skipped, because a process that was just forked briefly has its parent's
                // command line.
                .filter(server ->
                        server.process().parent().flatMap(this::identify).isEmpty())
                .sorted(Comparator.comparing(Server::name))
                .toList();
    }

    /** Starts a server that outlives this process and its terminal, and shares no stream with either. */
    public Process start(ServerSpec launch, Path log) throws IOException {
        return inOwnSession(withMark(launch), ExternalCommand.find("setsid"))
                .builder()
                .directory(workingFolder.toFile())
                .redirectInput(new File("/dev/null"))
                .redirectOutput(Redirect.appendTo(log.toFile()))
                .start();
    }

    /**
     * Wraps the command to run in its own Unix session, out of reach of Ctrl-C and a closed terminal. Where there is no
     * setsid program, as on macOS, Perl is used.
     */
    static ExternalCommand inOwnSession(ExternalCommand command, Optional<Path> setsid) {
        return setsid.map(program -> command.through(program.toString()))
                .orElseGet(() ->
                        command.through("perl", "-MPOSIX", "-e", "setsid; exec { $ARGV[0] } @ARGV; die $!", "--"));
    }

    /** Asks all the servers to stop at once, and kills any that still run after {@link #GRACE}. */
    public void stop(List<Server> servers) throws IOException, InterruptedException {
        for (Server server : servers) {
            // PostgreSQL gets INT, because on TERM it would wait for its last client to disconnect.
            signal(server, server.name().equals("postgres") ? "INT" : "TERM");
            signal(server, "CONT");
        }
        if (awaitExit(servers)) {
            return;
        }
        for (Server server : servers) {
            server.process().descendants().forEach(ProcessHandle::destroyForcibly);
            server.process().destroyForcibly();
        }
        if (!awaitExit(servers)) {
            throw CairnException.unavailable(
                    "cannot_stop", "A server did not end when it was killed. `cairn status` shows which.");
        }
    }

    /** Whether the server is still running. A zombie process has no command line, so it counts as stopped. */
    public boolean isRunning(Server server) {
        return identify(server.process()).isPresent();
    }

    private Optional<Server> identify(ProcessHandle process) {
        return process.info()
                .commandLine()
                .map(marked::matcher)
                .filter(Matcher::find)
                .map(mark -> new Server(mark.group(1), mark.group(2), process));
    }

    /**
     * Adds the marker that {@link #running} looks for, as a command-line setting that the program accepts and ignores.
     */
    private ExternalCommand withMark(ServerSpec launch) {
        List<String> words = new ArrayList<>(launch.command().words());
        String mark = MARK + homeId + "/" + launch.name() + "/" + launch.fingerprint();
        for (int index = 0; index < words.size(); index++) {
            boolean java = words.get(index).endsWith("/java");
            if (java || words.get(index).endsWith("/postgres")) {
                words.add(index + 1, (java ? "-D" : "--") + mark);
                return new ExternalCommand(words, launch.command().environment());
            }
        }
        throw new IllegalArgumentException(launch.name() + " runs neither java nor postgres");
    }

    private void signal(Server server, String signal) throws IOException, InterruptedException {
        if (!isRunning(server)) {
            return;
        }
        long pid = server.process().pid();
        ExternalCommand.Result result = ExternalCommand.of("/bin/sh", "-c", "kill -" + signal + " " + pid)
                .run();
        if (!result.succeeded() && isRunning(server)) {
            throw CairnException.forbidden(
                    "cannot_stop",
                    "Cannot stop " + server.name() + " (pid " + pid + "). Run this as the user who started it.");
        }
    }

    private boolean awaitExit(List<Server> servers) throws InterruptedException {
        long deadline = System.nanoTime() + GRACE.toNanos();
        while (servers.stream().anyMatch(this::isRunning)) {
            if (System.nanoTime() - deadline > 0) {
                return false;
            }
            Thread.sleep(POLL.toMillis());
        }
        return true;
    }
}
