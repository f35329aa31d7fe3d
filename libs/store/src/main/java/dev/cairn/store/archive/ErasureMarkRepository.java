package dev.cairn.store.archive;

import dev.cairn.core.archive.Session;
import dev.cairn.core.erasure.ErasurePermissions;
import dev.cairn.core.erasure.HashedPhraseMatcher;
import dev.cairn.core.erasure.PhraseMatcher;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.store.Database;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.space.SpaceHashKeyRepository;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Stores erasure marks. A mark is the record that an erasure leaves in a space: keyed hashes of the erased phrases, and
 * the ids of the erased sessions. Marks let Cairn recognise erased words in text that arrives later, without keeping
 * the words.
 */
@Singleton
public class ErasureMarkRepository {
    /**
     * The first key of an advisory lock, whose second key is the space's id. Adding a mark takes it exclusively, and
     * storing turns takes it shared. So a new turn either sees the mark, or is stored before the erasure looks for text
     * to erase.
     */
    private static final int LOCK = 0x45524153;

    /**
     * A mark as it is stored.
     *
     * @param authorId the user whose turns the mark applies to, or null for all users
     * @param phrases the hashes of the phrases, in hex
     */
    public record Mark(
            UUID erasureId,
            @Nullable Long authorId,
            List<Scope> scopes,
            Instant erasedAt,
            String phrases,
            List<Long> sessionIds) {}

    /**
     * A mark as it applies to one session.
     *
     * @param asked whether the prompt that asked for the erasure has been recognised, in any session
     * @param askedLine the line number of that prompt if it is in this session, and otherwise -1
     */
    record SessionMark(
            long id,
            Instant erasedAt,
            String hexPhrases,
            boolean wholeSession,
            boolean exchangeOnly,
            boolean asked,
            int askedLine) {
        byte[] phrases() {
            return HexFormat.of().parseHex(hexPhrases);
        }
    }

    private final Database database;
    private final SpaceHashKeyRepository keys;

    ErasureMarkRepository(Database database, SpaceHashKeyRepository keys) {
        this.database = database;
        this.keys = keys;
    }

    /** Stores the marks of an erasure that is about to run. Call it with no transaction open. */
    public void add(Job job, ErasurePermissions allowed, PhraseMatcher phrases, List<Long> sessions) {
        for (long space : allowed.spaces()) {
            Long author = allowed.ownOnly().contains(space) ? allowed.userId() : null;
            insert(
                    space,
                    new Mark(job.id(), author, allowed.scopes(), job.createdAt(), hash(space, phrases), sessions),
                    false);
        }
    }

    /**
     * Stores a mark in each of these spaces that applies only to the exchange (a user's prompt and the replies to it)
     * in which the erasure was requested. That exchange often repeats the phrases, and may be stored after the erasure.
     */
    public void addForExchange(Job job, ErasurePermissions allowed, Collection<Long> spaces, PhraseMatcher phrases) {
        // An erasure in an end user's scope keeps its scopes, so that other end users' turns are not affected. Any
        // other may have been requested in any scope, which the empty list stands for.
        List<Scope> scopes = allowed.scopes().stream().anyMatch(Scope::isEndUser) ? allowed.scopes() : List.of();
        for (long space : spaces) {
            insert(
                    space,
                    new Mark(job.id(), allowed.userId(), scopes, job.createdAt(), hash(space, phrases), List.of()),
                    true);
        }
    }

    /**
     * Puts a mark back after a backup was restored, and returns a matcher for its phrases. The mark is not stored if
     * its author's account no longer exists.
     */
    public HashedPhraseMatcher restore(long space, Mark mark) {
        insert(space, mark, false);
        return new HashedPhraseMatcher(keys.hash(space), List.of(HexFormat.of().parseHex(mark.phrases())));
    }

    /** Whether the text contains an erased phrase. Only erasures that covered this scope and this author count. */
    public boolean matchesErasedPhrase(ScopeRef scopeRef, @Nullable Long authorId, String text) {
        List<byte[]> marks = database.list(byte[].class, """
                select phrases from erasure_marks
                where space_id = ? and exchange_of is null and coalesce(author_id = cast(? as bigint), true)
                  and (cardinality(scopes) = 0 or ? = any(scopes))
                """, scopeRef.spaceId(), authorId, scopeRef.scope());
        return !marks.isEmpty()
                && !new HashedPhraseMatcher(keys.hash(scopeRef.spaceId()), marks)
                        .find(text)
                        .isEmpty();
    }

    /**
     * Lists the marks that apply to the session, from erasures after {@code since}. It also takes a lock that keeps new
     * marks out of the space until the transaction ends.
     */
    List<SessionMark> covering(Session session, Instant since) {
        ScopeRef scopeRef = session.scopeRef();
        database.update("select pg_advisory_xact_lock_shared(?, ?)", LOCK, Long.hashCode(scopeRef.spaceId()));
        return database.query(sql -> sql.createQuery("""
                        select id, erased_at, encode(phrases, 'hex') as hex_phrases, :session = any(session_ids) as whole_session,
                               exchange_of is not null as exchange_only, asked_line is not null as asked,
                               case when asked_session_id = :session then asked_line else -1 end as asked_line
                        from erasure_marks
                        where space_id = :space and erased_at > :since and coalesce(author_id = :author, true)
                          and (cardinality(scopes) = 0 or :scope = any(scopes))
                        """)
                .bind("session", session.id())
                .bind("space", scopeRef.spaceId())
                .bind("since", since)
                .bind("author", session.authorId())
                .bind("scope", scopeRef.scope())
                .mapTo(SessionMark.class)
                .list());
    }

    /** Records which prompt asked for the erasure. */
    void setAskingPrompt(SessionMark mark, Session session, int line) {
        database.update("""
                update erasure_marks set asked_session_id = ?, asked_line = ?
                where id = (select id from erasure_marks where id = ? for update skip locked)
                """, session.id(), line, mark.id());
    }

    private String hash(long space, PhraseMatcher phrases) {
        return HexFormat.of().formatHex(HashedPhraseMatcher.hash(keys.hash(space), phrases));
    }

    private void insert(long space, Mark mark, boolean exchangeOnly) {
        if (mark.phrases().isEmpty() && mark.sessionIds().isEmpty()) {
            return;
        }
        List<String> scopes = mark.scopes().stream().map(Scope::name).toList();
        database.inTransaction(() -> database.query(sql -> {
            sql.execute("select pg_advisory_xact_lock(?, ?)", LOCK, Long.hashCode(space));
            return sql.createUpdate("""
                            insert into erasure_marks
                                (erasure_id, space_id, author_id, scopes, erased_at, phrases, session_ids, exchange_of)
                            select :job, id, :author, :scopes, :at, decode(:phrases, 'hex'), :sessions,
                                   case when :exchangeOnly then :job end
                            from spaces
                            where id = :space and (cast(:author as bigint) is null or exists (select from users where id = :author))
                            on conflict do nothing
                            """)
                    .bind("job", mark.erasureId())
                    .bind("space", space)
                    .bind("author", mark.authorId())
                    .bindArray("scopes", String.class, scopes)
                    .bind("at", mark.erasedAt())
                    .bind("phrases", mark.phrases())
                    .bindArray("sessions", Long.class, mark.sessionIds())
                    .bind("exchangeOnly", exchangeOnly)
                    .execute();
        }));
    }
}
