package dev.cairn.cli.ingest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.cli.command.ApiCommand;
import dev.cairn.cli.command.ExitCode;
import dev.cairn.cli.command.Quantity;
import dev.cairn.cli.command.WaitOption;
import dev.cairn.cli.http.Api;
import dev.cairn.cli.http.JobReply;
import dev.cairn.cli.ingest.IngestTotals.Count;
import dev.cairn.cli.ingest.LogFiles.Found;
import dev.cairn.cli.transcript.OutgoingConversation;
import dev.cairn.cli.transcript.TranscriptInput;
import dev.cairn.cli.workspace.ProjectName;
import dev.cairn.cli.workspace.ScopeResolver;
import dev.cairn.cli.workspace.Workspace;
import dev.cairn.core.archive.Role;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import dev.cairn.core.scope.Scope;
import dev.cairn.formats.settings.Settings;
import dev.cairn.formats.transcript.LogMetadata;
import dev.cairn.formats.transcript.LogTurn;
import dev.cairn.formats.transcript.Transcript;
import dev.cairn.formats.transcript.TranscriptFormat;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "ingest", description = "Archive conversations and hosts' logs, and make them searchable.")
public final class IngestCommand extends ApiCommand {
    private static final Set<String> NO_CONVERSATION = Set.of("unknown_format", "empty_transcript");

    /** Of more than this, the vectors take too long to wait for. */
    private static final long LARGE_BYTES = 512 << 10;

    @Parameters(
            arity = "0..*",
            paramLabel = "PATH",
            defaultValue = "-",
            description = "Files, or folders to search. Default: standard input.")
    List<String> paths;

    @Option(names = "--scope", description = "Default: the file's own, else that of the log's folder, else global.")
    @Nullable
    String scope;

    @Option(names = "--space", description = "A team space to write to.")
    @Nullable
    String space;

    @Option(names = "--session-id", paramLabel = "ID", description = "Names the conversation, so that it can grow.")
    @Nullable
    String sessionId;

    @Option(names = "--source", description = "Where the conversation took place, such as claude-code.")
    @Nullable
    String source;

    @Option(names = "--occurred-at", paramLabel = "TIME", description = "The time of turns that have none (ISO 8601).")
    @Nullable
    String occurredAt;

    @Option(names = "--adapter", description = "The format. Default: found from the content.")
    @Nullable
    String adapter;

    @Option(names = "--dry-run", description = "List what would be sent, and send nothing.")
    boolean dryRun;

    @Option(
            names = "--git",
            description = "Load a checkout's commit messages and decision records. PATH defaults to this one.")
    boolean git;

    @Option(
            names = "--commits",
            paramLabel = "N",
            description = "With --git, how many of the latest to load. Default: 2000.")
    int commits = 2_000;

    @Mixin
    WaitOption waiting;

    private final IngestTotals tally = new IngestTotals();
    private final List<Accepted> accepted = new ArrayList<>();
    private final Map<ProjectName, String> scopes = new HashMap<>();
    private boolean large;
    private boolean single;

    /** The conversation that is on its way to the server while the next is being read. */
    private @Nullable Sending sending;

    record Body(
            @Nullable String space,
            String scope,
            @Nullable String sessionId,
            @Nullable String source,
            @Nullable String occurredAt,
            List<LogTurn> turns,
            @Nullable Boolean deferVectors) {}

    record Planned(String file, String scope, @Nullable String sessionId, int turns) {}

    private record Sending(String file, CompletableFuture<Void> done) {}

    private record Accepted(String file, String scope, JobReply job) {}

    @Override
    protected ExitCode run(Api api) {
        if (git) {
            return paths.stream().map(path -> sendHistory(api, path)).toList().contains(ExitCode.FAILED)
                    ? ExitCode.FAILED
                    : ExitCode.OK;
        }
        List<Found> files = LogFiles.of(paths);
        if (sessionId != null && files.size() > 1) {
            throw CairnException.invalid(
                    "one_session_many_files", "--session-id names one conversation, so give it one file.");
        }
        single = files.size() == 1 && files.get(0).named();
        large = files.stream().mapToLong(Found::bytes).sum() > LARGE_BYTES;
        send(api, files);
        await(api);
        if (large && tally.has(Count.ADDED)) {
            note("The words can be found. Search by meaning is catching up; `cairn reindex` follows it.");
        }
        if (!single || accepted.size() > 1) {
            note(tally.summary());
        }
        if (!single && !tally.has(Count.CONVERSATIONS) && !tally.has(Count.EXCLUDED)) {
            note("No conversation was found. `cairn transcript FILE` says why a file is passed over.");
            return ExitCode.FAILED;
        }
        return tally.has(Count.FAILED) ? ExitCode.FAILED : ExitCode.OK;
    }

    private ExitCode sendHistory(Api api, String path) {
        if (commits < 0 || Stream.of(sessionId, source, occurredAt, adapter).anyMatch(Objects::nonNull)) {
            throw CairnException.invalid(
                    "invalid_git_option",
                    "--git takes --commits of 0 or more, and no --session-id, --source, --occurred-at or --adapter.");
        }
        Path folder = Path.of(path.equals("-") ? "" : path);
        if (!Files.isDirectory(folder)) {
            throw CairnException.invalid("no_git_history", path + " is not a folder.");
        }
        Workspace workspace = Workspace.of(folder);
        GitIngest.requireAllowed(Settings.load().home(), workspace.root());
        GitHistory history = new GitHistory(workspace.root());
        List<LogTurn> turns = history.commits(commits);
        List<GitHistory.Decision> decisions = history.decisions();
        String chosen = scope == null ? scopeOf(api, workspace.project()) : scope;
        if (dryRun) {
            return print(
                    Json.tree(Map.of("scope", chosen, "commits", turns.size(), "decisions", decisions.size())),
                    "Would send %s and %s to %s."
                            .formatted(
                                    Quantity.of(turns.size(), "commit"),
                                    Quantity.of(decisions.size(), "decision record"),
                                    chosen));
        }
        GitIngest.Result result = new GitIngest(api, space, chosen, waiting.limit()).send(turns, decisions);
        result.problems().forEach(this::note);
        print(Json.tree(result), result.summary());
        return result.problems().isEmpty() ? ExitCode.OK : ExitCode.FAILED;
    }

    /** One bad file among many is reported and passed; a server that is away or refuses the token ends the run. */
    private void send(Api api, List<Found> files) {
        TranscriptFormat format = TranscriptFormat.parse(adapter);
        Path home = Settings.load().home();
        ProgressBar bar = bar("Reading ", files.size());
        for (Found file : files) {
            try {
                if (sessionId == null) {
                    TranscriptInput.each(file.name(), format, read -> send(api, file, read, home, bar));
                } else {
                    send(api, file, TranscriptInput.one(file.name(), format, sessionId), home, bar);
                }
            } catch (CairnException e) {
                if (!file.named() && isNoConversation(file, e)) {
                    tally.add(Count.OTHER_FILES, 1);
                } else {
                    finishSending(bar);
                    report(file.name(), e, bar);
                }
            }
            bar.advance();
        }
        finishSending(bar);
    }

    private void report(String file, CairnException failure, ProgressBar bar) {
        bar.clear();
        if (single || ExitCode.of(failure) != ExitCode.FAILED) {
            throw failure;
        }
        note(failure.detail().contains(file) ? failure.detail() : file + ": " + failure.detail());
        tally.add(Count.FAILED, 1);
    }

    private void finishSending(ProgressBar bar) {
        Sending last = sending;
        sending = null;
        if (last == null) {
            return;
        }
        try {
            last.done().join();
            tally.add(Count.CONVERSATIONS, 1);
        } catch (CompletionException e) {
            if (!(e.getCause() instanceof CairnException failure)) {
                throw e;
            }
            report(last.file(), failure, bar);
        }
    }

    private void send(Api api, Found file, Transcript read, Path home, ProgressBar bar) {
        String label = TranscriptInput.label(file.name());
        if (!file.named() && read.adapter().isProse() && !isDialogue(read)) {
            tally.add(Count.OTHER_FILES, 1);
            return;
        }
        Optional<OutgoingConversation> allowed = OutgoingConversation.of(read, home);
        List<String> remarks = new ArrayList<>(read.remarks());
        if (allowed.isEmpty() || read.turns().isEmpty()) {
            tally.add(allowed.isEmpty() ? Count.EXCLUDED : Count.EMPTY, 1);
            remarks.add(allowed.isEmpty() ? "Not sent: the capture rules exclude it." : noTurns(read));
        } else {
            submit(api, label, allowed.get(), bar);
        }
        if (!remarks.isEmpty()
                && (file.named() || (allowed.isPresent() && !read.turns().isEmpty()))) {
            bar.clear();
            note(label + ": " + String.join(" ", remarks));
        }
    }

    /** A file may hold other sessions that are sent. */
    private static String noTurns(Transcript read) {
        String session = read.facts().sessionId();
        return "Not sent: " + (session == null ? "it" : "its session " + session) + " has no turns.";
    }

    private void submit(Api api, String label, OutgoingConversation outgoing, ProgressBar bar) {
        Transcript transcript = outgoing.transcript();
        LogMetadata facts = transcript.facts();
        String chosen =
                scope == null ? scopes.computeIfAbsent(outgoing.project(), project -> scopeOf(api, project)) : scope;
        String session = either(sessionId, facts.sessionId());
        if (dryRun) {
            int turns = transcript.turns().size();
            bar.clear();
            print(
                    Json.tree(new Planned(label, chosen, session, turns)),
                    label + ": would send " + turns + " turns to " + chosen + ".");
            tally.add(Count.CONVERSATIONS, 1);
        } else {
            // The size of a pipe or of a compressed file says little.
            large |= transcript.turns().stream()
                            .mapToLong(turn -> turn.content().length())
                            .sum()
                    > LARGE_BYTES;
            List<Body> bodies = outgoing.batches(session != null).stream()
                    .map(turns -> new Body(
                            either(space, facts.envelope().space()),
                            chosen,
                            session,
                            either(source, transcript.source()),
                            either(occurredAt, facts.envelope().occurredAt()),
                            turns,
                            large ? true : null))
                    .toList();
            finishSending(bar);
            sending = new Sending(
                    label,
                    CompletableFuture.runAsync(() -> bodies.forEach(body -> accepted.add(
                            new Accepted(label, chosen, api.submit("/conversations", body, Duration.ZERO))))));
        }
    }

    private String scopeOf(Api api, ProjectName project) {
        ScopeResolver scopes = ScopeResolver.of(Settings.load().home(), api);
        try {
            return dryRun ? scopes.preview(project) : scopes.scope(project);
        } catch (CairnException failure) {
            // A dry run needs no server.
            if (dryRun && failure.kind() == CairnException.Kind.UNAVAILABLE) {
                return project.scope();
            }
            throw failure;
        }
    }

    private void await(Api api) {
        Instant deadline = Instant.now().plus(waiting.limit());
        ProgressBar bar = bar("Indexing", waiting.limit().isZero() ? 0 : accepted.size());
        for (Accepted sent : accepted) {
            JobReply job = api.follow(sent.job(), deadline);
            if (job.succeeded()) {
                tally.add(Count.ADDED, job.result().path("added").asLong());
                int conflicts = job.result().path("conflicts").size();
                tally.add(Count.KNOWN, job.result().path("skipped").asLong() - conflicts);
                if (conflicts > 0) {
                    tally.add(Count.CONFLICTS, conflicts);
                }
            } else if (job.failed()) {
                tally.add(Count.FAILED, 1);
            }
            bar.clear();
            print(
                    ((ObjectNode) job.json()).put("file", sent.file()).put("scope", sent.scope()),
                    sent.file() + ": " + (job.succeeded() ? describe(job.result(), sent.scope()) : job.progress()));
            bar.advance();
        }
    }

    // Java 22 to 24 give a console for a pipe too, which costs a log file only some carriage returns.
    @SuppressWarnings("SystemConsoleNull")
    private ProgressBar bar(String label, int total) {
        return new ProgressBar(errors(), System.console() != null, label, total);
    }

    /**
     * Whether a file found in a folder is simply no conversation, such as settings or notes. An unreadable log is an
     * error.
     */
    private static boolean isNoConversation(Found file, CairnException failure) {
        return NO_CONVERSATION.contains(failure.code())
                || (failure.code().equals("unreadable_input")
                        && file.name().matches("(?i).*\\.(md|txt)|.*(config|settings)[^/\\\\]*\\.json"));
    }

    private static boolean isDialogue(Transcript read) {
        return read.turns().stream().map(LogTurn::role).toList().containsAll(List.of(Role.USER, Role.ASSISTANT));
    }

    private static @Nullable String either(@Nullable String given, @Nullable String own) {
        return given != null ? given : own;
    }

    private static String describe(JsonNode result, String scope) {
        int added = result.path("added").asInt();
        String distillation = switch (result.path("distillation").asText()) {
            case "archived_only" -> " No memories were distilled, as no LLM is set.";
            case "deferred" -> " Memories will be distilled later.";
            default -> "";
        };
        return "%s added to session %s%s, %d skipped.%s%s"
                .formatted(
                        Quantity.of(added, "turn"),
                        result.path("session_id").asText(),
                        scope.equals(Scope.GLOBAL.name()) ? "" : " in " + scope,
                        result.path("skipped").asInt(),
                        added == 0 ? "" : distillation,
                        conflicts(result.path("conflicts")));
    }

    private static String conflicts(JsonNode ids) {
        return ids.isEmpty()
                ? ""
                : ids.valueStream()
                        .map(JsonNode::asText)
                        .collect(Collectors.joining(
                                ", ",
                                " Conflicts, not stored as the session holds their ids with other content: ",
                                "."));
    }
}
