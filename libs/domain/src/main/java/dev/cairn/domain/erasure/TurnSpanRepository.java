package dev.cairn.domain.erasure;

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
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/** Updates the rows that point into turns by offset when the turns' text changes. Needs a transaction. */
@Singleton
class TurnSpanRepository {
    /** The tables with {@code turn_id}, {@code span_start} and {@code span_end}. The index is made again instead. */
    static final List<String> TABLES = List.of("evidence", "experience_reports", "hidden_spans");

    /** A span that a version of a memory rests on. */
    public record Citation(MemoryId memory, String content, Span span) {}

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

    /** Shifts the spans that lie after or around the cuts, and deletes those that lay wholly inside them. */
    public void follow(Turn turn, RemovedRanges cuts) {
        database.execute(sql -> {
            TABLES.forEach(table -> move(sql, table, turn, cuts));
            sql.select(
                            "select part_end from distillation_marks where session_id = ? and part_line = ?",
                            turn.sessionId(),
                            turn.line())
                    .mapTo(Integer.class)
                    .findOne()
                    .ifPresent(end -> sql.execute(
                            "update distillation_marks set part_end = ? where session_id = ?",
                            cuts.moved(end, true),
                            turn.sessionId()));
            followInDrafts(sql, turn, cuts);
            sql.execute("update turns set erased = true where id = ?", turn.id());
        });
    }

    /** Drops all that points into turns that are erased whole. */
    public void drop(Collection<Long> turnIds) {
        Long[] ids = turnIds.toArray(Long[]::new);
        database.execute(sql -> Stream.concat(
                        TABLES.stream().map(table -> "delete from " + table + " where turn_id = any(:turns)"),
                        Stream.of("update turns set erased = true where id = any(:turns)", """
                                delete from drafts where exists (
                                    select from jsonb_array_elements(body -> 'evidence') span
                                    where cast(span ->> 'turn_id' as bigint) = any(:turns))
                                """))
                .forEach(statement -> sql.createUpdate(statement)
                        .bindArray("turns", Long.class, (Object[]) ids)
                        .execute()));
    }

    /**
     * Shifts the spans in one table. Rows are deleted and inserted again, because an update could collide with another
     * row's key.
     */
    private static void move(Handle sql, String table, Turn turn, RemovedRanges cuts) {
        ArrayNode kept = Json.MAPPER.createArrayNode();
        for (String json : sql.select("delete from " + table + " t where turn_id = ? returning to_jsonb(t)", turn.id())
                .mapTo(String.class)
                .list()) {
            ObjectNode row = Json.read(json, ObjectNode.class);
            cuts.moved(new Span(
                            turn.id(),
                            row.path("span_start").asInt(),
                            row.path("span_end").asInt()))
                    .ifPresent(
                            span -> kept.add(row.put("span_start", span.start()).put("span_end", span.end())));
        }
        if (!kept.isEmpty()) {
            sql.execute("""
                    insert into %1$s overriding system value
                    select * from jsonb_populate_recordset(cast(null as %1$s), ?) on conflict do nothing
                    """.formatted(table), kept);
        }
    }

    /** Deletes the drafts that cite erased words, since a draft may paraphrase them. */
    private static void followInDrafts(Handle sql, Turn turn, RemovedRanges cuts) {
        List<Map.Entry<Long, Draft>> drafts = sql.select(
                        "select id, body from drafts where body -> 'evidence' @> ?",
                        Json.tree(List.of(Map.of("turn_id", turn.id()))))
                .map((row, context) -> Map.entry(row.getLong(1), Json.read(row.getString(2), Draft.class)))
                .list();
        for (Map.Entry<Long, Draft> draft : drafts) {
            List<Span> evidence = draft.getValue().evidence();
            if (evidence.stream()
                    .anyMatch(span ->
                            span.turnId() == turn.id() && !cuts.within(span).isEmpty())) {
                sql.execute("delete from drafts where id = ?", draft.getKey());
            } else {
                List<Span> moved = evidence.stream()
                        .map(span ->
                                span.turnId() == turn.id() ? cuts.moved(span).orElse(span) : span)
                        .toList();
                sql.execute(
                        "update drafts set body = jsonb_set(body, '{evidence}', ?) where id = ?",
                        Json.tree(moved),
                        draft.getKey());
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
