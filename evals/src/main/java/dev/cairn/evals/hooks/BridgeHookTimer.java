package dev.cairn.evals.hooks;

import dev.cairn.evals.measure.InterleavedRounds;
import dev.cairn.evals.measure.Statistics;
import dev.cairn.evals.measure.Stopwatch;
import dev.cairn.evals.report.ProgressLog;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Times the hooks that are answered by the bridge, the {@code cairn mcp} process that an agent host keeps running.
 * These are the prompt hook, optionally compared with another build, and the hooks before and after a tool call.
 */
@SuppressWarnings("try") // A bridge must be running during the try block, even if no code there refers to it.
record BridgeHookTimer(HookSandbox own, @Nullable HookSandbox other, int runs, ProgressLog progress) {
    static final String RESET_RULE = "Never run `make reset`, because it points at staging.";

    private static final int WARM_UP = 3;

    /**
     * Holds the median time of one host's prompt hook in milliseconds, and the comparison with the other build, if any.
     */
    record PromptRow(
            String host,
            double promptMs,
            @Nullable Double otherBuildMs,
            @Nullable Double timesAsFast) {}

    /** Holds the median time that all hooks together add to one tool call. */
    record ToolRow(String host, String call, double addedMs) {}

    private record Call(String name, String command, String output, String expected) {}

    private static final List<Call> CALLS = List.of(
            new Call("a command", "npm run build -- --production", "built in 2.1s", ""),
            new Call("a command with a rule", "make reset", "done", "points at staging"),
            new Call("a failing command", "npm run deploy", "Error: production database rejects the migration", ""));

    PromptRow prompt(String host, String event, String expected) throws IOException {
        List<HookSandbox> builds =
                Stream.of(own, other).filter(Objects::nonNull).toList();
        try (RunningBridge bridge = own.connect(host);
                RunningBridge otherBridge = other == null ? null : other.connect(host)) {
            List<Double> medians = new InterleavedRounds(event + ", " + host + ":", WARM_UP, runs, progress)
                            .run(
                                    builds,
                                    (build, round) -> build.installedHook(
                                            host, event, Map.of("prompt", HookSandbox.PROMPT), expected))
                            .stream()
                            .map(Statistics::median)
                            .toList();
            return other == null
                    ? new PromptRow(host, medians.get(0), null, null)
                    : new PromptRow(
                            host, medians.get(0), medians.get(1), Statistics.rounded(medians.get(1) / medians.get(0)));
        }
    }

    /**
     * Times the hooks around tool calls. Claude Code calls an MCP tool of the bridge before and after each call,
     * whereas Gemini CLI runs the launcher script after it.
     */
    List<ToolRow> toolCalls() throws IOException {
        try (RunningBridge claude = own.connect("claude-code");
                RunningBridge gemini = own.connect("gemini-cli")) {
            List<ToolRow> rows = new ArrayList<>(time("claude-code", call -> timeAsMcpTools(claude, call)));
            rows.addAll(time(
                    "gemini-cli", call -> own.installedHook("gemini-cli", "AfterTool", fields(call), call.expected())));
            return rows;
        }
    }

    private List<ToolRow> time(String host, ToDoubleFunction<Call> hooks) {
        List<List<Double>> millis = new InterleavedRounds("Tool calls, " + host + ":", WARM_UP, runs, progress)
                .run(CALLS, (call, round) -> hooks.applyAsDouble(call));
        return IntStream.range(0, CALLS.size())
                .mapToObj(at -> new ToolRow(host, CALLS.get(at).name(), Statistics.median(millis.get(at))))
                .toList();
    }

    private double timeAsMcpTools(RunningBridge bridge, Call call) {
        Stopwatch watch = new Stopwatch();
        String replies = Stream.of("PreToolUse", "PostToolUse")
                .map(event -> bridge.ask(
                        "tools/call", Map.of("name", "cairn_hook", "arguments", own.input(event, fields(call)))))
                .collect(Collectors.joining());
        HookSandbox.require(replies, call.expected());
        return watch.millis();
    }

    private static Map<String, Object> fields(Call call) {
        return Map.of(
                "tool_input", Map.of("command", call.command()), "tool_response", Map.of("stdout", call.output()));
    }
}
