package dev.cairn.store.index;

import dev.cairn.core.scope.ScopeRef;
import dev.cairn.store.Database;
import dev.cairn.store.archive.ArchiveCipher;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Writes index entries, in the caller's transaction. Triggers keep the term statistics up to date. */
@Singleton
public class IndexEntryRepository {
    /**
     * Each entry records the user's prompt that it follows. That prompt is searched for at most this many turns back.
     */
    private static final int LONGEST_EXCHANGE = 500;

    private final Database database;
    private final ArchiveCipher cipher;

    IndexEntryRepository(Database database, ArchiveCipher cipher) {
        this.database = database;
        this.cipher = cipher;
    }

    /** Replaces all entries of the passages' turns, and returns the new ids in the passages' order. */
    public List<Long> replacePassages(ScopeRef scopeRef, List<NewPassage> passages) {
        long[] turnIds = passages.stream().mapToLong(p -> p.turn().id()).toArray();
        ForcedIndexPlan.list(
                database,
                "delete from index_entries where turn_id = any (:turns) returning id",
                query -> query.bind("turns", turnIds),
                row -> row.getLong(1));
        Function<ToIntFunction<NewPassage>, int[]> numbers =
                field -> passages.stream().mapToInt(field).toArray();
        Function<Function<NewPassage, @Nullable String>, String[]> texts =
                field -> passages.stream().map(field).toArray(String[]::new);
        List<Long> ids = database.query(handle -> handle.createQuery("""
                            insert into index_entries (space_id, shelf_id, turn_id, session_id, line, role, speaker, at,
                                                       ordinal, span_start, span_end, traits, withheld, length, terms, exchange)
                            select :space, :shelf, t.id, t.session_id, t.line, t.role, p.speaker, t.at,
                                   p.ordinal, p.span_start, p.span_end, p.traits, p.withheld, p.length, p.terms::tsvector,
                                   coalesce((select line from turns
                                             where session_id = t.session_id and role = 'user'
                                               and line between t.line - :longest and t.line
                                             order by line desc limit 1), t.line)
                            from unnest(:turns, :ordinals, :starts, :ends, :traits, :withheld, :lengths, :terms, :speakers)
                                 with ordinality p (turn_id, ordinal, span_start, span_end, traits, withheld, length, terms,
                                                   speaker, n)
                            cross join lateral (select * from turns where id = p.turn_id offset 0) t
                            order by p.n
                            returning id
                            """)
                .bind("space", scopeRef.spaceId())
                .bind("shelf", scopeRef.id())
                .bind("longest", LONGEST_EXCHANGE)
                .bind("turns", turnIds)
                .bind("ordinals", numbers.apply(NewPassage::ordinal))
                .bind("starts", numbers.apply(NewPassage::start))
                .bind("ends", numbers.apply(NewPassage::end))
                .bind("traits", numbers.apply(NewPassage::traits))
                .bindArray(
                        "withheld",
                        Boolean.class,
                        passages.stream().map(NewPassage::withheld).toList())
                .bind("lengths", numbers.apply(p -> p.terms().length()))
                .bind("terms", texts.apply(p -> cipher.hide(p.terms()).tsvector()))
                .bind("speakers", texts.apply(p -> cipher.hideSpeaker(p.turn().speaker())))
                .mapTo(Long.class)
                .list());
        return ids.stream().sorted().toList();
    }

    /**
     * Updates the index entries of turns that have just been encrypted: each term is replaced with its hash, and the
     * speaker's name with its encrypted form.
     */
    public void seal(Collection<Long> turnIds) {
        database.execute(handle -> {
            List<Map.Entry<Long, EntryTerms>> held = handle.createQuery("""
                            select id, length, tsvector_to_array(terms) as terms,
                                   array(select cardinality(positions) from unnest(terms)) as counts
                            from index_entries where turn_id = any (:turns)
                            """)
                    .bindArray("turns", Long.class, turnIds)
                    .map((row, context) -> Map.entry(row.getLong("id"), EntryTerms.read(row)))
                    .list();
            handle.createUpdate("""
                            update index_entries e
                            set terms = given.terms::tsvector, speaker = (select speaker from turns where id = e.turn_id)
                            from unnest(:ids, :terms) given (id, terms) where e.id = given.id
                            """)
                    .bind("ids", held.stream().mapToLong(Map.Entry::getKey).toArray())
                    .bindArray(
                            "terms",
                            String.class,
                            held.stream()
                                    .map(entry -> cipher.hide(entry.getValue()).tsvector())
                                    .toList())
                    .execute();
        });
    }

    /** Replaces the entry of a memory's version, and returns the new id. */
    public long replaceVersion(ScopeRef scopeRef, long versionId, EntryTerms terms) {
        ForcedIndexPlan.list(
                database,
                "delete from index_entries where version_id = :version returning id",
                query -> query.bind("version", versionId),
                row -> row.getLong(1));
        return database.one(Long.class, """
                insert into index_entries (space_id, shelf_id, version_id, length, terms)
                values (?, ?, ?, ?, cast(? as tsvector)) returning id
                """, scopeRef.spaceId(), scopeRef, versionId, terms.length(), terms.tsvector());
    }
}
