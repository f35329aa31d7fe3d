package dev.cairn.store.index;

import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;

/** Stores the embedding models that have vectors in the index. One of them is active: searches use that model. */
@Singleton
public class EmbeddingModelRepository {

    private final Database database;

    EmbeddingModelRepository(Database database) {
        this.database = database;
    }

    public Optional<EmbeddingModel> active() {
        return database.find(EmbeddingModel.class, "select * from embedding_models where active");
    }

    public List<EmbeddingModel> all() {
        return database.list(EmbeddingModel.class, "select * from embedding_models order by id");
    }

    /**
     * Returns the model's row, and inserts it if the model is new. The first model to be registered becomes the active
     * one.
     */
    public EmbeddingModel register(String name, int dimension) {
        Optional<EmbeddingModel> known = find(name, dimension);
        // The loop repeats only if another model became active at the same moment, which makes the insert do nothing.
        while (known.isEmpty()) {
            database.update("""
                        insert into embedding_models (name, dimension, active)
                        values (?, ?, not exists (select from embedding_models where active))
                        on conflict do nothing
                        """, name, dimension);
            known = find(name, dimension);
        }
        return known.get();
    }

    /** Makes this the active model. Both statements are sent together, so they commit together. */
    public void activate(EmbeddingModel model) {
        database.update("""
                update embedding_models set active = false where active;
                update embedding_models set active = true where id = ?
                """, model.id());
    }

    /**
     * Deletes up to {@code limit} vectors of a model that is not active, or the model itself once it has none. Returns
     * whether anything was deleted.
     */
    public boolean retire(EmbeddingModel model, int limit) {
        int deleted = database.update("""
                    delete from index_vectors where ctid = any (array(
                        select v.ctid from index_vectors v join embedding_models m on m.id = v.model_id
                        where m.id = ? and not m.active limit ? for update of v skip locked))
                    """, model.id(), limit);
        return deleted > 0
                || database.update("delete from embedding_models where id = ? and not active", model.id()) > 0;
    }

    private Optional<EmbeddingModel> find(String name, int dimension) {
        return database.find(
                EmbeddingModel.class,
                "select * from embedding_models where name = ? and dimension = ?",
                name,
                dimension);
    }
}
