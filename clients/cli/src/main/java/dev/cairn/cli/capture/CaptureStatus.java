package dev.cairn.cli.capture;

import dev.cairn.cli.hosts.AgentProgram;
import dev.cairn.core.error.CairnException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The status of one host's capture, read from this machine's files alone.
 *
 * @param conflicts turns that were not stored, because the server holds their ids with other content
 * @param waiting the number of pending files: {@link CaptureRequest}s from hooks, and API requests that are not sent
 *     yet
 * @param refused the number of API requests that were set aside, because the server refused them or they were damaged
 * @param problems messages that say what is wrong and how to fix it
 */
public record CaptureStatus(
        String host,
        boolean paused,
        @Nullable Instant since,
        List<String> only,
        List<String> exclude,
        @Nullable Instant lastSentAt,
        long sentTurns,
        long conflicts,
        int waiting,
        int refused,
        List<String> problems) {

    public static CaptureStatus of(Path home, AgentProgram host) {
        CaptureFolder folder = CaptureFolder.of(home, host);
        CaptureSenderState state = CaptureSenderState.read(folder);
        List<String> problems = new ArrayList<>();
        state.problems.values().forEach(problem -> problems.add(problem.detail()));
        CaptureRules rules = new CaptureRules(List.of(), List.of(), null, List.of());
        try {
            rules = CaptureRules.load(home, host);
        } catch (CairnException damaged) {
            problems.add(damaged.detail());
        }
        return new CaptureStatus(
                host.id(),
                rules.isPaused(),
                rules.since(),
                rules.only().stream().map(Path::toString).toList(),
                rules.exclude().stream().map(Path::toString).toList(),
                state.lastSentAt,
                state.sentTurns,
                state.conflicts,
                CaptureFolder.files(folder.requests()).size()
                        + CaptureFolder.files(folder.spool()).size(),
                CaptureFolder.files(folder.refused()).size(),
                problems);
    }

    public boolean isHealthy() {
        return problems.isEmpty() && refused == 0;
    }

    /** Summarises the status in one line, without the problems. */
    public String summary() {
        return (paused ? "paused" : isHealthy() ? "on" : "failing")
                + (lastSentAt == null
                        ? "; nothing sent yet"
                        : "; " + sentTurns + " turns sent, last at " + lastSentAt.truncatedTo(ChronoUnit.SECONDS))
                + (conflicts == 0 ? "" : "; conflicts: " + conflicts + " (sent again with other content, not stored)")
                + (waiting == 0 ? "" : "; " + waiting + " waiting")
                + (refused == 0 ? "" : "; " + refused + " refused");
    }
}
