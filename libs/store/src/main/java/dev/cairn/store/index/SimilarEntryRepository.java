package dev.cairn.store.index;

import dev.cairn.core.memory.MemoryId;
import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds, for many memories at once, the other memories that share their words. It reads a bounded number of entries for
 * each.
 */
@Singleton
public class SimilarEntryRepository {
    /**
     * Each lookup for a memory reads at most this many entries. Terms that tend to occur together can match far more
     * entries than their separate frequencies suggest.
     */
    private static final int MAX_READ = 100;

    private static final String MATCHING = """
            (select id, version_id, terms from index_entries
             where shelf_id = :shelf and terms @@ cast(%s as tsquery) and version_id <> q.version limit %d)
            """;

    /**
     * Finds the similar memories. It first looks up entries by the probe's {@linkplain Probe#keys keys}. If that lookup
     * is cut off at {@link #MAX_READ}, it may have missed the closest matches, so a second one finds the entries that
     * have all the terms.
     */
    private static final String SIMILAR = """
            select q.version, (select memory_id from memory_versions where id = near.version_id),
                   (select -(q.embedding <#> embedding) from index_vectors where entry_id = near.id and model_id = :model)
            from (select version, every, some_of, tsvector_to_array(cast(terms as tsvector)) as terms,
                         (select embedding from index_vectors
                          where entry_id = (select id from index_entries where version_id = given.version)
                            and model_id = :model)
                  from unnest(:versions, :every, :someOf, :terms) given (version, every, some_of, terms) offset 0) q
            cross join lateral (
                with by_key as materialized %s
                select * from (
                    select distinct id, version_id, length(terms) - length(ts_delete(terms, q.terms)) as shared,
                           length(terms) as size
                    from (select * from by_key
                          union all select * from %s by_all where (select count(*) from by_key) = %d) holders
                    order by shared desc, size, id offset 0) o
                where 2 * shared >= cardinality(q.terms) and %s limit :limit) near
            """.formatted(
                    MATCHING.formatted("q.some_of", MAX_READ),
                    MATCHING.formatted("q.every", MAX_READ),
                    MAX_READ,
                    EntryFilter.admits("o.id", true));

    /**
     * A memory version for which similar memories are wanted.
     *
     * @param keys small subsets of {@code terms} to look entries up by; an entry is a candidate if it contains every
     *     term of one subset
     */
    public record Probe(long versionId, List<String> terms, List<List<String>> keys) {}

    /**
     * A memory that is similar to a probed version. {@code cosine} is null if either has no vector of the active model.
     */
    public record Match(
            long versionId, MemoryId other, @Nullable Double cosine) {}

    private final Database database;

    SimilarEntryRepository(Database database) {
        this.database = database;
    }

    /**
     * Finds for each probe up to {@code limit} memories that contain at least half of its terms, the best first. The
     * view must have exactly one scope.
     */
    public List<Match> find(IndexView view, List<Probe> probes, int limit) {
        return ForcedIndexPlan.list(
                database,
                SIMILAR,
                query -> EntryFilter.current(view)
                        .bind(query)
                        .bind("shelf", view.scopeIds()[0])
                        .bind("model", view.model().map(EmbeddingModel::id).orElse(0))
                        .bind("limit", limit)
                        .bindArray(
                                "versions",
                                Long.class,
                                probes.stream().map(Probe::versionId).toList())
                        .bindArray("every", String.class, each(probes, probe -> joined(probe.terms(), " & ")))
                        .bindArray("someOf", String.class, each(probes, SimilarEntryRepository::anyKey))
                        .bindArray("terms", String.class, each(probes, probe -> joined(probe.terms(), " "))),
                row -> new Match(row.getLong(1), new MemoryId(row.getLong(2)), row.getObject(3, Double.class)));
    }

    private static String anyKey(Probe probe) {
        return anyOf(probe.keys().isEmpty() ? List.of(probe.terms()) : probe.keys());
    }

    /**
     * Builds a tsquery that matches an entry with all the terms of any one key. Keys with the same first term are
     * grouped to make the query cheaper, since PostgreSQL evaluates it for every entry that has any of its terms.
     */
    private static String anyOf(List<List<String>> keys) {
        Map<String, List<List<String>>> rests = new LinkedHashMap<>();
        keys.forEach(key ->
                rests.computeIfAbsent(key.get(0), first -> new ArrayList<>()).add(key.subList(1, key.size())));
        return rests.entrySet().stream()
                .map(rest -> EntryTerms.quoted(rest.getKey())
                        + (rest.getValue().contains(List.of()) ? "" : " & (" + anyOf(rest.getValue()) + ")"))
                .collect(Collectors.joining(" | "));
    }

    private static List<String> each(List<Probe> probes, Function<Probe, String> text) {
        return probes.stream().map(text).toList();
    }

    private static String joined(List<String> terms, String operator) {
        return terms.stream().map(EntryTerms::quoted).collect(Collectors.joining(operator));
    }
}
