package dev.cairn.store.index;

import dev.cairn.core.scope.Shelf;
import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import java.util.List;

/** Writes index entries, in the caller's transaction. The database keeps the term statistics in step. */
@Singleton
public class IndexEntries {
    private final Database database;

    IndexEntries(Database database) {
        this.database = database;
    }

    /** Replaces all entries of the passages' turns; returns the new ids in the passages' order. */
    public List<Long> replacePassages(Shelf shelf, List<NewPassage> passages) {
        long[] turnIds = passages.stream().mapToLong(p -> p.turn().id()).toArray();
        return database.query(handle -> {
            IndexedPlan.list(
                    database,
                    "delete from index_entries where turn_id = any (:turns) returning id",
                    query -> query.bind("turns", turnIds),
                    (row, context) -> row.getLong(1));
            return handle
                    .createQuery("""
                            insert into index_entries (space_id, shelf_id, turn_id, session_id, line, role, speaker, at,
                                                       ordinal, span_start, span_end, traits, withheld, length, terms)
                            select :space, :shelf, t.id, t.session_id, t.line, t.role, t.speaker, t.at,
                                   p.ordinal, p.span_start, p.span_end, p.traits, p.withheld, p.length, p.terms::tsvector
                            from unnest(:turns, :ordinals, :starts, :ends, :traits, :withheld, :lengths, :terms)
                                 with ordinality p (turn_id, ordinal, span_start, span_end, traits, withheld, length, terms, n)
                            cross join lateral (select * from turns where id = p.turn_id offset 0) t
                            order by p.n
                            returning id
                            """)
                    .bind("space", shelf.spaceId())
                    .bind("shelf", shelf.id())
                    .bind("turns", turnIds)
                    .bind(
                            "ordinals",
                            passages.stream().mapToInt(NewPassage::ordinal).toArray())
                    .bind(
                            "starts",
                            passages.stream().mapToInt(NewPassage::start).toArray())
                    .bind("ends", passages.stream().mapToInt(NewPassage::end).toArray())
                    .bind(
                            "traits",
                            passages.stream().mapToInt(NewPassage::traits).toArray())
                    .bindArray(
                            "withheld",
                            Boolean.class,
                            passages.stream().map(NewPassage::withheld).toList())
                    .bind(
                            "lengths",
                            passages.stream().mapToInt(p -> p.terms().length()).toArray())
                    .bindArray(
                            "terms",
                            String.class,
                            passages.stream().map(p -> p.terms().tsvector()).toList())
                    .mapTo(Long.class)
                    .list()
                    .stream()
                    .sorted()
                    .toList();
        });
    }

    /** Replaces the entry of a memory's version; returns the new id. */
    public long replaceVersion(Shelf shelf, long versionId, EntryTerms terms) {
        return database.query(handle -> {
            IndexedPlan.list(
                    database,
                    "delete from index_entries where version_id = :version returning id",
                    query -> query.bind("version", versionId),
                    (row, context) -> row.getLong(1));
            return handle.createQuery("""
                            insert into index_entries (space_id, shelf_id, version_id, length, terms)
                            values (:space, :shelf, :version, :length, cast(:terms as tsvector))
                            returning id
                            """)
                    .bind("space", shelf.spaceId())
                    .bind("shelf", shelf.id())
                    .bind("version", versionId)
                    .bind("length", terms.length())
                    .bind("terms", terms.tsvector())
                    .mapTo(Long.class)
                    .one();
        });
    }
}
