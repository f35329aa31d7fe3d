package dev.cairn.cli.capture;

import dev.cairn.cli.distil.DistilSettings;
import dev.cairn.cli.distil.DistilWorker;
import dev.cairn.cli.hosts.Host;
import dev.cairn.cli.hosts.HostConnection;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Starts a detached JVM that sends captured turns, so that a hook can return at once. The JVM inherits none of the
 * hook's streams, since the agent host would wait for them to close. Do not change this class's name or arguments: a
 * {@code cairn mcp} process that was started before an upgrade uses them to run the new jar.
 */
public final class BackgroundProcess {
    private static final String SEND = "send";
    private static final String RESTART = "revive";

    /** On Linux, setsid keeps the process alive when a host kills its hook's process group. */
    private static final Path SETSID = Path.of("/usr/bin/setsid");

    /**
     * The process is started through a shell that exits at once, because a JVM with a running child takes 300 ms longer
     * to exit.
     */
    private static final Path SHELL = Path.of("/bin/sh");

    private BackgroundProcess() {}

    public static void send(HostConnection connection) throws IOException {
        start(SEND, connection);
    }

    /** Starts a process that restarts the local server and then sends the pending turns. */
    public static void restart(HostConnection connection) throws IOException {
        start(RESTART, connection);
    }

    public static void main(String[] args) throws IOException {
        HostConnection connection = HostConnection.ofCaller(Host.parse(args[1]));
        if (args[0].equals(RESTART)) {
            LocalServerRestarter.restart(connection.settings());
        }
        CaptureSender sender = new CaptureSender(connection.host(), connection.settings());
        if (!sender.sendUnlessAnotherWaits() && LocalServerRestarter.restart(connection.settings())) {
            sender.sendUnlessAnotherWaits();
        }
        if (DistilSettings.isOn(connection.home(), connection.host())) {
            new DistilWorker(connection).inBackground();
        }
    }

    private static void start(String action, HostConnection connection) throws IOException {
        List<String> classPath = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            classPath.add(Path.of(entry).toAbsolutePath().toString());
        }
        List<String> command = new ArrayList<>();
        if (Files.isExecutable(SETSID)) {
            command.add(SETSID.toString());
        }
        if (Files.isExecutable(SHELL)) {
            command.addAll(List.of(SHELL.toString(), "-c", "\"$@\" &", "sh"));
        }
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(Host.JVM_FLAGS);
        command.addAll(List.of("-cp", String.join(File.pathSeparator, classPath)));
        command.addAll(List.of(
                BackgroundProcess.class.getName(), action, connection.host().id()));
        ProcessBuilder process = new ProcessBuilder(command)
                .directory(connection.home().toFile())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        process.environment().put("CAIRN_HOME", connection.home().toString());
        process.start().getOutputStream().close();
    }
}
