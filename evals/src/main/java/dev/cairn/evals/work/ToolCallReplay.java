package dev.cairn.evals.work;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.archive.ErrorLineFinder;
import dev.cairn.core.archive.ToolCallLabel;
import dev.cairn.core.text.Sentences;
import dev.cairn.evals.cairn.CairnClient;
import dev.cairn.evals.measure.BlockText;
import dev.cairn.evals.measure.Statistics;
import dev.cairn.evals.measure.Stopwatch;
import dev.cairn.evals.work.WorkHistory.Session;
import dev.cairn.evals.work.WorkHistory.Step;
import dev.cairn.evals.work.WorkReport.Share;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Replays the commands, edits and errors of a {@link WorkHistory} (weeks of sessions with a coding agent) through the
 * tool-call hook, and counts how often Cairn replies with something remembered. Each session sees only what earlier
 * sessions stored.
 */
final class ToolCallReplay {
    /**
     * Describes an error from the history that occurs again after the last session.
     *
     * @param output what the command prints this time; by default, the earlier output with its numbers changed
     * @param fix a regular expression that matches the error's cause or its fix
     */
    record Repeat(String session, int turn, @Nullable String output, String fix) {}

    /** Holds the results of the replay. {@code millis} is the time that one tool call's requests to the server take. */
    record Figures(
            Share repeatedErrorsFixed,
            Share callsThatBringAnything,
            Share errorsThatBringAnything,
            Statistics.Latency millis) {}

    private record Request(
            String host,
            String sessionId,
            String scope,
            @Nullable Instant asOf,
            @Nullable String command,
            @Nullable List<String> paths,
            @Nullable String output,
            boolean failed) {}

    private final CairnClient cairn;
    private final LocalDate today;
    private final StringBuilder transcript = new StringBuilder();
    private final List<Boolean> fixed = new ArrayList<>();
    private final List<Boolean> brought = new ArrayList<>();
    private final List<Boolean> broughtByError = new ArrayList<>();
    private final List<Double> millis = new ArrayList<>();

    ToolCallReplay(CairnClient cairn, LocalDate today) {
        this.cairn = cairn;
        this.today = today;
    }

    void run(WorkHistory history) {
        String scope = history.scope(today);
        Map<String, Instant> starts = new ClaudeCodeLogWriter(history, today).starts();
        Map<String, Session> sessions =
                history.sessions().stream().collect(Collectors.toMap(Session::id, session -> session));
        starts.forEach((id, start) -> {
            String conversation = UUID.randomUUID().toString();
            for (Step step : Objects.requireNonNull(sessions.get(id)).turns()) {
                if (step.args() != null) {
                    String block = replay(scope, conversation, start.minusSeconds(1), step, step.args());
                    if (!block.isEmpty()) {
                        write(
                                history.name() + " call in " + id + " BROUGHT",
                                Sentences.shorten(step.args().toString(), 200),
                                block);
                    }
                }
            }
        });
        for (Repeat repeat : history.repeats()) {
            String earlier = Objects.requireNonNull(sessions.get(repeat.session()))
                    .turns()
                    .get(repeat.turn())
                    .content();
            String output = Objects.requireNonNullElse(repeat.output(), earlier.replaceAll("\\b(\\d{2,3})\\b", "1$1"));
            String block = callHook(new Request(
                    "claude-code",
                    UUID.randomUUID().toString(),
                    scope,
                    null,
                    null,
                    null,
                    "Exit code 1\n" + output,
                    true));
            boolean helped = Pattern.compile(repeat.fix())
                    .matcher(BlockText.unescape(block))
                    .find();
            fixed.add(helped);
            write(history.name() + " error of " + repeat.session() + (helped ? " HELPED" : " MISSED"), output, block);
        }
    }

    Figures figures() {
        return new Figures(share(fixed), share(brought), share(broughtByError), Statistics.Latency.of(millis));
    }

    String transcript() {
        return transcript.toString();
    }

    /**
     * Replays one tool call and returns the text that Cairn adds. Only commands and edits are replayed, because hooks
     * do not run for reads.
     */
    private String replay(String scope, String conversation, Instant asOf, Step step, JsonNode arguments) {
        String command = arguments.path("command").textValue();
        if (command == null && !(ToolCallLabel.isEditor(step.name()) && arguments.has("file_path"))) {
            return "";
        }
        List<String> paths =
                command == null ? List.of(arguments.get("file_path").asText()) : null;
        Stopwatch watch = new Stopwatch();
        String block = callHook(new Request("claude-code", conversation, scope, asOf, command, paths, null, false));
        if (command != null && (step.error() || ErrorLineFinder.anyIn(step.content()))) {
            String fix = callHook(
                    new Request("claude-code", conversation, scope, asOf, null, null, step.content(), step.error()));
            broughtByError.add(!fix.isEmpty());
            block += fix;
        }
        millis.add(watch.millis());
        brought.add(!block.isEmpty());
        return block;
    }

    private String callHook(Request request) {
        return cairn.post("/hooks/action", request).path("block").asText();
    }

    private void write(String heading, String asked, String block) {
        transcript.append("=== %s\nasked: %s\n%s\n\n".formatted(heading, asked, block));
    }

    private static Share share(List<Boolean> outcomes) {
        return new Share(Collections.frequency(outcomes, true), outcomes.size());
    }
}
