package dev.cairn.store.index;

import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Compares the vectors of index entries with the vectors of entries that were said later. */
@Singleton
public class LaterEntryRepository {
    private static final String DATED = """
            select e.id, e.session_id, e.exchange, v.embedding,
                   coalesce(e.at, (select valid_from from memory_versions where id = e.version_id)) as at
            from unnest(%s) given (id),
                 lateral (select * from index_entries where id = given.id offset 0) e,
                 lateral (select embedding from index_vectors where entry_id = e.id and model_id = :model offset 0) v
            where e.shelf_id = any (:shelves)
            """;

    /**
     * Selects the similar pairs. Within one session, an entry is later if it follows a later prompt, since the
     * session's turns may all have the same time. Otherwise the entries' times are compared.
     */
    private static final String PAIRS = """
            with earlier as materialized (%s), later as materialized (%s)
            select * from (
                select a.id as earlier, b.id as later, -(a.embedding <#> b.embedding) as cosine
                from earlier a join later b
                  on case when a.session_id = b.session_id then b.exchange > a.exchange else b.at > a.at end
                offset 0) pairs
            where cosine >= :least
            """.formatted(DATED.formatted(":earlier"), DATED.formatted(":later"));

    /** The ids of an earlier and a later entry, with the cosine similarity of their vectors. */
    public record SimilarPair(long earlier, long later, double cosine) {}

    private final Database database;

    LaterEntryRepository(Database database) {
        this.database = database;
    }

    /**
     * Finds the pairs of an earlier and a later entry that are similar enough. The view must have an embedding model.
     */
    public List<SimilarPair> pairs(
            EntryFilter filter, Collection<Long> earlier, Collection<Long> later, double leastCosine) {
        int model = filter.view().model().orElseThrow().id();
        return ForcedIndexPlan.list(
                database,
                PAIRS,
                query -> filter.bind(query)
                        .bind("model", model)
                        .bind("least", leastCosine)
                        .bindArray("earlier", Long.class, earlier)
                        .bindArray("later", Long.class, later),
                row -> new SimilarPair(row.getLong(1), row.getLong(2), row.getDouble(3)));
    }

    /** Returns each entry's terms as they are stored. The terms of an encrypted turn are hashes. */
    public Map<Long, List<String>> terms(EntryFilter filter, Collection<Long> entryIds) {
        return ForcedIndexPlan.list(
                        database,
                        """
                        select id, tsvector_to_array(terms) as terms from index_entries
                        where id = any (:entries) and (shelf_id = any (:shelves)) is true
                        """,
                        query -> filter.bind(query).bindArray("entries", Long.class, entryIds),
                        row -> Map.entry(row.getLong(1), List.of((String[])
                                row.getArray(2).getArray())))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }
}
