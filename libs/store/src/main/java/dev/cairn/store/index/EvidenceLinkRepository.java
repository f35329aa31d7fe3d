package dev.cairn.store.index;

import dev.cairn.core.archive.Span;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.store.Database;
import dev.cairn.store.SqlTypes;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the evidence links of search hits: from a memory to the passages that it cites, and back. */
@Singleton
public class EvidenceLinkRepository {
    /**
     * A memory that was made from a passage and is not valid any more.
     *
     * @param current the memory's text at the time asked about; null if the memory ended without a replacement
     */
    public record Superseded(MemoryId memoryId, @Nullable String current, Instant since) {}

    /**
     * A hit gets at most this many quotes, since a fact that is repeated daily keeps gaining more. Reading the memory
     * by id returns all of them.
     */
    private static final int MAX_QUOTES = 8;

    private static final String QUOTABLE = """
            select shown.* from unnest(:versions) given (id), lateral (
                select q.version_id, q.turn_id, q.span_start, q.span_end from evidence q
                where q.version_id = given.id and not exists (
                    select from index_entries e
                    where e.turn_id = q.turn_id and e.span_start < q.span_end and e.span_end > q.span_start and not (%s)
                    offset 0)
                  and not (:anyDeleted and exists (
                    select from evidence c
                    where c.turn_id = q.turn_id and c.span_start < q.span_end and c.span_end > q.span_start
                      and (select m.status = 'deleted' from memory_versions v join memories m on m.id = v.memory_id
                           where v.id = c.version_id)
                    offset 0))
                order by q.turn_id, q.span_start limit %d) shown
            """.formatted(EntryFilter.RECALLABLE, MAX_QUOTES);

    private static final String SUPERSEDED = """
            select distinct on (e.id, m.id) e.id, m.id, now.content, coalesce(now.valid_from, old.ended) as since
            from index_entries e,
                 lateral (select version_id from evidence
                          where turn_id = e.turn_id and span_start < e.span_end and span_end > e.span_start offset 0) c,
                 lateral (select memory_id, content_hash, least(valid_to, expires_at) as ended
                          from memory_versions where id = c.version_id offset 0) old,
                 lateral (select * from memories where id = old.memory_id offset 0) m
                 left join lateral (select * from memory_versions v where v.memory_id = m.id and %s offset 0) now on true
            where e.id = any (:entries) and m.shelf_id = any (:shelves) and old.ended <= %s
              and now.content_hash is distinct from old.content_hash
              and (now.id is not null or not exists (
                  select from memory_versions where memory_id = m.id and valid_to is null and expires_at is null))
            order by e.id, m.id, old.ended desc
            """.formatted(EntryFilter.VERSION, EntryFilter.TIME);

    private final Database database;

    EvidenceLinkRepository(Database database) {
        this.database = database;
    }

    /**
     * Maps each version id to the first {@link #MAX_QUOTES} spans of turns that the version cites. Spans that may not
     * be shown, such as those that a deleted memory also cites, are left out.
     */
    public Map<Long, List<Span>> quotable(EntryFilter filter, Collection<Long> versionIds) {
        if (versionIds.isEmpty()) {
            return Map.of();
        }
        return grouped(ForcedIndexPlan.list(
                database,
                QUOTABLE,
                query -> filter.bind(query).bindArray("versions", Long.class, versionIds),
                row -> Map.entry(row.getLong(1), new Span(row.getLong(2), row.getInt(3), row.getInt(4)))));
    }

    /**
     * Maps each passage's entry id to the memories that were made from it, but had been changed or had ended by the
     * time asked about.
     */
    public Map<Long, List<Superseded>> superseded(EntryFilter filter, Collection<Long> entryIds) {
        if (entryIds.isEmpty() || filter.view().memories() == 0) {
            return Map.of();
        }
        return grouped(ForcedIndexPlan.list(
                database,
                SUPERSEDED,
                query -> filter.bind(query).bindArray("entries", Long.class, entryIds),
                row -> Map.entry(
                        row.getLong(1),
                        new Superseded(
                                new MemoryId(row.getLong(2)), row.getString(3), SqlTypes.instant(row, "since")))));
    }

    private static <T> Map<Long, List<T>> grouped(List<Map.Entry<Long, T>> rows) {
        return rows.stream()
                .collect(Collectors.groupingBy(
                        Map.Entry::getKey, Collectors.mapping(Map.Entry::getValue, Collectors.toList())));
    }
}
