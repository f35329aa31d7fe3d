package dev.cairn.store.item;

import dev.cairn.core.identity.Visibility;
import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the searchable texts of items (JSON values that programs store), and stores and searches their vectors. */
@Singleton
public class ItemIndex {
    private static final String UNEMBEDDED = "(embedded_by is null or embedded_by < :model or embedded_by > :model)";

    private final Database database;

    public record ItemTexts(long id, List<String> texts) {}

    /** An item's similarity to a query. The score is null if the item has no text, or no vector yet. */
    public record ScoredItem(long id, @Nullable Double score) {}

    ItemIndex(Database database) {
        this.database = database;
    }

    /** Returns items of any space that lack vectors of this model, for the worker. */
    public List<ItemTexts> unembedded(String model, int limit) {
        return database.query(
                sql -> sql.createQuery("select id, texts from items where " + UNEMBEDDED + " limit :limit")
                        .bind("model", model)
                        .bind("limit", limit)
                        .mapTo(ItemTexts.class)
                        .list());
    }

    /**
     * Returns the caller's items under this namespace prefix that lack vectors of this model. The newest come first,
     * since the background worker embeds the oldest first.
     */
    public List<ItemTexts> unembedded(Visibility visibility, List<String> prefix, String model, int limit) {
        return database.query(sql -> ItemRepository.below(
                        sql, "id, texts", visibility, prefix, "and " + UNEMBEDDED + " order by id desc limit :limit")
                .bind("model", model)
                .bind("limit", limit)
                .mapTo(ItemTexts.class)
                .list());
    }

    /** Stores an item's vectors, unless its texts have changed since they were read. */
    public void store(ItemTexts item, String model, List<float[]> vectors) {
        database.execute(sql -> sql.createUpdate(
                        "update items set vectors = cast(:vectors as vector[]), embedded_by = :model where id = :id and texts = cast(:texts as text[])")
                .bindArray(
                        "vectors",
                        String.class,
                        vectors.stream().map(Arrays::toString).toList())
                .bind("model", model)
                .bind("id", item.id())
                .bindArray("texts", String.class, item.texts())
                .execute());
    }

    /**
     * Scores every item whose namespace begins with the prefix, best first. An item's score is the highest cosine
     * similarity between the query and any of its texts.
     */
    public List<ScoredItem> nearest(Visibility visibility, List<String> prefix, String model, float[] query) {
        String columns = """
                id, case when embedded_by = :model then
                    (select max(-(v <#> (select cast(:query as vector)))) from unnest(vectors) v) end as score
                """;
        return database.query(
                sql -> ItemRepository.below(sql, columns, visibility, prefix, "order by score desc nulls last, id")
                        .bind("model", model)
                        .bind("query", Arrays.toString(query))
                        .mapTo(ScoredItem.class)
                        .list());
    }

    /** Reads a page of the texts of the items whose namespace begins with the prefix, in order of id. */
    public List<ItemTexts> texts(Visibility visibility, List<String> prefix, long afterId, int limit) {
        return database.query(sql -> ItemRepository.below(
                        sql, "id, texts", visibility, prefix, "and id > :after order by id limit :limit")
                .bind("after", afterId)
                .bind("limit", limit)
                .mapTo(ItemTexts.class)
                .list());
    }
}
