package dev.cairn.domain.conversations;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.scope.ProjectOrigin;
import dev.cairn.core.scope.Scope;
import dev.cairn.domain.conversations.ConversationRequest.SentTurn;
import dev.cairn.domain.tasks.ProjectScopeService;
import dev.cairn.formats.transcript.LogMetadata;
import dev.cairn.formats.transcript.LogPosition;
import dev.cairn.formats.transcript.LogSource;
import dev.cairn.formats.transcript.Transcript;
import dev.cairn.formats.transcript.TranscriptFormat;
import dev.cairn.formats.transcript.TranscriptReader;
import dev.cairn.store.RequestLimits;
import jakarta.inject.Singleton;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jspecify.annotations.Nullable;

/** Reads agents' log files from the server's own disk. A large file is slow, so call it with no transaction open. */
@Singleton
public class AgentLogFileReader {
    private final String roots;
    private final RequestLimits limits;
    private final ProjectScopeService scopes;

    /** The arguments that name a log, and say where its turns go. */
    public interface LogRequest {
        @Nullable
        String logPath();

        @Nullable
        String adapter();

        @Nullable
        String scope();

        @Nullable
        String source();

        @Nullable
        String sessionId();
    }

    AgentLogFileReader(
            @ConfigProperty(name = "cairn.transcript.roots") Optional<String> roots,
            RequestLimits limits,
            ProjectScopeService scopes) {
        this.limits = limits;
        this.roots = roots.orElse("");
        this.scopes = scopes;
    }

    /** Reads the log as a conversation. Fields that the request leaves out are taken from the log. */
    public ConversationRequest conversation(Caller caller, @Nullable String space, LogRequest request) {
        Path file = open(caller, request.logPath());
        Transcript log = TranscriptReader.read(source(file), TranscriptFormat.parse(request.adapter()))
                .requireTurns();
        List<@Nullable SentTurn> turns = log.turns().stream()
                .<@Nullable SentTurn>map(turn -> new SentTurn(
                        turn.role().label(),
                        turn.content(),
                        turn.id(),
                        turn.name(),
                        turn.at() == null ? null : turn.at().toString()))
                .toList();
        return new ConversationRequest(
                space,
                request.scope() != null
                        ? request.scope()
                        : scope(caller, log.facts()).name(),
                request.sessionId() != null ? request.sessionId() : log.sessionId(file),
                request.source() != null ? request.source() : log.source(),
                log.facts().envelope().occurredAt(),
                turns);
    }

    public Transcript read(Caller caller, String logPath, @Nullable String adapter) {
        return TranscriptReader.read(source(open(caller, logPath)), TranscriptFormat.parse(adapter));
    }

    /** Detects the log's format, reading only the start of the file. */
    public TranscriptFormat format(Caller caller, LogRequest request) {
        LogSource source = source(open(caller, request.logPath()));
        return TranscriptReader.readOn(source, TranscriptFormat.parse(request.adapter()), LogPosition.START, 1)
                .adapter();
    }

    private Scope scope(Caller caller, LogMetadata facts) {
        Scope name = facts.scopeByFolderName();
        String folder = facts.workingDirectory();
        return folder == null || name.isGlobal() || facts.envelope().scope() != null
                ? name
                : scopes.assign(caller, name, ProjectOrigin.ofFolder(folder));
    }

    private LogSource source(Path file) {
        return LogSource.of(file).holdingAtMost(limits.transcriptChars());
    }

    private Path open(Caller caller, @Nullable String logPath) {
        if (!caller.admin() || logPath == null) {
            throw AllowedLogFolders.refusal();
        }
        return AllowedLogFolders.parse(roots).admit(logPath, limits.importBytes());
    }
}
