package dev.cairn.domain.context;

import dev.cairn.core.archive.Session;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.domain.context.AgentConversationRepository.AgentConversation;
import dev.cairn.domain.context.HookRequests.Compaction;
import dev.cairn.domain.distillation.LiveSessionBatcher;
import dev.cairn.domain.workingmemory.ArchivedSessionSummaryService;
import dev.cairn.store.Database;
import dev.cairn.store.archive.SessionRepository;
import jakarta.inject.Singleton;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Saves an episode card (a summary with exact details) when an agent's host compacts its conversation. It is safe to repeat. */
@Singleton
public class ConversationCompactionService {

    /**
     * The result of a compaction, with the number of turns that it covered. {@code memoryId} is the episode card that
     * sums up the turns, or null if none was made.
     */
    public record Carded(int turns, @Nullable MemoryId memoryId) {}

    private final AgentConversationRepository conversations;
    private final SessionRepository sessions;
    private final ArchivedSessionSummaryService work;
    private final Database database;
    private final LiveSessionBatcher batcher;

    ConversationCompactionService(
            AgentConversationRepository conversations,
            SessionRepository sessions,
            ArchivedSessionSummaryService work,
            Database database,
            LiveSessionBatcher batcher) {
        this.batcher = batcher;
        this.conversations = conversations;
        this.sessions = sessions;
        this.work = work;
        this.database = database;
    }

    public Carded pack(Caller caller, Compaction request) {
        caller.requireWriting();
        AgentConversation conversation = conversations.touch(
                caller, HookRequests.host(request.host()), HookRequests.session(request.sessionId()), 0);
        Optional<Session> session =
                Optional.ofNullable(conversation.sessionId()).flatMap(id -> sessions.find(caller.visibility(), id));
        if (Objects.requireNonNullElse(request.minTurns(), 1) <= 1) {
            session.ifPresent(compacted -> batcher.flush(compacted.id()));
        }
        int unpacked = session.map(Session::turnCount).orElse(0) - conversation.packedThrough();
        if (session.isEmpty() || unpacked < Math.max(1, Objects.requireNonNullElse(request.minTurns(), 1))) {
            return new Carded(0, null);
        }
        long spaceId = session.get().scopeRef().spaceId();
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
}
