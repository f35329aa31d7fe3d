package dev.cairn.cli.mcp;

import dev.cairn.cli.command.ExitCode;
import dev.cairn.cli.hook.HookSocket;
import dev.cairn.cli.hosts.Host;
import dev.cairn.cli.hosts.HostConnection;
import dev.cairn.formats.settings.Settings;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "mcp", description = "Serve the MCP tools on standard input and output, for an agent host.")
public final class McpCommand implements Callable<Integer> {

    /** Calls run in parallel, since an agent makes a few at a time and a slow one must not block the rest. */
    private static final int THREADS = 8;

    @Spec
    CommandSpec spec;

    @Option(names = "--host", description = "Use the address and token that `cairn connect` gave this host.")
    @Nullable
    String host;

    @Option(
            names = "--tools",
            paramLabel = "SET",
            defaultValue = "standard",
            description = "core, standard (default), readonly or all.")
    String tools;

    @Override
    public Integer call() throws IOException, InterruptedException {
        HostConnection.checkToolSet(tools);
        Host named = host == null ? null : Host.parse(host);
        Supplier<Settings> settings = named == null
                ? Settings::load
                : () -> HostConnection.ofCaller(named).settings();
        if (named != null && !named.events().isEmpty()) {
            HookSocket.open(named);
        }
        PrintWriter out = spec.commandLine().getOut();
        McpBridge bridge = new McpBridge(new McpServerClient(settings, tools), named, line -> {
            // The protocol ends lines with a line feed on every system, so println cannot be used.
            out.write(line + "\n");
            out.flush();
        });
        ExecutorService calls = Executors.newFixedThreadPool(THREADS);
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            String message = line;
            if (!message.isBlank()) {
                calls.execute(() -> bridge.receive(message));
            }
        }
        calls.shutdown();
        return (calls.awaitTermination(McpServerClient.CALL_TIMEOUT.toSeconds(), TimeUnit.SECONDS)
                        ? ExitCode.OK
                        : ExitCode.UNAVAILABLE)
                .code();
    }
}
