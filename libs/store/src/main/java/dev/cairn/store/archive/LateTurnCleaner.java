package dev.cairn.store.archive;

import dev.cairn.core.archive.RedactedConversation.Said;
import dev.cairn.core.archive.Role;
import dev.cairn.core.archive.Session;
import dev.cairn.core.erasure.ErasureBounds;
import dev.cairn.core.erasure.ForgetWords;
import dev.cairn.core.erasure.HashedPhrases;
import dev.cairn.core.erasure.PhraseMatcher;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.KeyedHash;
import dev.cairn.core.text.RemovedRanges;
import dev.cairn.store.Database;
import dev.cairn.store.SqlTypes;
import dev.cairn.store.space.SpaceKeyRepository;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Removes erased words from turns that arrive after the erasure but were said before it, or in the exchange that asked
 * for it. An exchange is a user's turn with all the replies to it. Each erasure stores marks for this, which hold its
 * phrases as keyed hashes.
 */
@Singleton
public class LateTurnCleaner {
    /** How long after an erasure the exchange that asked for it may still continue. */
    private static final Duration EXCHANGE = Duration.ofHours(24);

    /** How long after an erasure a prompt may be dated and still be the one that asked for it, since clocks can be wrong. */
    private static final Duration DELAY = Duration.ofHours(1);

    /**
     * A turn that is dated this recently may have been given its arrival time, which says nothing about when it was
     * said.
     */
    private static final Duration ARRIVAL = Duration.ofSeconds(30);

    /**
     * Combined with the space's id, the advisory lock that keeps turns from being stored between an erasure's mark and
     * its next scan.
     */
    private static final int LOCK = 0x45524153;

    /** {@code askedLine} is the line of the prompt that asked, if it is known and in this session. */
    private record Mark(
            long id,
            Instant at,
            String hexPhrases,
            boolean wholeSession,
            boolean exchangeOnly,
            boolean asked,
            int askedLine) {
        byte[] phrases() {
            return HexFormat.of().parseHex(hexPhrases);
        }
    }

    /** The turns {@code from} to {@code to} of a request, the last excluded. The prompt may have come earlier. */
    private record Exchange(int line, Instant promptAt, int from, int to) {}

    private final Database database;
    private final SpaceKeyRepository keys;

    LateTurnCleaner(Database database, SpaceKeyRepository keys) {
        this.database = database;
        this.keys = keys;
    }

    /** Leaves the marks of an erasure that is about to run. Call it with no transaction open. */
    public void mark(UUID jobId, Instant at, ErasureBounds bounds, PhraseMatcher phrases, List<Long> sessions) {
        bounds.spaces().forEach(space -> insert(space, """
                select :job, id, case when :ownOnly then :user end, :scopes, :at, :phrases, :sessions, cast(null as uuid)
                """, jobId, at, bounds, phrases, sessions));
    }

    /**
     * Stores marks for phrases that are removed only from the exchange that asked for the erasure, in any of these
     * spaces.
     */
    public void markExchange(
            UUID jobId, Instant at, ErasureBounds bounds, Collection<Long> spaces, PhraseMatcher phrases) {
        // An end user's request is in their own scope, so other people's exchanges are not marked.
        String scopes = bounds.scopes().stream().anyMatch(Scope::isEndUser) ? ":scopes" : "cast('{}' as text[])";
        spaces.forEach(space -> insert(space, """
                select :job, id, :user, %s, :at, :phrases, :sessions, :job
                """.formatted(scopes), jobId, at, bounds, phrases, List.of()));
    }

    /** The mark of an erasure in a database that a restore has replaced. {@code phrases} are its hashes, in hex. */
    public record CarriedMark(
            UUID erasureId,
            @Nullable Long authorId,
            List<Scope> scopes,
            Instant erasedAt,
            String phrases,
            List<Long> sessionIds) {}

    /** Stores the mark again after a restore, unless its author is gone, and returns a matcher for its phrases. */
    public HashedPhrases restore(long space, CarriedMark mark) {
        byte[] phrases = HexFormat.of().parseHex(mark.phrases());
        database.execute(sql -> sql.createUpdate("""
                        insert into erasure_marks (erasure_id, space_id, author_id, scopes, erased_at, phrases, session_ids)
                        select :job, :space, :author, :scopes, :at, :phrases, :sessions
                        where cast(:author as bigint) is null or exists (select from users where id = :author)
                        on conflict do nothing
                        """)
                .bind("job", mark.erasureId())
                .bind("space", space)
                .bind("author", mark.authorId())
                .bindArray(
                        "scopes",
                        String.class,
                        mark.scopes().stream().map(Scope::name).toList())
                .bind("at", mark.erasedAt())
                .bind("phrases", phrases)
                .bindArray("sessions", Long.class, mark.sessionIds())
                .execute());
        return new HashedPhrases(keys.hash(space), List.of(phrases));
    }

    /**
     * Returns, for each new turn, the function that removes its erased words. Needs a transaction, and the session's
     * lock.
     */
    List<UnaryOperator<String>> cleaners(Session session, List<Said> turns) {
        List<Mark> marks = turns.isEmpty() ? List.of() : marks(session, turns);
        List<List<Mark>> covering = new ArrayList<>();
        turns.forEach(turn -> covering.add(new ArrayList<>()));
        KeyedHash key = keys.hash(session.scopeRef().spaceId());
        List<Exchange> exchanges = marks.isEmpty() ? List.of() : exchanges(session, turns);
        for (Mark mark : marks) {
            BitSet asking = asking(session, mark, key, exchanges, turns);
            for (int position = 0; position < turns.size(); position++) {
                boolean inIt = asking.get(position);
                boolean before = !turns.get(position).at().isAfter(mark.at()) || position < asking.length();
                if (inIt || (before && !mark.exchangeOnly())) {
                    covering.get(position).add(mark);
                }
            }
        }
        Map<List<Mark>, UnaryOperator<String>> made = new HashMap<>();
        return covering.stream()
                .map(some -> made.computeIfAbsent(some, same -> cleaner(key, same)))
                .toList();
    }

    private static UnaryOperator<String> cleaner(KeyedHash key, List<Mark> marks) {
        if (marks.stream().anyMatch(Mark::wholeSession)) {
            return text -> RemovedRanges.PLACEHOLDER;
        }
        HashedPhrases phrases =
                new HashedPhrases(key, marks.stream().map(Mark::phrases).toList());
        return text -> phrases.find(text).applyTo(text);
    }

    /**
     * The positions of the turns in the exchange that was under way at the erasure, and in the first exchange that
     * shows that it asked for it.
     */
    private BitSet asking(Session session, Mark mark, KeyedHash key, List<Exchange> exchanges, List<Said> turns) {
        HashedPhrases phrases = new HashedPhrases(key, List.of(mark.phrases()));
        BitSet asking = new BitSet();
        boolean asked = mark.asked();
        for (Exchange exchange : exchanges) {
            List<Said> said = turns.subList(exchange.from(), exchange.to());
            Instant last = said.get(said.size() - 1).at();
            if (last.isBefore(mark.at().minus(DELAY)) || last.isAfter(mark.at().plus(EXCHANGE))) {
                continue;
            }
            boolean goingOn = !exchange.promptAt().isAfter(mark.at()) && last.isAfter(mark.at());
            boolean recognised = !asked
                    && (goingOn || (exchange.promptAt().isBefore(mark.at().plus(DELAY)) && showsAsking(said)))
                    && (mark.wholeSession()
                            || said.stream()
                                    .anyMatch(turn ->
                                            !phrases.find(turn.text().text()).isEmpty()));
            if (recognised) {
                asked = true;
                database.execute(sql -> sql.execute("""
                        update erasure_marks set asked_session_id = ?, asked_line = ?
                        where id = (select id from erasure_marks where id = ? for update skip locked)
                        """, session.id(), exchange.line(), mark.id()));
            }
            if (recognised || goingOn || exchange.line() == mark.askedLine()) {
                asking.set(exchange.from(), exchange.to());
            }
        }
        return asking;
    }

    /**
     * Whether the exchange looks like a request to forget: it names Cairn's tool or command, or it is undated and its
     * prompt speaks of forgetting.
     */
    private static boolean showsAsking(List<Said> exchange) {
        Said first = exchange.get(0);
        return (first.role() == Role.USER
                        && first.at().isAfter(Instant.now().minus(ARRIVAL))
                        && ForgetWords.occurIn(first.text().text()))
                || exchange.stream()
                        .filter(turn -> turn.role() != Role.USER)
                        .map(turn ->
                                (turn.speaker() == null ? "" : turn.speaker().text())
                                        + turn.text().text())
                        .anyMatch(text -> text.contains("memory_forget_request") || text.contains("cairn forget"));
    }

    private List<Exchange> exchanges(Session session, List<Said> turns) {
        Map.Entry<Integer, Instant> prompt = database.query(sql -> sql.select(
                                "select line, at from turns where session_id = ? and role = 'user' order by line desc limit 1",
                                session.id())
                        .map((row, context) -> Map.entry(row.getInt(1), SqlTypes.instant(row, "at")))
                        .findOne())
                .orElse(Map.entry(0, turns.get(0).at()));
        List<Exchange> exchanges = new ArrayList<>();
        int from = 0;
        for (int to = 1; to <= turns.size(); to++) {
            if (to == turns.size() || turns.get(to).role() == Role.USER) {
                exchanges.add(
                        turns.get(from).role() == Role.USER
                                ? new Exchange(
                                        session.turnCount() + from + 1,
                                        turns.get(from).at(),
                                        from,
                                        to)
                                : new Exchange(prompt.getKey(), prompt.getValue(), from, to));
                from = to;
            }
        }
        return exchanges;
    }

    private List<Mark> marks(Session session, List<Said> turns) {
        Instant earliest =
                turns.stream().map(Said::at).min(Comparator.naturalOrder()).orElseThrow();
        long space = session.scopeRef().spaceId();
        database.execute(sql -> sql.execute("select pg_advisory_xact_lock_shared(?, ?)", LOCK, Long.hashCode(space)));
        return database.query(sql -> sql.createQuery("""
                        select id, erased_at, encode(phrases, 'hex'), :session = any(session_ids), exchange_of is not null,
                               asked_line is not null, case when asked_session_id = :session then asked_line else -1 end
                        from erasure_marks
                        where space_id = :space and erased_at > :since and coalesce(author_id = :author, true)
                          and (cardinality(scopes) = 0 or :scope = any(scopes))
                        """)
                .bind("session", session.id())
                .bind("space", space)
                .bind("since", earliest.minus(EXCHANGE))
                .bind("author", session.authorId())
                .bind("scope", session.scopeRef().scope())
                .map((row, context) -> new Mark(
                        row.getLong(1),
                        SqlTypes.instant(row, "erased_at"),
                        row.getString(3),
                        row.getBoolean(4),
                        row.getBoolean(5),
                        row.getBoolean(6),
                        row.getInt(7)))
                .list());
    }

    private void insert(
            long space,
            String values,
            UUID jobId,
            Instant at,
            ErasureBounds bounds,
            PhraseMatcher phrases,
            List<Long> sessions) {
        if (phrases.isEmpty() && sessions.isEmpty()) {
            return;
        }
        database.inTransaction(() -> database.query(sql -> {
            sql.execute("select pg_advisory_xact_lock(?, ?)", LOCK, Long.hashCode(space));
            return sql.createUpdate("""
                            insert into erasure_marks
                                (erasure_id, space_id, author_id, scopes, erased_at, phrases, session_ids, exchange_of)
                            %s from spaces where id = :space on conflict do nothing
                            """.formatted(values))
                    .bind("job", jobId)
                    .bind("space", space)
                    .bind("ownOnly", bounds.ownOnly().contains(space))
                    .bind("user", bounds.userId())
                    .bindArray(
                            "scopes",
                            String.class,
                            bounds.scopes().stream().map(Scope::name).toList())
                    .bind("at", at)
                    .bind("phrases", HashedPhrases.hash(keys.hash(space), phrases))
                    .bindArray("sessions", Long.class, sessions)
                    .execute();
        }));
    }
}
