package dev.cairn.gateway.projects;

import dev.cairn.core.archive.RedactedConversation;
import dev.cairn.core.archive.Role;
import dev.cairn.core.archive.Session;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.Scope;
import dev.cairn.gateway.http.Fields;
import dev.cairn.gateway.jobs.JobDesk;
import dev.cairn.gateway.search.ProjectNames;
import dev.cairn.store.archive.Archive;
import dev.cairn.store.archive.ConversationJob;
import dev.cairn.store.archive.Sessions;
import dev.cairn.store.audit.AuditLog;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.Stage;
import dev.cairn.store.jobs.Work;
import dev.cairn.store.space.Shelves;
import dev.cairn.store.task.Attributions;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the project of a conversation that was sent with the scope {@code auto}. Needs a transaction. */
@Singleton
public class Attributing {

    /** A project may be called so, but a sentence that holds the word need not be about it. */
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

    /** A folder in a path or URL is no sign of what the talk is about. */
    private static final Pattern PATH = Pattern.compile("(?<![!-~])[!-~&&[^/\\\\]]*+[/\\\\][!-~]*+");

    private final Attributions attributions;
    private final Archive archive;
    private final Sessions sessions;
    private final Shelves shelves;
    private final ProjectNames names;
    private final JobDesk desk;
    private final AuditLog audit;

    Attributing(
            Attributions attributions,
            Archive archive,
            Sessions sessions,
            Shelves shelves,
            ProjectNames names,
            JobDesk desk,
            AuditLog audit) {
        this.attributions = attributions;
        this.archive = archive;
        this.sessions = sessions;
        this.shelves = shelves;
        this.names = names;
        this.desk = desk;
        this.audit = audit;
    }

    public static boolean isAsked(@Nullable String scope) {
        return scope != null && scope.strip().equalsIgnoreCase("auto");
    }

    /** Appends to the session's earlier part; a session with no project yet gets the one that its user names. */
    public Archive.Appended append(Caller caller, Space space, RedactedConversation conversation) {
        Scope first = Optional.ofNullable(conversation.sessionId())
                .flatMap(id -> attributions.firstScope(space.id(), caller.userId(), conversation.source(), id))
                .orElse(Attributions.WAITING);
        Archive.Appended appended = archive.append(shelves.open(space.id(), first), caller.userId(), conversation);
        if (first.equals(Attributions.WAITING)) {
            Attributions.Attribution found = attributions.note(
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

    /** A person's word, which also overrules an earlier attribution. */
    Job assign(Caller caller, long sessionId, String project) {
        caller.requirePerson("assign a conversation to a project");
        if (!attributions.lock(caller.visibility(), sessionId)) {
            throw Fields.notFound("session");
        }
        Session session = sessions.find(caller.visibility(), sessionId).orElseThrow();
        Scope scope = project.strip().equalsIgnoreCase(Scope.GLOBAL.name())
                ? Scope.GLOBAL
                : names.scopeOf(Visibility.ofSpace(session.shelf().spaceId()), project);
        return move(caller, session, session.turnCount(), scope);
    }

    /** The same for any session, also one that was sent with a scope. The memories made from it stay where they are. */
    @Transactional
    public Job reassign(Caller caller, long sessionId, String project) {
        Session session = sessions.find(caller.visibility(), sessionId).orElseThrow(() -> Fields.notFound("session"));
        caller.writable(session.shelf().spaceId());
        attributions.note(session, List.of());
        return assign(caller, sessionId, project);
    }

    private Job move(Caller caller, Session session, int lines, Scope scope) {
        Space space = caller.writable(session.shelf().spaceId());
        attributions.decide(session, shelves.open(space.id(), scope));
        audit.record(space.id(), caller.userId(), "session.attributed", session.id());
        ConversationJob whole = new ConversationJob(session.id(), lines, lines, 0, List.of(), false);
        return desk.enqueue(
                caller,
                space,
                new Work("attribution", Stage.MOVING, whole.work().orderKey(), whole));
    }

    private static String userWords(RedactedConversation conversation) {
        return conversation.turns().stream()
                .filter(turn -> turn.role() == Role.USER)
                .map(turn -> PATH.matcher(turn.text().text()).replaceAll(" "))
                .collect(Collectors.joining("\n"));
    }
}
