package dev.cairn.evals.hooks;

import dev.cairn.evals.cairn.AccountOptions;
import dev.cairn.evals.cairn.CairnClient;
import dev.cairn.evals.measure.Rounds;
import dev.cairn.evals.measure.Statistics;
import dev.cairn.evals.report.Benchmark;
import dev.cairn.evals.report.ProgressLog;
import dev.cairn.evals.scratch.TemporaryHome;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "hooks",
        description = "A hook's median time, against an empty `java -jar` plus the same request by curl. It connects"
                + " Claude Code in a temporary home. Use a server with no LLM.")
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

    @Mixin
    AccountOptions account;

    /** Medians in milliseconds. {@code ratio} is the hook's time over the sum of the other two. */
    record Row(String event, String through, double hookMs, double emptyJarMs, double curlMs, double ratio) {}

    record HooksReport(int runs, List<Row> hooks) {}

    @Override
    protected Record measure(ProgressLog progress) throws IOException {
        require(runs >= 1, "--runs must be at least 1.");
        String launcher = TemporaryHome.launcher();
        CairnClient cairn = account.open();
        cairn.remember(HookSandbox.SCOPE, "fridays", "decision", RULE);
        try (TemporaryHome home = new TemporaryHome(cairn.settings())) {
            HookSandbox sandbox = new HookSandbox(home, cairn);
            sandbox.time(Map.of(), "", launcher, "connect", HookSandbox.HOST);
            List<Row> rows = new ArrayList<>();
            for (Event event : EVENTS) {
                rows.add(time(
                        sandbox,
                        event,
                        "installed",
                        home.resolve("cairn/bin/cairn").toString(),
                        progress));
                rows.add(time(sandbox, event, "./cairn", launcher, progress));
            }
            sandbox.time(Map.of(), "", launcher, "connect", HookSandbox.HOST, "--remove");
            note("Times are medians. The ratio is hook / (empty jar + curl); the target is at most 4.");
            return new HooksReport(runs, rows);
        }
    }

    private Row time(HookSandbox sandbox, Event event, String through, String launcher, ProgressLog progress) {
        List<DoubleSupplier> commands = List.of(
                () -> sandbox.hook(launcher, event.name(), event.expected()),
                sandbox::emptyJar,
                () -> sandbox.curl(event.route(), event.expected()));
        List<List<Double>> millis = new Rounds(event.name() + ", " + through + ":", WARM_UP, runs, progress)
                .run(commands, (command, round) -> command.getAsDouble());
        double hook = Statistics.median(millis.get(0));
        double empty = Statistics.median(millis.get(1));
        double curl = Statistics.median(millis.get(2));
        return new Row(event.name(), through, hook, empty, curl, Statistics.rounded(hook / (empty + curl)));
    }
}
