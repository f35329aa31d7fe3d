package dev.cairn.domain.context;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.search.Hit;
import dev.cairn.store.Database;
import dev.cairn.store.SqlTypes;
import dev.cairn.store.space.SpaceHashKeyRepository;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.mapper.RowMapper;
import org.jspecify.annotations.Nullable;

/**
 * Stores the state of each conversation that hooks report on. A row records which turns the agent has been shown, and
 * whether a follow-up is due: a job in which an LLM updates its notes on the conversation ({@link ConversationProgressHandler}).
 */
@Singleton
class AgentConversationRepository {
    /** A conversation's row is deleted after this many days of inactivity. If it is resumed, it gets a new row. */
    private static final int KEPT_DAYS = 30;

    /** A follow-up that is this many hours overdue is skipped, because its notes would replace newer ones. */
    private static final int MAX_OVERDUE_HOURS = 24;

    private static final int LINE_BITS = 24;
    private static final RowMapper<AgentConversation> CONVERSATION = SqlTypes.rows(AgentConversation.class);

    /**
     * A row of {@code agent_conversations}. {@code sessionId} is the archived session's id, null until turns arrive.
     */
    record AgentConversation(
            long id,
            long tokenId,
            @Nullable Long sessionId,
            int prompts,
            int unrefreshed,
            int lastLine,
            int refreshedThrough,
            int packedThrough,
            @Nullable MemoryId episodeId,
            @Nullable String taskId) {}

    /** The input of a follow-up job: the conversation as it was when the job was queued. */
    record DueFollowUp(AgentConversation conversation, boolean idle, long spaceId, long userId) {}

    private final Database database;
    private final SpaceHashKeyRepository keys;

    AgentConversationRepository(Database database, SpaceHashKeyRepository keys) {
        this.database = database;
        this.keys = keys;
    }

    /** Finds or starts the conversation, marks it as active, and adds to its count of prompts. */
    AgentConversation touch(Caller caller, String host, String externalId, int prompts) {
        return database.one(
                AgentConversation.class,
                """
                        insert into agent_conversations as c (user_id, mark, token_id, prompts) values (?, ?, ?, ?)
                        on conflict (user_id, mark) do update
                        set token_id = excluded.token_id, prompts = c.prompts + excluded.prompts, active_at = now()
                        returning *
                        """,
                caller.userId(),
                keys.hash(caller.personalSpaceId()).of("conversation", host, externalId),
                caller.tokenId(),
                prompts);
    }

    void forgetOld(long userId) {
        database.update(
                "delete from agent_conversations where user_id = ? and active_at < now() - make_interval(days => ?)",
                userId,
                KEPT_DAYS);
    }

    /**
     * Records that turns were archived in the session. {@code liveLine} is the line number of the last new turn, and
     * {@code userTurns} is how many of the new turns are the user's. Pass 0 for both when the turns are old history, so
     * that no follow-up becomes due.
     */
    void captured(AgentConversation conversation, long sessionId, int liveLine, int userTurns) {
        if (conversation.sessionId() != null && conversation.sessionId() != sessionId) {
            database.update("""
                    update agent_conversations set last_line = 0, refreshed_through = 0, checkpointed_through = 0,
                        packed_through = 0, episode_id = null where id = ?
                    """, conversation.id());
        }
        database.update("""
                update agent_conversations
                set session_id = ?, last_line = greatest(last_line, ?), unrefreshed = unrefreshed + ? where id = ?
                """, sessionId, liveLine, userTurns, conversation.id());
    }

    /** Returns the given turns that the conversation has been shown already. */
    List<Hit.OfTurn> shownAmong(AgentConversation conversation, List<Hit.OfTurn> turns) {
        if (turns.isEmpty()) {
            return turns;
        }
        List<Long> marks = database.list(
                Long.class, "select unnest(offered) from agent_conversations where id = ?", conversation.id());
        return turns.stream()
                .filter(turn -> marks.contains(mark(turn.archiveId(), turn.line())))
                .toList();
    }

    /** Records that this archived turn has been quoted to the conversation's agent. */
    void markTurnShown(AgentConversation conversation, long sessionId, int line) {
        offer(conversation, mark(sessionId, line));
    }

    /**
     * Records that the conversation has been shown the {@link ToolCallHint} with this key, and returns whether that is
     * the first time. Only one of several concurrent calls gets true.
     */
    boolean markHintShown(AgentConversation conversation, long key) {
        // Hints and turns share the "offered" column. Turns are positive numbers there, so a hint's key is negated.
        return offer(conversation, -key);
    }

    private boolean offer(AgentConversation conversation, long mark) {
        return database.update(
                        "update agent_conversations set offered = offered || ? where id = ? and ? <> all (offered)",
                        mark,
                        conversation.id(),
                        mark)
                > 0;
    }

    /**
     * Records that the host compacted the conversation up to this line number, and which memory ({@code episode}) sums
     * up those turns. It also clears the list of shown turns and hints, since the agent has lost them from its context.
     */
    void packed(AgentConversation conversation, int line, @Nullable MemoryId episode) {
        database.update("""
                update agent_conversations set packed_through = greatest(packed_through, ?),
                    episode_id = coalesce(cast(? as bigint), episode_id), offered = '{}'
                where id = ?
                """, line, episode, conversation.id());
    }

    void worksOn(AgentConversation conversation, String taskId) {
        database.update("update agent_conversations set task_id = ? where id = ?", taskId, conversation.id());
    }

    /**
     * Picks one conversation whose follow-up is due, and reserves it for {@code term}. A follow-up is due if there are
     * turns since the last checkpoint, and the conversation is idle or has had {@code userTurns} user turns since its
     * working memory was refreshed. Conversations that are reserved, long overdue or have an unfinished follow-up job
     * are skipped.
     */
    Optional<DueFollowUp> claim(int userTurns, Duration idle, Duration term) {
        return database.query(sql -> sql.createQuery("""
                        update agent_conversations c set busy_until = now() + make_interval(secs => :term)
                        where id = (
                            select id from agent_conversations due
                            where checkpointed_through < last_line and busy_until <= now()
                              and active_at > now() - make_interval(hours => :hours, secs => :idle)
                              and (unrefreshed >= :turns or active_at <= now() - make_interval(secs => :idle))
                            and not exists (select from jobs where order_key = :orderKey || due.id and finished_at is null)
                            order by active_at limit 1 for update skip locked)
                        returning *, active_at <= now() - make_interval(secs => :idle) as idle,
                            (select space_id from sessions where id = c.session_id)
                        """)
                .bind("term", (double) term.toSeconds())
                .bind("idle", idle.toMillis() / 1000.0)
                .bind("hours", MAX_OVERDUE_HOURS)
                .bind("turns", userTurns)
                .bind("orderKey", ConversationProgressHandler.ORDER_KEY)
                .map((row, context) -> new DueFollowUp(
                        CONVERSATION.map(row, context),
                        row.getBoolean("idle"),
                        row.getLong("space_id"),
                        row.getLong("user_id")))
                .findOne());
    }

    /**
     * Reads the space's erasure counter, which rises whenever content is erased or purged there. The counter is locked
     * against change until the transaction ends.
     */
    long erasures(long spaceId) {
        return database.find(Long.class, "select erasure_counter from spaces where id = ? for share", spaceId)
                .orElse(-1L);
    }

    void refreshed(AgentConversation claimed) {
        database.update(
                "update agent_conversations set refreshed_through = ?, unrefreshed = greatest(0, unrefreshed - ?) where id = ?",
                claimed.lastLine(),
                claimed.unrefreshed(),
                claimed.id());
    }

    void checkpointed(AgentConversation claimed) {
        database.update(
                "update agent_conversations set checkpointed_through = ? where id = ?",
                claimed.lastLine(),
                claimed.id());
    }

    void release(AgentConversation claimed) {
        database.update("update agent_conversations set busy_until = now() where id = ?", claimed.id());
    }

    /** Encodes a turn's session and line number as one number, for the {@code offered} column of shown turns. */
    private static long mark(long sessionId, int line) {
        return (sessionId << LINE_BITS) + line;
    }
}
