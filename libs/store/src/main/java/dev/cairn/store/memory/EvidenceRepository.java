package dev.cairn.store.memory;

import dev.cairn.core.archive.Session;
import dev.cairn.core.archive.Span;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Evidence;
import dev.cairn.core.memory.Version;
import dev.cairn.core.text.Metadata;
import dev.cairn.store.Database;
import dev.cairn.store.VisibilitySql;
import dev.cairn.store.archive.ForgetRequestRepository;
import dev.cairn.store.archive.SessionRepository;
import dev.cairn.store.archive.TurnRepository;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Stores evidence: the spans of turns that each version of a memory cites. */
@Singleton
public class EvidenceRepository {
    private final Database database;
    private final TurnRepository archive;
    private final SessionRepository sessions;
    private final ForgetRequestRepository hidden;

    EvidenceRepository(
            Database database, TurnRepository archive, SessionRepository sessions, ForgetRequestRepository hidden) {
        this.database = database;
        this.archive = archive;
        this.sessions = sessions;
        this.hidden = hidden;
    }

    public void add(Version version, Collection<Span> spans) {
        for (Span span : spans) {
            database.update(
                    "insert into evidence values (?, ?, ?, ?) on conflict do nothing",
                    version.id(),
                    span.turnId(),
                    span.start(),
                    span.end());
        }
    }

    public void remove(Version version, Collection<Span> spans) {
        for (Span span : spans) {
            database.update(
                    "delete from evidence where version_id = ? and turn_id = ? and span_start = ? and span_end = ?",
                    version.id(),
                    span.turnId(),
                    span.start(),
                    span.end());
        }
    }

    /** Returns the cited spans by version id. A version without evidence has no entry. */
    public Map<Long, List<Span>> spans(Visibility visibility, Collection<Long> versionIds) {
        return database.query(sql -> sql.createQuery("""
                        select e.* from evidence e join memory_versions v on v.id = e.version_id
                        where %s and v.id = any(:ids) order by turn_id, span_start
                        """.formatted(VisibilitySql.byMemory("v")))
                .bind("visibility", visibility)
                .bindArray("ids", Long.class, versionIds)
                .map((row, context) -> Map.entry(
                        row.getLong("version_id"),
                        new Span(row.getLong("turn_id"), row.getInt("span_start"), row.getInt("span_end"))))
                .collect(Collectors.groupingBy(
                        Map.Entry::getKey, Collectors.mapping(Map.Entry::getValue, Collectors.toList()))));
    }

    /** Returns the quoted evidence by version id. A version without evidence has no entry. */
    public Map<Long, List<Evidence>> evidence(Visibility visibility, Collection<Long> versionIds) {
        return quote(visibility, spans(visibility, versionIds));
    }

    /** Loads the text of each list of spans, leaving out the turns that the reader cannot see. */
    public <K> Map<K, List<Evidence>> quote(Visibility visibility, Map<K, List<Span>> spans) {
        Map<Long, List<Span>> byTurn =
                spans.values().stream().flatMap(List::stream).collect(Collectors.groupingBy(Span::turnId));
        Map<Span, Evidence> read = new HashMap<>();
        archive.pages(visibility, byTurn.keySet()).map(hidden::strikeOutHidden).forEach(turns -> {
            Map<Long, Session> sessionsById = sessions.find(
                    visibility, turns.stream().map(Turn::sessionId).collect(Collectors.toSet()));
            for (Turn turn : turns) {
                Session session = Objects.requireNonNull(sessionsById.get(turn.sessionId()));
                Objects.requireNonNull(byTurn.get(turn.id()))
                        .forEach(span -> read.put(span, evidence(session, turn, span)));
            }
        });
        if (read.isEmpty()) {
            return Map.of();
        }
        Map<K, List<Evidence>> quoted = new HashMap<>();
        spans.forEach((key, cited) -> quoted.put(
                key,
                cited.stream()
                        .flatMap(span -> Stream.ofNullable(read.get(span)))
                        .toList()));
        return quoted;
    }

    private static Evidence evidence(Session session, Turn turn, Span span) {
        return new Evidence(
                session.externalId(),
                session.source(),
                turn.line(),
                turn.externalId(),
                turn.role(),
                turn.at(),
                span.start(),
                span.end(),
                span.of(turn.text()));
    }

    /** Returns the metadata of the conversation that contains the first span. */
    public Map<String, Object> metadata(List<Span> spans) {
        return spans.isEmpty()
                ? Map.of()
                : database.find(
                                String.class,
                                "select s.metadata from turns t join sessions s on s.id = t.session_id where t.id = ?",
                                spans.get(0).turnId())
                        .map(Metadata::read)
                        .orElse(Map.of());
    }
}
