package dev.cairn.cli.ingest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.cli.command.CountFormatter;
import dev.cairn.cli.command.ExitCode;
import dev.cairn.cli.command.PrintingCommand;
import dev.cairn.cli.command.TextInput;
import dev.cairn.cli.command.TextTable;
import dev.cairn.cli.http.Api;
import dev.cairn.cli.http.JobReply;
import dev.cairn.cli.ingest.IngestFileFinder.InputFile;
import dev.cairn.cli.ingest.IngestTotals.Count;
import dev.cairn.cli.transcript.OutgoingConversation;
import dev.cairn.cli.transcript.TranscriptInput;
import dev.cairn.cli.workspace.ProjectName;
import dev.cairn.core.archive.Role;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.scope.Scope;
import dev.cairn.formats.settings.Settings;
import dev.cairn.formats.transcript.LogMetadata;
import dev.cairn.formats.transcript.LogTurn;
import dev.cairn.formats.transcript.Transcript;
import dev.cairn.formats.transcript.TranscriptFormat;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** Reads conversations from files, sends them to the server, and reports what was stored. */
final class ConversationIngest {
    private static final Set<String> NO_CONVERSATION = Set.of("unknown_format", "empty_transcript");

    /**
     * Above this many bytes of input, the server is asked to compute the embeddings for vector search later, since
     * waiting for them would take too long.
     */
    private static final long LARGE_BYTES = 512 << 10;

    private final Api api;
    private final IngestOptions options;
    private final PrintingCommand out;
    private final List<InputFile> files;
    private final Path home = Settings.load().home();
    private final IngestTotals totals = new IngestTotals();
    private final List<AcceptedJob> accepted = new ArrayList<>();
    private final Map<ProjectName, String> scopes = new HashMap<>();
    private final ProgressBar reading;

    /** Whether the user named exactly one file. A failure in it then ends the command. */
    private final boolean single;

    private boolean large;

    /** The upload that runs in the background while the next conversation is read. */
    private @Nullable PendingUpload pending;

    record ConversationBody(
            @Nullable String space,
            String scope,
            @Nullable String sessionId,
            @Nullable String source,
            @Nullable String occurredAt,
            List<LogTurn> turns,
            @Nullable Boolean deferVectors) {}

    record DryRunResult(String file, String scope, @Nullable String sessionId, int turns) {}

    private record PendingUpload(String file, CompletableFuture<Void> done) {}

    private record AcceptedJob(String file, String scope, JobReply job) {}

    ConversationIngest(Api api, IngestOptions options, PrintingCommand out, List<InputFile> files) {
        this.api = api;
        this.options = options;
        this.out = out;
        this.files = files;
        reading = new ProgressBar(out.errors(), "Reading ", files.size());
        single = files.size() == 1 && files.get(0).named();
        large = files.stream().mapToLong(InputFile::bytes).sum() > LARGE_BYTES;
    }

    /** Sends the files, and waits up to {@code timeout} for the server to index them. */
    ExitCode run(Duration timeout) {
        if (options.sessionId != null && files.size() > 1) {
            throw CairnException.invalid(
                    "one_session_many_files", "--session-id names one conversation, so give it one file.");
        }
        sendFiles();
        awaitJobs(timeout);
        if (large && totals.has(Count.ADDED)) {
            out.note("The words can be found. Search by meaning is catching up; `cairn reindex` follows it.");
        }
        if (!single || accepted.size() > 1) {
            out.note(totals.summary());
        }
        if (!single && !totals.has(Count.CONVERSATIONS) && !totals.has(Count.EXCLUDED)) {
            out.note("No conversation was found. `cairn transcript FILE` says why a file is passed over.");
            return ExitCode.FAILED;
        }
        return totals.has(Count.FAILED) ? ExitCode.FAILED : ExitCode.OK;
    }

    /**
     * Reads and sends each file. A bad file among many is reported and skipped, but an unreachable server or a refused
     * token ends the run.
     */
    private void sendFiles() {
        TranscriptFormat format = TranscriptFormat.parse(options.adapter);

        for (InputFile file : files) {
            try {
                if (options.sessionId == null) {
                    TranscriptInput.each(file.name(), format, read -> send(file, read));
                } else {
                    send(file, TranscriptInput.one(file.name(), format, options.sessionId));
                }
            } catch (CairnException e) {
                if (!file.named() && isNoConversation(file, e)) {
                    totals.add(Count.OTHER_FILES, 1);
                } else {
                    awaitUpload();
                    reportFailure(file.name(), e);
                }
            }
            reading.advance();
        }
        awaitUpload();
    }

    private void reportFailure(String file, CairnException failure) {
        reading.clear();
        if (single || ExitCode.of(failure) != ExitCode.FAILED) {
            throw failure;
        }
        out.note(failure.detail().contains(file) ? failure.detail() : file + ": " + failure.detail());
        totals.add(Count.FAILED, 1);
    }

    private void awaitUpload() {
        PendingUpload last = pending;
        pending = null;
        if (last == null) {
            return;
        }
        try {
            last.done().join();
            totals.add(Count.CONVERSATIONS, 1);
        } catch (CompletionException e) {
            if (!(e.getCause() instanceof CairnException failure)) {
                throw e;
            }
            reportFailure(last.file(), failure);
        }
    }

    private void send(InputFile file, Transcript read) {
        String label = new TextInput(file.name()).label();
        if (!file.named() && read.adapter().isProse() && !isDialogue(read)) {
            totals.add(Count.OTHER_FILES, 1);
            return;
        }
        Optional<OutgoingConversation> allowed = OutgoingConversation.of(read, home);
        List<String> remarks = new ArrayList<>(read.remarks());
        if (allowed.isEmpty() || read.turns().isEmpty()) {
            totals.add(allowed.isEmpty() ? Count.EXCLUDED : Count.EMPTY, 1);
            remarks.add(allowed.isEmpty() ? "Not sent: the capture rules exclude it." : noTurns(read));
        } else {
            submit(label, allowed.get());
        }
        if (!remarks.isEmpty()
                && (file.named() || (allowed.isPresent() && !read.turns().isEmpty()))) {
            reading.clear();
            out.note(label + ": " + String.join(" ", remarks));
        }
    }

    /** Explains why nothing was sent. It names the session, since other sessions of the same file may be sent. */
    private static String noTurns(Transcript read) {
        String session = read.facts().sessionId();
        return "Not sent: " + (session == null ? "it" : "its session " + session) + " has no turns.";
    }

    private void submit(String label, OutgoingConversation outgoing) {
        Transcript transcript = outgoing.transcript();
        LogMetadata facts = transcript.facts();
        String chosen = scopes.computeIfAbsent(outgoing.project(), project -> options.scopeFor(api, project));
        String session = givenOr(options.sessionId, facts.sessionId());
        if (options.dryRun) {
            int turns = transcript.turns().size();
            reading.clear();
            out.print(
                    new DryRunResult(label, chosen, session, turns),
                    label + ": would send " + turns + " turns to " + chosen + ".");
            totals.add(Count.CONVERSATIONS, 1);
        } else {
            // The text is measured too, because the file size of a pipe or a compressed file is misleading.
            large |= transcript.turns().stream()
                            .mapToLong(turn -> turn.content().length())
                            .sum()
                    > LARGE_BYTES;
            List<ConversationBody> bodies = outgoing.batches(session != null).stream()
                    .map(turns -> new ConversationBody(
                            givenOr(options.space, facts.envelope().space()),
                            chosen,
                            session,
                            givenOr(options.source, transcript.source()),
                            givenOr(options.occurredAt, facts.envelope().occurredAt()),
                            turns,
                            large ? true : null))
                    .toList();
            awaitUpload();
            pending = new PendingUpload(
                    label,
                    CompletableFuture.runAsync(() -> bodies.forEach(body -> accepted.add(
                            new AcceptedJob(label, chosen, api.submit("/conversations", body, Duration.ZERO))))));
        }
    }

    private void awaitJobs(Duration timeout) {
        Instant deadline = Instant.now().plus(timeout);
        ProgressBar bar = new ProgressBar(out.errors(), "Indexing", timeout.isZero() ? 0 : accepted.size());
        for (AcceptedJob sent : accepted) {
            JobReply job = api.follow(sent.job(), deadline);
            if (job.succeeded()) {
                totals.add(Count.ADDED, job.result().path("added").asLong());
                int conflicts = job.result().path("conflicts").size();
                totals.add(Count.KNOWN, job.result().path("skipped").asLong() - conflicts);
                if (conflicts > 0) {
                    totals.add(Count.CONFLICTS, conflicts);
                }
            } else if (job.failed()) {
                totals.add(Count.FAILED, 1);
            }
            bar.clear();
            out.print(
                    ((ObjectNode) job.json()).put("file", sent.file()).put("scope", sent.scope()),
                    sent.file() + ": " + (job.succeeded() ? describe(job.result(), sent.scope()) : job.progress()));
            bar.advance();
        }
    }

    /**
     * Whether the failure only means that the file is not a conversation, and so can be skipped quietly. That holds for
     * an unknown format, an empty transcript, and an unreadable file whose name suggests notes or settings.
     */
    private static boolean isNoConversation(InputFile file, CairnException failure) {
        return NO_CONVERSATION.contains(failure.code())
                || (failure.code().equals("unreadable_input")
                        && file.name().matches("(?i).*\\.(md|txt)|.*(config|settings)[^/\\\\]*\\.json"));
    }

    private static boolean isDialogue(Transcript read) {
        return read.turns().stream().map(LogTurn::role).toList().containsAll(List.of(Role.USER, Role.ASSISTANT));
    }

    private static @Nullable String givenOr(@Nullable String given, @Nullable String own) {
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
                        CountFormatter.of(added, "turn"),
                        result.path("session_id").asText(),
                        scope.equals(Scope.GLOBAL.name()) ? "" : " in " + scope,
                        result.path("skipped").asInt(),
                        added == 0 ? "" : distillation,
                        conflicts(result.path("conflicts")));
    }

    private static String conflicts(JsonNode ids) {
        return ids.isEmpty()
                ? ""
                : " Conflicts, not stored as the session holds their ids with other content: "
                        + TextTable.joined(ids, ", ") + ".";
    }
}
