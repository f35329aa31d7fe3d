package dev.cairn.store.index;

import dev.cairn.core.archive.Span;
import dev.cairn.core.identity.Visibility;
import dev.cairn.store.Database;
import dev.cairn.store.VisibilitySql;
import jakarta.inject.Singleton;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes vectors, and finds the entries that still lack one. */
@Singleton
public class VectorRepository {
    /** An entry without a vector: a passage with its span, or else a memory with its content. */
    public record MissingVector(
            long entryId,
            long spaceId,
            @Nullable Span span,
            @Nullable String memoryContent) {}

    private final Database database;
    private final ChangeAwareScan behind = new ChangeAwareScan();

    VectorRepository(Database database) {
        this.database = database;
    }

    /** Adds a vector for each entry. An entry is skipped if it already has a vector or is being deleted. */
    public void add(EmbeddingModel model, List<Long> entryIds, List<float[]> vectors) {
        int dimension = model.dimension();
        float[] joined = new float[vectors.size() * dimension];
        for (int i = 0; i < vectors.size(); i++) {
            System.arraycopy(vectors.get(i), 0, joined, i * dimension, dimension);
        }
        ForcedIndexPlan.list(
                database,
                """
                insert into index_vectors (entry_id, shelf_id, model_id, memory, embedding)
                select e.id, e.shelf_id, :model, e.version_id is not null,
                       (cast(:vectors as real[]))[(n - 1) * :dimension + 1 : n * :dimension]::halfvec
                from unnest(:entries) with ordinality given (id, n)
                join index_entries e on e.id = given.id
                for key share of e skip locked
                on conflict do nothing
                returning entry_id
                """,
                query -> query.bind("model", model.id())
                        .bind("dimension", dimension)
                        .bind("vectors", joined)
                        .bindArray("entries", Long.class, entryIds),
                row -> row.getLong(1));
    }

    /** Lists the scopes in which some entries lack a vector of this model, the scope with the fewest missing first. */
    public List<Long> scopesMissingVectors(EmbeddingModel model) {
        return database.query(handle -> behind.run(
                handle,
                model,
                () -> handle.select("""
                        select s.shelf_id
                        from shelf_statistics s
                        left join vector_statistics v on v.shelf_id = s.shelf_id and v.model_id = ?
                        where s.passages - s.words_only + s.memories > coalesce(v.vectors, 0)
                        order by s.passages - s.words_only + s.memories - coalesce(v.vectors, 0)
                        """, model.id()).mapTo(Long.class).list()));
    }

    /**
     * Lists up to {@code limit} of a scope's entries that lack a vector. Memories come first, then the passages of the
     * user, the assistant and tools, each newest first. Passages are left out while the space is importing a history,
     * so that keyword indexing finishes first.
     */
    public List<MissingVector> missing(EmbeddingModel model, long scopeId, int limit) {
        return database.query(handle -> handle.createQuery("""
                        select e.id, e.space_id, e.turn_id, e.span_start, e.span_end,
                               (select content from memory_versions where id = e.version_id)
                        from index_entries e
                        where e.shelf_id = :shelf and not e.withheld and coalesce(e.traits, 0) & :wordsOnly = 0
                          and (e.version_id is not null or not exists (
                              select from jobs
                              where finished_at is null and stage in ('indexing', 'importing') and status <> 'retrying'
                                and space_id = (select space_id from shelves where id = :shelf)
                                and input @> '{"defer_vectors": true}'))
                          and not exists (select from index_vectors where entry_id = e.id and model_id = :model)
                        order by array_position(array[null, 'user', 'assistant', 'tool'], e.role), e.id desc
                        limit :limit
                        """)
                .bind("shelf", scopeId)
                .bind("model", model.id())
                .bind("wordsOnly", NewPassage.WORDS_ONLY)
                .bind("limit", limit)
                .map((row, context) -> new MissingVector(
                        row.getLong(1),
                        row.getLong(2),
                        row.getObject(3) == null ? null : new Span(row.getLong(3), row.getInt(4), row.getInt(5)),
                        row.getString(6)))
                .list());
    }

    /** Counts the entries that should have a vector. */
    public long countWanted(Visibility visibility) {
        return database.query(sql -> sql.createQuery("""
                        select coalesce(sum(passages - words_only + memories), 0)
                        from shelf_statistics join shelves h on h.id = shelf_id where %s
                        """.formatted(VisibilitySql.scopeRefs("h")))
                .bind("visibility", visibility)
                .mapTo(Long.class)
                .one());
    }

    /** Counts the vectors of this model. Like {@link #countWanted}, it reads running totals, so it is cheap. */
    public long count(Visibility visibility, EmbeddingModel model) {
        return database.query(sql -> sql.createQuery("""
                        select coalesce(sum(vectors), 0)
                        from vector_statistics join shelves h on h.id = shelf_id where %s and model_id = :model
                        """.formatted(VisibilitySql.scopeRefs("h")))
                .bind("visibility", visibility)
                .bind("model", model.id())
                .mapTo(Long.class)
                .one());
    }
}
