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
import dev.cairn.store.SqlTypes;
import dev.cairn.store.archive.SessionRepository;
import dev.cairn.store.archive.TurnRepository;
import dev.cairn.store.space.SpaceKeyRepository;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Stores the reported outcomes of methods and of memories. */
@Singleton
public class ReportRepository {

    private final Database database;
    private final TurnRepository archive;
    private final SessionRepository sessions;
    private final SpaceKeyRepository keys;

    ReportRepository(Database database, TurnRepository archive, SessionRepository sessions, SpaceKeyRepository keys) {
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
            Span span,
            String quoteHash,
            Instant at) {}

    /** {@code isNew} is false if the same event had been reported before. */
    public record RecordedOutcome(long id, boolean isNew) {}

    /** Each event at its latest revision, in the order made, with its proof checked against the archive as it is now. */
    public List<ExperienceReport> of(Experience experience) {
        List<Row> rows = database.query(sql -> sql.select("""
                        select *, coalesce(encode(quote_hash, 'hex'), '') as hash
                        from (select distinct on (trial, event_id) * from experience_reports where experience_id = ?
                              order by trial, event_id, revision desc) latest
                        order by id
                        """, experience.id())
                .map((row, context) -> new Row(
                        row.getString("trial"),
                        row.getString("event_id"),
                        row.getInt("revision"),
                        Json.read(row.getString("statement"), OutcomeStatement.class),
                        new Span(row.getLong("turn_id"), row.getInt("span_start"), row.getInt("span_end")),
                        row.getString("hash"),
                        SqlTypes.instant(row, "created_at")))
                .list());
        Visibility space = Visibility.ofSpace(experience.scopeRef().spaceId());
        Map<Row, Proof> proofs = new HashMap<>();
        for (List<Long> page :
                archive.split(rows.stream().map(row -> row.span().turnId()).toList(), TurnRepository.PAGE_BYTES)) {
            Map<Long, Turn> turns = archive.turns(space, page, true);
            Map<Long, Session> said = sessions.find(
                    space, turns.values().stream().map(Turn::sessionId).toList());
            rows.forEach(row -> proofs.computeIfAbsent(row, same -> proof(row, turns, said)));
        }
        return rows.stream()
                .map(row -> new ExperienceReport(
                        row.trial(), row.eventId(), row.revision(), row.statement(), proofs.get(row), row.at()))
                .toList();
    }

    /** Needs the experience's lock. */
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

    /** Call this before turns are purged. A valid proof in them then goes on counting, though its words are gone. */
    public void keepProofsAfterPurge(long spaceId, Collection<Long> turnIds) {
        record Quoted(long id, Span span, String hash) {}
        List<Quoted> proofs = database.query(sql -> sql.createQuery("""
                        select id, turn_id, span_start, span_end, coalesce(encode(quote_hash, 'hex'), '')
                        from experience_reports where turn_id = any(:turns)
                        """)
                .bindArray("turns", Long.class, turnIds)
                .map((row, context) -> new Quoted(
                        row.getLong(1), new Span(row.getLong(2), row.getInt(3), row.getInt(4)), row.getString(5)))
                .list());
        Map<Long, Turn> turns = archive.turns(
                Visibility.ofSpace(spaceId),
                proofs.stream().map(proof -> proof.span().turnId()).toList());
        for (Quoted proof : proofs) {
            Turn turn = turns.get(proof.span().turnId());
            if (turn != null
                    && proof.hash().equals(hash(spaceId, "quote", proof.span().of(turn.text())))) {
                database.update(
                        "update experience_reports set quote_hash = decode(?, 'hex') where id = ?",
                        hash(spaceId, "quote", ""),
                        proof.id());
            }
        }
    }

    /** The caller's session that most recently gained a turn. */
    public Optional<Session> currentSession(long spaceId, long authorId) {
        return database.find(Long.class, """
                        select s.id from sessions s join turns t on t.session_id = s.id and t.line = s.turn_count
                        where s.space_id = ? and s.author_id = ? order by t.id desc limit 1
                        """, spaceId, authorId)
                .flatMap(id -> sessions.find(Visibility.ofSpace(spaceId), id));
    }

    /** Records an outcome of a plain memory, once for each {@code event} that is not null. */
    public RecordedOutcome addMemoryOutcome(
            Memory memory, OutcomeStatement.Outcome outcome, @Nullable String event, long authorId) {
        return database.query(sql -> sql.createQuery("""
                        insert into memory_outcomes (memory_id, outcome, event_hash, author_id)
                        values (:memory, :outcome, decode(:event, 'hex'), :author)
                        on conflict (memory_id, event_hash) do update set outcome = excluded.outcome
                        returning id, xmax = 0
                        """)
                .bind("memory", memory.id())
                .bind("outcome", outcome)
                .bind("event", event == null ? null : hash(memory.scopeRef().spaceId(), outcome.label(), event))
                .bind("author", authorId)
                .map((row, context) -> new RecordedOutcome(row.getLong(1), row.getBoolean(2)))
                .one());
    }

    private @Nullable Proof proof(Row row, Map<Long, Turn> turns, Map<Long, Session> said) {
        Turn turn = turns.get(row.span().turnId());
        Session session = turn == null ? null : said.get(turn.sessionId());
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
