package dev.cairn.gateway.hooks;

import dev.cairn.core.archive.Role;
import dev.cairn.core.archive.Session;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.scope.Scope;
import dev.cairn.gateway.conversations.ConversationRequest;
import dev.cairn.gateway.conversations.Conversations;
import dev.cairn.gateway.hooks.HookRequests.CapturedTurns;
import dev.cairn.gateway.hooks.HookRequests.Compaction;
import dev.cairn.gateway.http.TimeZones;
import dev.cairn.gateway.search.ProjectNames;
import dev.cairn.gateway.work.ArchivedWork;
import dev.cairn.store.Database;
import dev.cairn.store.archive.ConversationJob;
import dev.cairn.store.archive.Sessions;
import dev.cairn.store.hooks.AgentConversations;
import dev.cairn.store.hooks.AgentConversations.Conversation;
import dev.cairn.store.hooks.AgentHosts;
import dev.cairn.store.jobs.Job;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes what hooks and capture send. Both calls are safe to repeat. */
@Singleton
public class Capturing {
    public record Captured(UUID jobId, int added, int skipped, List<String> conflicts) {}

    /** {@code memoryId} is the card's, if there was anything to put on one. */
    public record Carded(int turns, @Nullable MemoryId memoryId) {}

    private final Conversations archiving;
    private final ProjectNames projects;
    private final AgentConversations conversations;
    private final AgentHosts hosts;
    private final Sessions sessions;
    private final ArchivedWork work;
    private final Database database;
    private final TimeZones zones;

    Capturing(
            Conversations archiving,
            ProjectNames projects,
            AgentConversations conversations,
            AgentHosts hosts,
            Sessions sessions,
            ArchivedWork work,
            Database database,
            TimeZones zones) {
        this.archiving = archiving;
        this.projects = projects;
        this.conversations = conversations;
        this.hosts = hosts;
        this.sessions = sessions;
        this.work = work;
        this.database = database;
        this.zones = zones;
    }

    @Transactional
    Captured accept(Caller caller, @Nullable String space, CapturedTurns request) {
        zones.remember(caller, "timezone", request.timezone());
        String host = HookRequests.host(request.host());
        String session = HookRequests.session(request.sessionId());
        Scope scope = projects.meantBy(caller.visibility(space), Scope.parse(request.scope()));
        Job job = archiving.accept(
                caller, new ConversationRequest(space, scope.name(), session, host, null, request.turns()));
        ConversationJob appended = job.input(ConversationJob.class);
        if (appended.added() > 0) {
            boolean live = !Boolean.FALSE.equals(request.live());
            conversations.captured(
                    conversations.touch(caller, host, session, 0),
                    appended.session(),
                    live ? appended.lastLine() : 0,
                    live ? Math.min(userTurns(request), appended.added()) : 0);
            hosts.captured(caller.tokenId(), host, appended.added());
        }
        return new Captured(job.id(), appended.added(), appended.skipped(), appended.conflicts());
    }

    Carded pack(Caller caller, Compaction request) {
        caller.requireWriting();
        zones.remember(caller, "timezone", request.timezone());
        Conversation conversation = conversations.touch(
                caller, HookRequests.host(request.host()), HookRequests.session(request.sessionId()), 0);
        Optional<Session> session =
                Optional.ofNullable(conversation.sessionId()).flatMap(id -> sessions.find(caller.visibility(), id));
        int unpacked = session.map(Session::turnCount).orElse(0) - conversation.packedThrough();
        if (session.isEmpty() || unpacked < Math.max(1, Objects.requireNonNullElse(request.minTurns(), 1))) {
            return new Carded(0, null);
        }
        long spaceId = session.get().shelf().spaceId();
        long erasures = conversations.erasures(spaceId);
        Supplier<Optional<MemoryId>> card = work.pack(caller, session.get(), conversation.packedThrough());
        return database.inTransaction(() -> {
            if (conversations.erasures(spaceId) != erasures) {
                return new Carded(0, null);
            }
            MemoryId stored = card.get().orElse(null);
            conversations.packed(conversation, session.get().turnCount(), stored);
            return new Carded(unpacked, stored);
        });
    }

    private static int userTurns(CapturedTurns request) {
        return (int) Objects.requireNonNullElse(request.turns(), List.<ConversationRequest.SentTurn>of()).stream()
                .filter(turn -> turn != null && Role.USER.label().equalsIgnoreCase(turn.role()))
                .count();
    }
}
