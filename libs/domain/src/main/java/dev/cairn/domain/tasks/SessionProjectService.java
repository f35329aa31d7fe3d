package dev.cairn.domain.tasks;

import dev.cairn.core.archive.RedactedConversation;
import dev.cairn.core.archive.Role;
import dev.cairn.core.archive.Session;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Page;
import dev.cairn.core.text.PageRequest;
import dev.cairn.domain.jobs.JobService;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.store.archive.ConversationJobInput;
import dev.cairn.store.archive.SessionRepository;
import dev.cairn.store.archive.TurnAppender;
import dev.cairn.store.audit.AuditLog;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.NewJob;
import dev.cairn.store.jobs.Stage;
import dev.cairn.store.space.ScopeRepository;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Assigns a project to a conversation that was sent with the scope {@code auto}, which asks Cairn to work out the
 * project. Call it inside a transaction.
 */
@Singleton
public class SessionProjectService {

    /** Project names that are such common words that mentioning one does not identify the project. */
    private static final Set<String> GENERIC_NAMES = Set.of(
            "api",
            "app",
            "backend",
            "client",
            "code",
            "config",
            "core",
            "data",
            "demo",
            "dev",
            "docs",
            "frontend",
            "home",
            "lib",
            "main",
            "notes",
            "project",
            "repo",
            "server",
            "service",
            "src",
            "test",
            "tests",
            "tmp",
            "tools",
            "web",
            "work",
            "项目",
            "测试",
            "文档",
            "前端",
            "后端",
            "工具");

    /** Matches paths and URLs, whose folder names do not show which project a conversation is about. */
    private static final Pattern PATH = Pattern.compile("(?<![!-~])[!-~&&[^/\\\\]]*+[/\\\\][!-~]*+");

    private final SessionProjectRepository attributions;
    private final TurnAppender appender;
    private final SessionRepository sessions;
    private final ScopeRepository scopes;
    private final ProjectNameResolver names;
    private final JobService jobService;
    private final AuditLog audit;

    SessionProjectService(
            SessionProjectRepository attributions,
            TurnAppender appender,
            SessionRepository sessions,
            ScopeRepository scopes,
            ProjectNameResolver names,
            JobService jobService,
            AuditLog audit) {
        this.attributions = attributions;
        this.appender = appender;
        this.sessions = sessions;
        this.scopes = scopes;
        this.names = names;
        this.jobService = jobService;
        this.audit = audit;
    }

    public static boolean isAutoScope(@Nullable String scope) {
        return scope != null && scope.strip().equalsIgnoreCase("auto");
    }

    /**
     * Archives the turns. If their session has no project yet, and its user turns so far mention exactly one project,
     * queues a job that moves the session there.
     */
    public TurnAppender.Result append(Caller caller, Space space, RedactedConversation conversation) {
        Scope first = Optional.ofNullable(conversation.sessionId())
                .flatMap(id -> attributions.firstScope(space.id(), caller.userId(), conversation.source(), id))
                .orElse(SessionProjectRepository.WAITING);
        TurnAppender.Result appended = appender.append(scopes.open(space.id(), first), caller.userId(), conversation);
        if (first.equals(SessionProjectRepository.WAITING)) {
            SessionProjectRepository.Attribution found = attributions.addMentionedProjects(
                    appended.session(),
                    names.namedIn(Visibility.ofSpace(space.id()), userWords(conversation), GENERIC_NAMES));
            if (!found.decided() && found.named().size() == 1) {
                move(
                        caller,
                        appended.session(),
                        appended.lastLine(),
                        found.named().get(0));
            }
        }
        return appended;
    }

    /**
     * Queues a job that moves a session, sent with the scope {@code auto}, to the project that a person chose. This
     * replaces any project that was assigned earlier.
     */
    public Job assign(Caller caller, long sessionId, String project) {

        if (!attributions.lock(caller.visibility(), sessionId)) {
            throw FieldChecks.notFound("session");
        }
        Session session = sessions.find(caller.visibility(), sessionId).orElseThrow();
        Scope scope = project.strip().equalsIgnoreCase(Scope.GLOBAL.name())
                ? Scope.GLOBAL
                : names.scopeOf(Visibility.ofSpace(session.scopeRef().spaceId()), project);
        return move(caller, session, session.turnCount(), scope);
    }

    /**
     * Works like {@link #assign} for any session, including one that was sent with a scope. Memories that were
     * distilled from it are not moved.
     */
    @Transactional
    public Job reassign(Caller caller, long sessionId, String project) {
        Session session =
                sessions.find(caller.visibility(), sessionId).orElseThrow(() -> FieldChecks.notFound("session"));
        caller.writable(session.scopeRef().spaceId());
        attributions.addMentionedProjects(session, List.of());
        return assign(caller, sessionId, project);
    }

    private Job move(Caller caller, Session session, int lines, Scope scope) {
        Space space = caller.writable(session.scopeRef().spaceId());
        attributions.decide(session, scopes.open(space.id(), scope));
        audit.record(space.id(), caller.userId(), "session.attributed", session.id());
        ConversationJobInput whole = new ConversationJobInput(session.id(), lines, lines, 0, List.of(), false, false);
        return jobService.enqueue(
                caller,
                space,
                new NewJob("attribution", Stage.MOVING, whole.work().orderKey(), whole));
    }

    private static String userWords(RedactedConversation conversation) {
        return conversation.turns().stream()
                .filter(turn -> turn.role() == Role.USER)
                .map(turn -> PATH.matcher(turn.text().text()).replaceAll(" "))
                .collect(Collectors.joining("\n"));
    }

    /**
     * A session that has no project yet. {@code named} lists the projects that its user turns mention, which are either
     * none or several.
     */
    public record WaitingSession(
            long archiveId,
            String sessionId,
            String source,
            String space,
            Instant occurredAt,
            int turns,
            List<Scope> named) {}

    public Page<WaitingSession> waiting(Visibility visibility, PageRequest page) {
        return attributions.waiting(visibility, page);
    }
}
