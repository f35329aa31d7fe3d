package dev.cairn.domain.experience;

import dev.cairn.core.archive.Session;
import dev.cairn.core.archive.Span;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.experience.OutcomeStatement;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.json.Json;
import dev.cairn.core.memory.Memory;
import dev.cairn.domain.experience.ExperienceReport.Proof;
import dev.cairn.store.Database;
import dev.cairn.store.archive.SessionRepository;
import dev.cairn.store.archive.TurnRepository;
import dev.cairn.store.space.SpaceHashKeyRepository;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jdbi.v3.core.mapper.Nested;
import org.jspecify.annotations.Nullable;

/** Stores reports on how well an experience (a recorded method) or a memory worked when it was used. */
@Singleton
public class ReportRepository {

    private static final String QUOTE_COLUMNS =
            "turn_id, span_start as start, span_end as end, coalesce(encode(quote_hash, 'hex'), '') as quote_hash";

    private final Database database;
    private final TurnRepository archive;
    private final SessionRepository sessions;
    private final SpaceHashKeyRepository keys;

    ReportRepository(
            Database database, TurnRepository archive, SessionRepository sessions, SpaceHashKeyRepository keys) {
        this.database = database;
        this.archive = archive;
        this.sessions = sessions;
        this.keys = keys;
    }

    private record Row(
            String trial,
            String eventId,
            int revision,
            OutcomeStatement statement,
            @Nested Span span,
            String quoteHash,
            Instant at) {}

    /** The id of a stored outcome. {@code isNew} is false if the same event had been reported before. */
    public record RecordedOutcome(long id, boolean isNew) {}

    /**
     * Lists an experience's reports, oldest first and each at its latest revision. Every proof is checked against the
     * current archive.
     */
    public List<ExperienceReport> of(Experience experience) {
        List<Row> rows = database.list(Row.class, """
                select trial, event_id, revision, statement, created_at as at, %s
                from (select distinct on (trial, event_id) * from experience_reports where experience_id = ?
                      order by trial, event_id, revision desc) latest
                order by id
                """.formatted(QUOTE_COLUMNS), experience.id());
        Visibility space = Visibility.ofSpace(experience.scopeRef().spaceId());
        Map<Row, Proof> proofs = new HashMap<>();
        for (List<Long> page :
                archive.split(rows.stream().map(row -> row.span().turnId()).toList(), TurnRepository.PAGE_BYTES)) {
            Map<Long, Turn> turns = archive.turns(space, page, true);
            Map<Long, Session> sessionsById = sessions.find(
                    space, turns.values().stream().map(Turn::sessionId).toList());
            rows.forEach(row -> proofs.computeIfAbsent(row, same -> proof(row, turns, sessionsById)));
        }
        return rows.stream()
                .map(row -> new ExperienceReport(
                        row.trial(), row.eventId(), row.revision(), row.statement(), proofs.get(row), row.at()))
                .toList();
    }

    /** Stores a report. The caller must hold the experience's lock. */
    public void add(Experience experience, ExperienceReport report, long authorId) {
        Proof proof = report.proof();
        database.execute(sql -> sql.createUpdate("""
                        insert into experience_reports (space_id, experience_id, trial, event_id, revision, statement,
                            turn_id, span_start, span_end, quote_hash, author_id)
                        values (:space, :experience, :trial, :event, :revision, :statement, :turn, :start, :end,
                            decode(:hash, 'hex'), :author)
                        """)
                .bind("space", experience.scopeRef().spaceId())
                .bind("experience", experience.id())
                .bind("trial", report.trial())
                .bind("event", report.eventId())
                .bind("revision", report.revision())
                .bind("statement", Json.tree(report.statement()))
                .bind("turn", proof == null ? null : Long.valueOf(proof.turn().id()))
                .bind(
                        "start",
                        proof == null ? null : Integer.valueOf(proof.span().start()))
                .bind("end", proof == null ? null : Integer.valueOf(proof.span().end()))
                .bind("hash", proof == null ? null : hash(proof))
                .bind("author", authorId)
                .execute());
    }

    /**
     * Keeps the proofs that quote these turns valid after a purge empties the turns' text. A proof is checked by the
     * hash of its quote, so each hash that still matches is replaced by the hash of an empty quote. Call this before
     * the purge.
     */
    public void keepProofsAfterPurge(long spaceId, Collection<Long> turnIds) {
        record Quoted(long id, @Nested Span span, String quoteHash) {}
        List<Quoted> proofs = database.query(sql -> sql.createQuery(
                        "select id, " + QUOTE_COLUMNS + " from experience_reports where turn_id = any(:turns)")
                .bindArray("turns", Long.class, turnIds)
                .mapTo(Quoted.class)
                .list());
        Map<Long, Turn> turns = archive.turns(
                Visibility.ofSpace(spaceId),
                proofs.stream().map(proof -> proof.span().turnId()).toList());
        for (Quoted proof : proofs) {
            Turn turn = turns.get(proof.span().turnId());
            if (turn != null
                    && proof.quoteHash()
                            .equals(hash(spaceId, "quote", proof.span().of(turn.text())))) {
                database.update(
                        "update experience_reports set quote_hash = decode(?, 'hex') where id = ?",
                        hash(spaceId, "quote", ""),
                        proof.id());
            }
        }
    }

    /** Finds the author's session that most recently gained a turn. */
    public Optional<Session> currentSession(long spaceId, long authorId) {
        return database.find(Long.class, """
                        select s.id from sessions s join turns t on t.session_id = s.id and t.line = s.turn_count
                        where s.space_id = ? and s.author_id = ? order by t.id desc limit 1
                        """, spaceId, authorId)
                .flatMap(id -> sessions.find(Visibility.ofSpace(spaceId), id));
    }

    /** Records an outcome for a memory. An {@code event} that was reported before is not recorded twice. */
    public RecordedOutcome addMemoryOutcome(
            Memory memory, OutcomeStatement.Outcome outcome, @Nullable String event, long authorId) {
        String eventHash = event == null ? null : hash(memory.scopeRef().spaceId(), outcome.label(), event);
        return database.one(RecordedOutcome.class, """
                insert into memory_outcomes (memory_id, outcome, event_hash, author_id) values (?, ?, decode(?, 'hex'), ?)
                on conflict (memory_id, event_hash) do update set outcome = excluded.outcome
                returning id, xmax = 0 as is_new
                """, memory.id(), outcome, eventHash, authorId);
    }

    private @Nullable Proof proof(Row row, Map<Long, Turn> turns, Map<Long, Session> sessionsById) {
        Turn turn = turns.get(row.span().turnId());
        Session session = turn == null ? null : sessionsById.get(turn.sessionId());
        if (turn == null || session == null) {
            return null;
        }
        Proof proof = new Proof(session, turn, row.span());
        return hash(proof).equals(row.quoteHash()) ? proof.quoteOnly() : null;
    }

    private String hash(Proof proof) {
        return hash(proof.session().scopeRef().spaceId(), "quote", proof.quote());
    }

    private String hash(long spaceId, String kind, String text) {
        return HexFormat.of().formatHex(keys.hash(spaceId).of(kind, text));
    }
}
