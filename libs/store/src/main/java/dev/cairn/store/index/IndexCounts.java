package dev.cairn.store.index;

import dev.cairn.core.identity.Visibility;
import dev.cairn.store.Database;
import dev.cairn.store.VisibilitySql;
import jakarta.inject.Singleton;

/** Reads the size of the index from its running totals. */
@Singleton
public class IndexCounts {
    private final Database database;

    IndexCounts(Database database) {
        this.database = database;
    }

    /** Counts the entries that should have a vector. */
    public long entries(Visibility visibility) {
        return database.query(sql -> sql.createQuery("""
                        select coalesce(sum(passages - words_only + memories), 0)
                        from shelf_statistics join shelves h on h.id = shelf_id where %s
                        """.formatted(VisibilitySql.scopeRefs("h")))
                .bind("visibility", visibility)
                .mapTo(Long.class)
                .one());
    }

    public long vectors(Visibility visibility, EmbeddingModel model) {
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
