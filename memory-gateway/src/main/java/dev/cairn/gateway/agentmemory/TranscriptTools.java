package dev.cairn.gateway.agentmemory;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.archive.Session;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.scope.Scope;
import dev.cairn.domain.conversations.AgentLogFileReader;
import dev.cairn.domain.conversations.ConversationRequest;
import dev.cairn.domain.conversations.ConversationRequest.SentTurn;
import dev.cairn.domain.conversations.ConversationService;
import dev.cairn.domain.requests.Arg;
import dev.cairn.domain.requests.EmbeddedJsonReader;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.formats.transcript.TranscriptExcerpt;
import dev.cairn.formats.transcript.TranscriptFormat;
import dev.cairn.gateway.mcp.Tool;
import dev.cairn.gateway.mcp.ToolProvider;
import dev.cairn.store.archive.ConversationJobInput;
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
            implements AgentLogFileReader.LogRequest {}

    /**
     * The reply of {@code memory_archive_sync}. {@code count} is the number of turns in the log, and {@code offset} is
     * how many of them were already archived.
     */
    record Synced(
            String status,
            UUID jobId,
            String path,
            int offset,
            int count,
            int newTurns,
            List<String> conflicts,
            TranscriptFormat adapter,
            String source,
            String sessionId,
            Scope scope) {}

    private final AgentLogFileReader logs;
    private final ConversationService conversationService;
    private final EmbeddedJsonReader arguments;

    TranscriptTools(AgentLogFileReader logs, ConversationService conversationService, EmbeddedJsonReader arguments) {
        this.logs = logs;
        this.conversationService = conversationService;
        this.arguments = arguments;
    }

    @Override
    public List<Tool<?>> tools() {
        return List.of(
                Tool.reading(
                        "memory_transcript_read",
                        "Read the turns of a host's session log, such as those that compaction dropped. Stores nothing.",
                        ReadLog.class,
                        (caller, read) -> TranscriptExcerpt.of(
                                logs.read(caller, read.logPath(), read.adapter()), read.sinceTurn())),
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
            TranscriptFormat.parse(sync.adapter());
            return () -> conversationService.accept(caller, sent);
        }
        FieldChecks.required("log_path", sync.logPath());
        return conversationService.prepareLog(caller, logs.conversation(caller, sync.space(), sync));
    }

    private Synced report(Caller caller, SyncLog sync, Job job) {
        ConversationJobInput appended = job.input(ConversationJobInput.class);
        Session session = conversationService.sessionOf(caller, job);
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
                        : Objects.requireNonNullElse(TranscriptFormat.parse(sync.adapter()), TranscriptFormat.JSON),
                session.source(),
                session.externalId(),
                session.scopeRef().scope());
    }

    /** Reports "ok" as soon as the turns are searchable, because distilling them may take far longer. */
    private static String status(Job job) {
        if (job.stage() != Stage.INDEXING || job.status() == JobStatus.SUCCEEDED) {
            return "ok";
        }
        return job.status() == JobStatus.FAILED ? "failed" : "queued";
    }
}
