package dev.cairn.domain.erasure;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.core.archive.Span;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.json.Json;
import dev.cairn.core.memory.Draft;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.text.RemovedRanges;
import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** Updates the rows that point into turns by offset when the turns' text changes. Needs a transaction. */
@Singleton
class TurnSpanRepository {
    /**
     * The tables whose rows point into a turn with {@code turn_id}, {@code span_start} and {@code span_end}. The search
     * index is not listed, because a changed turn is indexed again.
     */
    static final List<String> TABLES = List.of("evidence", "experience_reports", "hidden_spans");

    /** A span that a version of a memory cites as evidence. */
    public record Citation(MemoryId memory, String content, Span span) {}

    private record StoredDraft(long id, Draft body) {}

    private final Database database;

    TurnSpanRepository(Database database) {
        this.database = database;
    }

    public List<Citation> inTurns(Collection<Long> turnIds) {
        return citations("e.turn_id", turnIds);
    }

    public List<Citation> ofMemories(Collection<MemoryId> memories) {
        return citations("v.memory_id", memories.stream().map(MemoryId::value).toList());
    }

    /** Shifts the spans that lie after or around the cuts, and deletes the spans that lie wholly inside them. */
    public void follow(Turn turn, RemovedRanges cuts) {
        TABLES.forEach(table -> move(table, turn, cuts));
        String query = "select part_end from distillation_marks where session_id = ? and part_line = ?";
        database.find(Integer.class, query, turn.sessionId(), turn.line())
                .ifPresent(end -> database.update(
                        "update distillation_marks set part_end = ? where session_id = ?",
                        cuts.moved(end, true),
                        turn.sessionId()));
        followInDrafts(turn, cuts);
        database.update("update turns set erased = true where id = ?", turn.id());
    }

    /** Deletes the rows that point into turns which are erased whole. */
    public void drop(Collection<Long> turnIds) {
        long[] ids = turnIds.stream().mapToLong(id -> id).toArray();
        TABLES.forEach(table -> database.update("delete from " + table + " where turn_id = any(?)", ids));
        database.update("update turns set erased = true where id = any(?)", ids);
        database.update("""
                delete from drafts where exists (
                    select from jsonb_array_elements(body -> 'evidence') span
                    where cast(span ->> 'turn_id' as bigint) = any(?))
                """, ids);
    }

    /**
     * Shifts the spans in one table. Rows are deleted and inserted again, because an update could collide with another
     * row's key.
     */
    private void move(String table, Turn turn, RemovedRanges cuts) {
        ArrayNode kept = Json.MAPPER.createArrayNode();
        String delete = "delete from " + table + " t where turn_id = ? returning to_jsonb(t)";
        for (String json : database.list(String.class, delete, turn.id())) {
            ObjectNode row = Json.read(json, ObjectNode.class);
            Span before = new Span(
                    turn.id(),
                    row.path("span_start").asInt(),
                    row.path("span_end").asInt());
            cuts.moved(before)
                    .ifPresent(
                            span -> kept.add(row.put("span_start", span.start()).put("span_end", span.end())));
        }
        if (!kept.isEmpty()) {
            database.update("""
                    insert into %1$s overriding system value
                    select * from jsonb_populate_recordset(cast(null as %1$s), ?) on conflict do nothing
                    """.formatted(table), kept);
        }
    }

    /**
     * Deletes the drafts (proposed memories that are not stored yet) that cite erased words, since they may paraphrase
     * those words. In other drafts that cite the turn, it shifts the spans.
     */
    private void followInDrafts(Turn turn, RemovedRanges cuts) {
        JsonNode citing = Json.tree(List.of(Map.of("turn_id", turn.id())));
        for (StoredDraft draft :
                database.list(StoredDraft.class, "select id, body from drafts where body -> 'evidence' @> ?", citing)) {
            List<Span> evidence = draft.body().evidence();
            if (evidence.stream()
                    .anyMatch(span ->
                            span.turnId() == turn.id() && !cuts.within(span).isEmpty())) {
                database.update("delete from drafts where id = ?", draft.id());
            } else {
                List<Span> moved = evidence.stream()
                        .map(span ->
                                span.turnId() == turn.id() ? cuts.moved(span).orElse(span) : span)
                        .toList();
                database.update(
                        "update drafts set body = jsonb_set(body, '{evidence}', ?) where id = ?",
                        Json.tree(moved),
                        draft.id());
            }
        }
    }

    private List<Citation> citations(String column, Collection<Long> ids) {
        return database.query(sql -> sql.createQuery("""
                select v.memory_id, v.content, e.turn_id, e.span_start, e.span_end
                from evidence e join memory_versions v on v.id = e.version_id where %s = any(:ids)
                """.formatted(column))
                .bindArray("ids", Long.class, ids)
                .map((row, context) -> new Citation(
                        new MemoryId(row.getLong(1)),
                        row.getString(2),
                        new Span(row.getLong(3), row.getInt(4), row.getInt(5))))
                .list());
    }
}
