package dev.cairn.evals.hooks;

import dev.cairn.evals.cairn.AccountOptions;
import dev.cairn.evals.cairn.CairnClient;
import dev.cairn.evals.measure.InterleavedRounds;
import dev.cairn.evals.measure.Statistics;
import dev.cairn.evals.report.Benchmark;
import dev.cairn.evals.report.ProgressLog;
import dev.cairn.evals.scratch.ScratchServer;
import dev.cairn.evals.scratch.TemporaryHome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Measures how much time Cairn's hooks add to an agent's prompts, tool calls and session events. */
@Command(
        name = "hooks",
        description =
                "A hook's median time: through the running bridge, and in a JVM of its own against an empty `java -jar`"
                        + " plus the same request by curl. It connects hosts in a temporary home. Use a server with no LLM.")
public final class HooksBenchmark extends Benchmark {
    private static final int WARM_UP = 3;
    private static final String RULE = "Never deploy to production on Fridays, because nobody is on call.";

    private record Event(String name, String route, String expected) {}

    private static final List<Event> EVENTS = List.of(
            new Event("SessionStart", "/hooks/start", RULE),
            new Event("UserPromptSubmit", "/hooks/prompt", RULE),
            new Event("Stop", "/hooks/stop", ""));

    @Option(names = "--runs", description = "Timed runs of each command. Default 21.")
    int runs = 21;

    @Option(
            names = "--beside",
            paramLabel = "FOLDER",
            description = "A built checkout to compare prompts with. Its server is started for the run.")
    @Nullable
    Path beside;

    @Mixin
    AccountOptions account;

    /**
     * Holds the median times for one event, in milliseconds. {@code ratio} is the hook's time divided by a baseline:
     * the time to start an empty Java program plus the time to send the same request with curl.
     */
    record Row(String event, String through, double hookMs, double emptyJarMs, double curlMs, double ratio) {}

    record HooksReport(
            int runs,
            List<BridgeHookTimer.PromptRow> prompts,
            List<BridgeHookTimer.ToolRow> toolCalls,
            List<Row> hooks) {}

    @Override
    protected Record measure(ProgressLog progress) throws IOException {
        require(runs >= 1, "--runs must be at least 1.");
        String launcher = TemporaryHome.launcher();
        CairnClient cairn = account.open();
        try (TemporaryHome home = new TemporaryHome(cairn.settings());
                ScratchServer server = beside == null ? null : ScratchServer.ofBuild(beside);
                TemporaryHome otherHome =
                        server == null ? null : new TemporaryHome(server.admin().settings())) {
            HookSandbox sandbox = sandbox(home, cairn, launcher);
            HookSandbox other =
                    server == null || otherHome == null ? null : sandbox(otherHome, server.admin(), server.launcher());
            BridgeHookTimer bridged = new BridgeHookTimer(sandbox, other, runs, progress);
            List<BridgeHookTimer.PromptRow> prompts = List.of(
                    bridged.prompt("claude-code", "UserPromptSubmit", RULE),
                    bridged.prompt("codex", "UserPromptSubmit", RULE),
                    bridged.prompt("gemini-cli", "BeforeAgent", RULE));
            List<BridgeHookTimer.ToolRow> toolCalls = bridged.toolCalls();
            List<Row> rows = new ArrayList<>();
            for (Event event : EVENTS) {
                rows.add(time(sandbox, event, "installed", sandbox.installed(), progress));
                rows.add(time(sandbox, event, "./cairn", launcher, progress));
            }
            sandbox.disconnect();
            note("Times are medians. In the last table no bridge runs, and the ratio is hook / (empty jar + curl);"
                    + " the target is at most 4.");
            return new HooksReport(runs, prompts, toolCalls, rows);
        }
    }

    private static HookSandbox sandbox(TemporaryHome home, CairnClient cairn, String launcher) throws IOException {
        cairn.remember(HookSandbox.SCOPE, "fridays", "decision", RULE);
        cairn.remember(HookSandbox.SCOPE, "reset", "constraint", BridgeHookTimer.RESET_RULE);
        return new HookSandbox(home, cairn, launcher);
    }

    private Row time(HookSandbox sandbox, Event event, String through, String launcher, ProgressLog progress) {
        List<DoubleSupplier> commands = List.of(
                () -> sandbox.hook(launcher, event.name(), event.expected()),
                sandbox::emptyJar,
                () -> sandbox.curl(event.route(), event.expected()));
        List<List<Double>> millis = new InterleavedRounds(event.name() + ", " + through + ":", WARM_UP, runs, progress)
                .run(commands, (command, round) -> command.getAsDouble());
        double hook = Statistics.median(millis.get(0));
        double empty = Statistics.median(millis.get(1));
        double curl = Statistics.median(millis.get(2));
        return new Row(event.name(), through, hook, empty, curl, Statistics.rounded(hook / (empty + curl)));
    }
}
