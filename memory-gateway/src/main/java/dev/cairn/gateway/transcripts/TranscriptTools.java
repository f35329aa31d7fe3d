package dev.cairn.gateway.transcripts;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.archive.Session;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.transcript.Adapter;
import dev.cairn.core.transcript.Excerpt;
import dev.cairn.gateway.conversations.ConversationRequest;
import dev.cairn.gateway.conversations.ConversationRequest.SentTurn;
import dev.cairn.gateway.conversations.Conversations;
import dev.cairn.gateway.http.Fields;
import dev.cairn.gateway.mcp.Arg;
import dev.cairn.gateway.mcp.Tool;
import dev.cairn.gateway.mcp.ToolArguments;
import dev.cairn.gateway.mcp.ToolProvider;
import dev.cairn.store.archive.ConversationJob;
import dev.cairn.store.archive.Sessions;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobStatus;
import dev.cairn.store.jobs.Stage;
import jakarta.inject.Singleton;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

@Singleton
class TranscriptTools implements ToolProvider {
    static final String PATH = "The path of a host's session log.";
    static final String ADAPTER = "The log's format; detected by default.";

    record ReadLog(
            @Arg(PATH) String logPath,
            @Arg(ADAPTER) @Nullable String adapter,

            @Arg("Only what follows this turn_index.") @Nullable
            Integer sinceTurn) {}

    record SyncLog(
            @Arg(PATH) @Nullable String logPath,
            @Arg(ADAPTER) @Nullable String adapter,

            @Arg("The host; by default the log's.") @Nullable
            String source,

            @Arg("The conversation's id; by default the log's.") @Nullable
            String sessionId,

            @Arg("global, repo:<name> or agent:<name>; by default that of the log's folder.") @Nullable
            String scope,

            @Arg("In place of log_path: a JSON array of {role, content}.") @Nullable
            JsonNode conversationJson,

            @Arg("A team space.") @Nullable String space)
            implements ServerLogs.LogRequest {}

    /** Of the log's {@code count} turns, {@code offset} were in the archive already. */
    record Synced(
            String status,
            UUID jobId,
            String path,
            int offset,
            int count,
            int newTurns,
            List<String> conflicts,
            Adapter adapter,
            String source,
            String sessionId,
            Scope scope) {}

    private final ServerLogs logs;
    private final Conversations conversations;
    private final Sessions sessions;
    private final ToolArguments arguments;

    TranscriptTools(ServerLogs logs, Conversations conversations, Sessions sessions, ToolArguments arguments) {
        this.logs = logs;
        this.conversations = conversations;
        this.sessions = sessions;
        this.arguments = arguments;
    }

    @Override
    public List<Tool<?>> tools() {
        return List.of(
                Tool.reading(
                        "memory_transcript_read",
                        "Read the turns of a host's session log, such as those that compaction dropped. Stores nothing.",
                        ReadLog.class,
                        (caller, read) ->
                                Excerpt.of(logs.read(caller, read.logPath(), read.adapter()), read.sinceTurn())),
                Tool.preparing(
                                "memory_archive_sync",
                                "Archive the turns of a host's session log that are not archived yet.",
                                SyncLog.class,
                                this::prepare)
                        .reporting(this::report));
    }

    private Supplier<Job> prepare(Caller caller, SyncLog sync) {
        if (sync.conversationJson() != null) {
            ConversationRequest sent = new ConversationRequest(
                    sync.space(),
                    Objects.requireNonNullElse(sync.scope(), Scope.GLOBAL.name()),
                    sync.sessionId(),
                    sync.source(),
                    null,
                    Arrays.asList(arguments.embedded("conversation_json", sync.conversationJson(), SentTurn[].class)));
            Adapter.parse(sync.adapter());
            return () -> conversations.accept(caller, sent);
        }
        Fields.required("log_path", sync.logPath());
        return conversations.prepareLog(caller, logs.conversation(caller, sync.space(), sync));
    }

    private Synced report(Caller caller, SyncLog sync, Job job) {
        ConversationJob appended = job.input(ConversationJob.class);
        Session session = sessions.find(caller.visibility(), appended.session())
                .orElseThrow(() -> CairnException.notFound("session_not_found", "The session has been erased."));
        return new Synced(
                status(job),
                job.id(),
                Objects.requireNonNullElse(sync.logPath(), ""),
                appended.skipped(),
                appended.skipped() + appended.added(),
                appended.added(),
                appended.conflicts(),
                sync.conversationJson() == null
                        ? logs.format(caller, sync)
                        : Objects.requireNonNullElse(Adapter.parse(sync.adapter()), Adapter.JSON),
                session.source(),
                session.externalId(),
                session.shelf().scope());
    }

    /** The turns are searchable once indexed; distilling them may take far longer. */
    private static String status(Job job) {
        if (job.stage() != Stage.INDEXING || job.status() == JobStatus.SUCCEEDED) {
            return "ok";
        }
        return job.status() == JobStatus.FAILED ? "failed" : "queued";
    }
}
