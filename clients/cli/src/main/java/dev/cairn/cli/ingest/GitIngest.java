package dev.cairn.cli.ingest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.cli.capture.CaptureRules;
import dev.cairn.cli.command.Quantity;
import dev.cairn.cli.hosts.Agent;
import dev.cairn.cli.http.Api;
import dev.cairn.cli.http.JobReply;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.Origin;
import dev.cairn.formats.transcript.LogTurn;
import dev.cairn.formats.transcript.TurnBatches;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Sends a checkout's history: its commits as one session that grows, and each decision record as a memory. */
record GitIngest(Api api, @Nullable String space, String scope, Duration patience) {
    private static final String SOURCE = "git";

    private record DecisionRequest(
            @Nullable String space,
            String scope,
            String key,
            String content,
            Kind kind,
            Origin origin,
            Instant validFrom) {}

    /** {@code unfinished} counts the jobs that are still running, and {@code problems} says why others failed. */
    record Result(
            String scope,
            int commitsAdded,
            int commitsKnown,
            int decisionsWritten,
            int decisionsKnown,
            int unfinished,
            List<String> problems) {
        String summary() {
            return "%s added to %s, %d known. %s written, %d known.%s"
                    .formatted(
                            Quantity.of(commitsAdded, "commit"),
                            scope,
                            commitsKnown,
                            Quantity.of(decisionsWritten, "decision record"),
                            decisionsKnown,
                            unfinished == 0 ? "" : " Still being indexed: " + Quantity.of(unfinished, "job") + ".");
        }
    }

    /** No host made this history, so a folder that the rules of any host keep out stays out. */
    static void requireAllowed(Path home, Path root) {
        for (Agent host : Agent.all()) {
            if (!CaptureRules.load(home, host).allows(root)) {
                throw CairnException.forbidden(
                        "capture_excluded",
                        "Nothing was sent: the capture rules of " + host.id() + " keep " + root + " out.");
            }
        }
    }

    Result send(List<LogTurn> commits, List<GitHistory.Decision> decisions) {
        Set<String> removed = keysOf("deleted", "archived");
        List<JobReply> started = new ArrayList<>();
        for (List<LogTurn> turns : TurnBatches.of(commits)) {
            started.add(api.submit(
                    "/conversations",
                    new IngestCommand.Body(space, scope, "commits", SOURCE, null, turns, null),
                    Duration.ZERO));
        }
        for (GitHistory.Decision found : decisions) {
            String key = key(found.record().path());
            if (!removed.contains(key)) {
                started.add(api.submit(
                        "/memories",
                        new DecisionRequest(
                                space,
                                scope,
                                key,
                                found.record().content(),
                                Kind.DECISION,
                                Origin.THIRD_PARTY,
                                found.at()),
                        Duration.ZERO));
            }
        }
        Instant deadline = Instant.now().plus(patience);
        List<JobReply> jobs =
                started.stream().map(job -> api.follow(job, deadline)).toList();
        int written = (int) jobs.stream()
                .filter(job -> Set.of("added", "updated", "queued_for_review").contains(outcome(job)))
                .count();
        return new Result(
                scope,
                jobs.stream()
                        .mapToInt(job -> job.result().path("added").asInt())
                        .sum(),
                jobs.stream()
                        .mapToInt(job -> job.result().path("skipped").asInt())
                        .sum(),
                written,
                (int) jobs.stream()
                        .filter(job -> outcome(job).equals("unchanged") || wasErased(job))
                        .count(),
                (int) jobs.stream().filter(job -> !job.finished()).count(),
                jobs.stream()
                        .filter(job -> job.failed() || (outcome(job).equals("rejected") && !wasErased(job)))
                        .map(job -> job.failed()
                                ? job.progress()
                                : "A decision record was refused: "
                                        + job.result().path("reason").asText())
                        .toList());
    }

    /** A record that somebody has removed from the memory is not brought back. */
    private Set<String> keysOf(String... statuses) {
        Set<String> keys = new HashSet<>();
        for (String status : statuses) {
            String list = "/memories?kind=decision&status=" + status + "&scope=" + Api.escape(scope)
                    + (space == null ? "" : "&space=" + Api.escape(space));
            for (String cursor = ""; cursor != null; ) {
                JsonNode page = api.get(list + (cursor.isEmpty() ? "" : "&cursor=" + Api.escape(cursor)));
                page.path("items").forEach(memory -> keys.add(memory.path("key").asText()));
                cursor = page.path("next_cursor").textValue();
            }
        }
        return keys;
    }

    private static String key(String path) {
        return "adr-"
                + UUID.nameUUIDFromBytes(path.getBytes(StandardCharsets.UTF_8))
                        .toString()
                        .substring(0, 13);
    }

    private static boolean wasErased(JobReply job) {
        return job.result().path("code").asText().equals("erased_before");
    }

    private static String outcome(JobReply job) {
        return job.result().path("outcome").asText();
    }
}
