package dev.cairn.cli.ingest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.cli.capture.CaptureRules;
import dev.cairn.cli.command.CountFormatter;
import dev.cairn.cli.command.ExitCode;
import dev.cairn.cli.command.PrintingCommand;
import dev.cairn.cli.hosts.AgentProgram;
import dev.cairn.cli.http.Api;
import dev.cairn.cli.http.JobReply;
import dev.cairn.cli.workspace.Workspace;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.Origin;
import dev.cairn.formats.settings.Settings;
import dev.cairn.formats.transcript.LogTurn;
import dev.cairn.formats.transcript.TurnBatches;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sends a git checkout's history to the server. Its commits become the turns of one session, which each later run adds
 * to. Each architecture decision record (ADR) becomes a memory.
 */
record GitIngest(Api api, IngestOptions options, PrintingCommand out, Duration timeout) {
    private static final String SOURCE = "git";

    private record DecisionRequest(
            @Nullable String space,
            String scope,
            String key,
            String content,
            Kind kind,
            Origin origin,
            Instant validFrom) {}

    /**
     * The totals of one checkout. {@code unfinished} counts the jobs that are still running. {@code problems} has a
     * message for each job that failed and each decision record that was refused.
     */
    record Result(
            String scope,
            int commitsAdded,
            int commitsKnown,
            int decisionsWritten,
            int decisionsKnown,
            int unfinished,
            List<String> problems) {
        static Result of(String scope, List<JobReply> jobs) {
            int added = 0;
            int skipped = 0;
            int written = 0;
            int known = 0;
            int unfinished = 0;
            List<String> problems = new ArrayList<>();
            for (JobReply job : jobs) {
                JsonNode result = job.result();
                added += result.path("added").asInt();
                skipped += result.path("skipped").asInt();
                if (!job.finished()) {
                    unfinished++;
                } else if (job.failed()) {
                    problems.add(job.progress());
                } else if (job.outcome().equals("unchanged")
                        || result.path("code").asText().equals("erased_before")) {
                    known++;
                } else if (job.outcome().equals("rejected")) {
                    problems.add("A decision record was refused: "
                            + result.path("reason").asText());
                } else if (Set.of("added", "updated", "queued_for_review").contains(job.outcome())) {
                    written++;
                }
            }
            return new Result(scope, added, skipped, written, known, unfinished, problems);
        }

        String summary() {
            return "%s added to %s, %d known. %s written, %d known.%s"
                    .formatted(
                            CountFormatter.of(commitsAdded, "commit"),
                            scope,
                            commitsKnown,
                            CountFormatter.of(decisionsWritten, "decision record"),
                            decisionsKnown,
                            unfinished == 0
                                    ? ""
                                    : " Still being indexed: " + CountFormatter.of(unfinished, "job") + ".");
        }
    }

    /** Sends the decision records and the latest commits of the checkout at {@code path}, and prints the outcome. */
    ExitCode run(String path, int maxCommits) {
        Path folder = Path.of(path.equals("-") ? "" : path);
        if (!Files.isDirectory(folder)) {
            throw CairnException.invalid("no_git_history", path + " is not a folder.");
        }
        Workspace workspace = Workspace.of(folder);
        requireAllowed(Settings.load().home(), workspace.root());
        GitHistoryReader history = new GitHistoryReader(workspace.root());
        List<LogTurn> commits = history.commits(maxCommits);
        List<GitHistoryReader.Decision> decisions = history.decisions();
        String scope = options.scopeFor(api, workspace.project());
        if (options.dryRun) {
            String counts = CountFormatter.of(commits.size(), "commit") + " and "
                    + CountFormatter.of(decisions.size(), "decision record");
            return out.print(
                    Map.of("scope", scope, "commits", commits.size(), "decisions", decisions.size()),
                    "Would send " + counts + " to " + scope + ".");
        }
        Result result = Result.of(scope, send(scope, commits, decisions));
        result.problems().forEach(out::note);
        out.print(result, result.summary());
        return result.problems().isEmpty() ? ExitCode.OK : ExitCode.FAILED;
    }

    /** Fails if any host's capture rules exclude the checkout, since git history belongs to no single host. */
    private static void requireAllowed(Path home, Path root) {
        for (AgentProgram host : AgentProgram.all()) {
            if (!CaptureRules.load(home, host).allows(root)) {
                throw CairnException.forbidden(
                        "capture_excluded",
                        "Nothing was sent: the capture rules of " + host.id() + " keep " + root + " out.");
            }
        }
    }

    /** Starts a job for each batch of commits and each decision record, and waits for the jobs. */
    private List<JobReply> send(String scope, List<LogTurn> commits, List<GitHistoryReader.Decision> decisions) {
        Set<String> removed = removedKeys(scope);
        List<JobReply> started = new ArrayList<>();
        for (List<LogTurn> turns : TurnBatches.of(commits)) {
            var request =
                    new ConversationIngest.ConversationBody(options.space, scope, "commits", SOURCE, null, turns, null);
            started.add(api.submit("/conversations", request, Duration.ZERO));
        }
        for (GitHistoryReader.Decision found : decisions) {
            String key = key(found.record().path());
            if (!removed.contains(key)) {
                String content = found.record().content();
                var request = new DecisionRequest(
                        options.space, scope, key, content, Kind.DECISION, Origin.THIRD_PARTY, found.at());
                started.add(api.submit("/memories", request, Duration.ZERO));
            }
        }
        Instant deadline = Instant.now().plus(timeout);
        return started.stream().map(job -> api.follow(job, deadline)).toList();
    }

    /** Returns the keys of decisions that somebody has deleted or archived, which must not be brought back. */
    private Set<String> removedKeys(String scope) {
        String list = "/memories?kind=decision" + Api.parameter("scope", scope) + Api.parameter("space", options.space);
        return Stream.of("deleted", "archived")
                .flatMap(status -> api.getAll(list + "&status=" + status).stream())
                .map(memory -> memory.path("key").asText())
                .collect(Collectors.toSet());
    }

    private static String key(String path) {
        return "adr-"
                + UUID.nameUUIDFromBytes(path.getBytes(StandardCharsets.UTF_8))
                        .toString()
                        .substring(0, 13);
    }
}
