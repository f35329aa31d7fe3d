package dev.cairn.store.index;

import dev.cairn.store.Database;
import dev.cairn.store.archive.ArchiveCipher;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Runs keyword search, scoring the entries' terms with BM25. */
@Singleton
public class KeywordSearchRepository {
    /** The usual BM25 constants. K1 limits the effect of repeated terms, and B sets the effect of an entry's length. */
    private static final double K1 = 1.2;

    private static final double B = 0.75;

    /**
     * The break-even point between the two plans in {@link #SELECTED}. Searching this many scopes one by one costs
     * about as much as reading all of the view's entries once.
     */
    private static final int SCOPES_PER_VIEW = 20;

    /**
     * Selects the entries that match the query. Normally each scope is searched by itself, which skips other users'
     * entries. If the view has many scopes that make up much of the index, it is cheaper to search the whole index once
     * and filter by scope.
     */
    private static final String SELECTED = """
            select e.* from unnest(:shelves) h (id),
                lateral (select id, version_id, length, terms from index_entries where shelf_id = h.id and %1$s offset 0) e
            where not %2$s
            union all
            select id, version_id, length, terms from index_entries where (shelf_id = any (:shelves)) is true and %1$s and %2$s
            """.formatted(
                    "terms @@ (select cast(:selector as tsquery)) and case when version_id is null then :passages else :memories end > 0",
                    "(:manyScopes and (select reltuples < :readOnceBelow from pg_class where oid = 'index_entries'::regclass))");

    /**
     * Scores the entries. Entries with the same length and the same matching terms are scored once. The sums are
     * rounded, because their last bits depend on the order of an entry's terms, which encryption changes.
     */
    private static final String SEARCH =
            """
            with scored as materialized (
                select unnest(e.ids) as id, e.memory, s.*
                from (select version_id is not null as memory, length, array_agg(entry.id) as ids,
                             cast(ts_filter(setweight(terms, 'A', cast(:terms as text[])), '{a}') as text) collate "C" as held
                      from (%5$s) entry
                      group by memory, length, held) e
                cross join lateral (
                    select sum(weight * count * (%1$s + 1) / (count + %1$s * (1 - %2$s + %2$s * e.length / :average)))
                               ::real::float8 as score,
                           sum(weight)::real::float8 as matched, bool_or(place <= :exact) as exact
                    from (select place, count, (cast(:weights as float8[]))[place] as weight
                          from (select (cast(:places as integer[]))[array_position(cast(:terms as text[]), (term).lexeme)]
                                           as place,
                                       max(cardinality((term).positions))::float8 as count
                                from (select unnest(cast(e.held as tsvector)) as term) held
                                group by 1) found) weighed) s)
            (select * from (select * from scored where not memory order by exact desc, score desc, id desc offset 0) o
             where %3$s limit :passages)
            union all
            (select * from (select * from scored where memory order by exact desc, score desc, id desc offset 0) o
             where :anyMemory and %4$s limit :memories)
            """.formatted(K1, B, EntryFilter.admits("o.id", false), EntryFilter.admits("o.id", true), SELECTED);

    /**
     * A query term with its weight.
     *
     * @param forms the forms in which the term may be indexed; if an entry has several, the most frequent one counts
     * @param exact whether entries that contain the term rank before all others
     */
    public record WeightedTerm(String text, List<String> forms, double weight, boolean exact) {}

    /**
     * Selects the entries that contain {@code term}. If {@code withAnyOf} is not empty, an entry must also contain at
     * least one of its terms.
     */
    public record Clause(String term, List<String> withAnyOf) {}

    /** An entry with its score, and the summed weight of the query's terms that it contains. */
    public record LexicalMatch(long entryId, boolean memory, double score, double matchedWeight, boolean exact) {}

    private final Database database;
    private final ArchiveCipher cipher;

    KeywordSearchRepository(Database database, ArchiveCipher cipher) {
        this.database = database;
        this.cipher = cipher;
    }

    /** Counts the view's entries that contain each term. A term that occurs in no entry is left out. */
    public Map<String, Long> frequencies(IndexView view, Collection<String> terms) {
        Map<String, String> termOfForm = new HashMap<>();
        terms.forEach(term -> cipher.forms(term).forEach(form -> termOfForm.put(form, term)));
        return ForcedIndexPlan.list(
                        database,
                        """
                        select t.term, sum(s.entries)
                        from unnest(:shelves) h (id), unnest(cast(:terms as text[])) t (term),
                             lateral (select entries from term_statistics
                                      where shelf_id = h.id and term_hash = hashtext(t.term) offset 0) s
                        group by 1
                        """,
                        query -> query.bind("shelves", view.scopeIds())
                                .bindArray("terms", String.class, termOfForm.keySet()),
                        row -> Map.entry(row.getString(1), row.getLong(2)))
                .stream()
                .collect(Collectors.toMap(held -> termOfForm.get(held.getKey()), Map.Entry::getValue, Long::sum));
    }

    /** Finds the entries that match at least one clause, scores each against all the terms, and returns the best. */
    public List<LexicalMatch> search(
            EntryFilter filter, List<WeightedTerm> terms, List<Clause> clauses, SearchResultLimits limits) {
        List<WeightedTerm> exactFirst = terms.stream()
                .sorted((a, b) -> Boolean.compare(b.exact(), a.exact()))
                .toList();
        Map<String, List<String>> stored = new HashMap<>();
        Map<String, Integer> places = new LinkedHashMap<>();
        for (WeightedTerm term : exactFirst) {
            List<String> forms = term.forms().stream()
                    .flatMap(form -> cipher.forms(form).stream())
                    .toList();
            stored.put(term.text(), forms);
            forms.forEach(form -> places.putIfAbsent(form, stored.size()));
        }
        int scopes = filter.view().parts().size();
        return ForcedIndexPlan.list(
                database,
                SEARCH,
                query -> filter.bind(query)
                        .bindArray("terms", String.class, places.keySet())
                        .bindArray("places", Integer.class, places.values())
                        .bind(
                                "weights",
                                exactFirst.stream()
                                        .mapToDouble(WeightedTerm::weight)
                                        .toArray())
                        .bind("exact", (int)
                                exactFirst.stream().filter(WeightedTerm::exact).count())
                        .bind("manyScopes", scopes > SCOPES_PER_VIEW)
                        .bind("readOnceBelow", filter.view().entries() * scopes / SCOPES_PER_VIEW)
                        .bind("average", filter.view().averageLength())
                        .bind(
                                "selector",
                                clauses.stream()
                                        .map(clause -> tsquery(clause, stored))
                                        .collect(Collectors.joining(" | ")))
                        .bind("passages", limits.passages())
                        .bind("memories", limits.memories())
                        .bind(
                                "anyMemory",
                                limits.memories() > 0 && filter.view().memories() > 0),
                row -> new LexicalMatch(
                        row.getLong(1), row.getBoolean(2), row.getDouble(3), row.getDouble(4), row.getBoolean(5)));
    }

    private static String tsquery(Clause clause, Map<String, List<String>> stored) {
        String term = anyOf(List.of(clause.term()), stored);
        return clause.withAnyOf().isEmpty() ? term : term + " & " + anyOf(clause.withAnyOf(), stored);
    }

    private static String anyOf(List<String> terms, Map<String, List<String>> stored) {
        return terms.stream()
                .flatMap(term -> Objects.requireNonNull(stored.get(term)).stream())
                .map(EntryTerms::quoted)
                .collect(Collectors.joining(" | ", "(", ")"));
    }
}
