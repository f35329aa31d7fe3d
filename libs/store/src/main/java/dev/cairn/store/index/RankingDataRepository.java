package dev.cairn.store.index;

import dev.cairn.core.memory.MemoryId;
import dev.cairn.store.Database;
import dev.cairn.store.archive.ArchiveCipher;
import dev.cairn.store.memory.MemoryRepository;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;

/** Reads what ranking needs to know about the entries that a search found. */
@Singleton
public class RankingDataRepository {
    /**
     * This many turns either side of a match are read, since an answer is often a turn or two from the words that
     * match.
     */
    private static final int NEIGHBOUR_LINES = 2;

    /** The assistant's last reply to a prompt is searched for within this many turns after a match. */
    private static final int EXCHANGE_LINES = 60;

    /** {@link #latestWith} examines only this many of each scope's latest passages. */
    private static final int LATEST_PASSAGES = 5000;

    /** The most pinned and profile memories that are read, which is far more than fit in any context. */
    private static final int MAX_PROFILE_MEMORIES = 200;

    private static final String PASSAGES_AROUND =
            """
            select %s from index_entries e
            where e.id = any (cast(:entries as bigint[]) || array(
                select n.id from index_entries f,
                    lateral (select id from index_entries
                             where session_id = f.session_id and ordinal = 0 and line between f.line - %3$d and f.line + %3$d
                             offset 0) n
                where f.id = any (:leading)
                union all
                select n.id
                from (select session_id, exchange, min(line) as line from index_entries
                      where id = any (:leading) group by 1, 2) f,
                    lateral ((select id from index_entries
                              where session_id = f.session_id and ordinal = 0 and line = f.exchange)
                             union all
                             (select id from index_entries
                              where session_id = f.session_id and ordinal = 0 and line between f.line and f.line + %4$d
                                and exchange = f.exchange and role = 'assistant'
                              order by line desc limit 1)) n))
              and %2$s
            """.formatted(IndexedPassage.COLUMNS, EntryFilter.PASSAGE, NEIGHBOUR_LINES, EXCHANGE_LINES);

    private static final String MARKED = """
            select e.id from unnest(:shelves) h (id),
                lateral (select * from index_entries where shelf_id = h.id and at is not null
                         order by at desc limit %d) e
            where e.traits & :trait <> 0 and %s
            order by e.at desc limit :limit
            """.formatted(LATEST_PASSAGES, EntryFilter.PASSAGE);

    private static final String MEMORY_COLUMNS = """
            select e.id as entry_id, m.*, (select scope from shelves where id = m.shelf_id), v.id as version_id,
                   v.*,
                   array(select distinct p.id from evidence c,
                             lateral (select id from index_entries
                                      where turn_id = c.turn_id and span_start < c.span_end and span_end > c.span_start
                                      offset 0) p
                         where c.version_id = v.id) as cited,
                   coalesce((select coalesce(source_id, experience_id) from copies where copy_id = m.id and published),
                            m.id) as original
            """;

    private static final String MEMORIES = MEMORY_COLUMNS + """
            from (select id, shelf_id, version_id from index_entries where id = any (:entries) offset 0) e,
                 lateral (select * from memory_versions where id = e.version_id offset 0) v,
                 lateral (select * from memories where id = v.memory_id offset 0) m
            where e.shelf_id = any (:shelves) and\s""" + EntryFilter.VERSION;

    private static final String PROFILE = MEMORY_COLUMNS + """
            from memory_versions v,
                 lateral (select * from memories where id = v.memory_id offset 0) m,
                 lateral (select id from index_entries where version_id = v.id offset 0) e
            where v.space_id = any (:spaces) and (v.tier = 'pinned' or v.kind = 'profile')
              and m.shelf_id = any (:shelves) and %s
            order by v.tier = 'pinned' desc, v.importance desc, m.confidence desc, v.valid_from desc limit %d
            """.formatted(EntryFilter.VERSION, MAX_PROFILE_MEMORIES);

    private final Database database;
    private final ArchiveCipher cipher;

    RankingDataRepository(Database database, ArchiveCipher cipher) {
        this.database = database;
        this.cipher = cipher;
    }

    /**
     * Reads the passages with these entry ids. For each id in {@code leading}, it also reads the first passage of some
     * related turns: the turns nearby, the user's prompt that came before, and the assistant's last reply to that
     * prompt.
     */
    public List<IndexedPassage> passagesAround(
            EntryFilter filter, Collection<Long> entryIds, Collection<Long> leading) {
        if (entryIds.isEmpty()) {
            return List.of();
        }
        return ForcedIndexPlan.list(
                database,
                PASSAGES_AROUND,
                query -> filter.bind(query)
                        .bindArray("entries", Long.class, entryIds)
                        .bindArray("leading", Long.class, leading),
                row -> IndexedPassage.read(row, cipher));
    }

    /** Returns the entry ids of the latest passages that have this trait (a bit flag about a passage's wording). */
    public List<Long> latestWith(EntryFilter filter, int trait, int limit) {
        return ForcedIndexPlan.list(
                database,
                MARKED,
                query -> filter.bind(query).bind("trait", trait).bind("limit", limit),
                row -> row.getLong(1));
    }

    public List<IndexedMemory> memories(EntryFilter filter, Collection<Long> entryIds) {
        if (entryIds.isEmpty()) {
            return List.of();
        }
        return ForcedIndexPlan.list(
                database,
                MEMORIES,
                query -> filter.bind(query).bindArray("entries", Long.class, entryIds),
                RankingDataRepository::memory);
    }

    /**
     * Returns the memories that belong in every context: pinned memories and then profile memories, the most important
     * first.
     */
    public List<IndexedMemory> profileMemories(EntryFilter filter) {
        long[] spaces = filter.view().parts().stream()
                .mapToLong(part -> part.scopeRef().spaceId())
                .toArray();
        return ForcedIndexPlan.list(
                database, PROFILE, query -> filter.bind(query).bind("spaces", spaces), RankingDataRepository::memory);
    }

    private static IndexedMemory memory(ResultSet row) throws SQLException {
        return new IndexedMemory(
                row.getLong("entry_id"),
                MemoryRepository.read(row),
                List.of((Long[]) row.getArray("cited").getArray()),
                new MemoryId(row.getLong("original")));
    }
}
