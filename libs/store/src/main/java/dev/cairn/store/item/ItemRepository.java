package dev.cairn.store.item;

import dev.cairn.core.identity.Visibility;
import dev.cairn.core.item.Item;
import dev.cairn.core.item.ItemValue;
import dev.cairn.core.redact.Redacted;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.store.Database;
import dev.cairn.store.SqlTypes;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;

/**
 * Stores items: JSON values that programs keep under a key and a namespace, which is a path of labels. An expired item
 * is never returned, even before it has been deleted.
 */
@Singleton
public class ItemRepository {
    private static final String LIVE =
            " from items where space_id = any(:visibility) and (expires_at is null or expires_at > clock_timestamp()) ";
    private static final String SELECT =
            "select id, namespace, key, value, created_at, updated_at, null as score" + LIVE;

    private final Database database;

    /** An item that has been validated and redacted, and is ready to store. */
    public record Entry(
            List<String> namespace,
            String key,
            ItemValue value,
            List<Redacted> texts,
            @Nullable Double ttlSeconds) {}

    ItemRepository(Database database) {
        this.database = database;
    }

    public void put(ScopeRef scopeRef, Entry entry) {
        database.execute(sql -> sql.createUpdate("""
                        insert into items as i (space_id, shelf_id, namespace, key, value, texts, ttl_seconds, expires_at)
                        values (:space, :shelf, :namespace, :key, :value, :texts, :ttl, clock_timestamp() + make_interval(secs => :ttl))
                        on conflict (space_id, namespace, key) do update
                        set shelf_id = excluded.shelf_id, value = excluded.value, texts = excluded.texts,
                            vectors = case when i.texts = excluded.texts then i.vectors end,
                            embedded_by = case when i.texts = excluded.texts then i.embedded_by end,
                            ttl_seconds = excluded.ttl_seconds, expires_at = excluded.expires_at, updated_at = clock_timestamp(),
                            created_at = case when i.expires_at <= clock_timestamp() then excluded.created_at else i.created_at end
                        """)
                .bind("space", scopeRef.spaceId())
                .bind("shelf", scopeRef)
                .bindArray("namespace", String.class, entry.namespace())
                .bind("key", entry.key())
                .bind("value", entry.value().json())
                .bindArray(
                        "texts",
                        String.class,
                        entry.texts().stream().map(Redacted::text).toList())
                .bind("ttl", entry.ttlSeconds())
                .execute());
    }

    public void delete(long spaceId, List<String> namespace, String key) {
        database.update(
                "delete from items where space_id = ? and namespace = cast(? as text[]) and key = ?",
                spaceId,
                namespace.toArray(String[]::new),
                key);
    }

    public Optional<Item> find(Visibility visibility, List<String> namespace, String key) {
        return database.query(
                sql -> sql.createQuery(SELECT + "and namespace = cast(:namespace as text[]) and key = :key")
                        .bind("visibility", visibility)
                        .bindArray("namespace", String.class, namespace)
                        .bind("key", key)
                        .mapTo(Item.class)
                        .findOne());
    }

    /** Reads the items in the order of the given ids. */
    public List<Item> withIds(Visibility visibility, List<Long> ids) {
        return database.query(sql -> sql.createQuery(
                        SELECT + "and id = any(:ids) order by array_position(cast(:ids as bigint[]), id)")
                .bind("visibility", visibility)
                .bindArray("ids", Long.class, ids)
                .mapTo(Item.class)
                .list());
    }

    /**
     * Lists the ids of the items whose namespace begins with the prefix. The oldest come first, so that a new item does
     * not shift the pages.
     */
    public List<Long> idsBelow(Visibility visibility, List<String> prefix) {
        return database.query(sql -> below(sql, "id", visibility, prefix, "order by id")
                .mapTo(Long.class)
                .list());
    }

    /** Lists the namespaces that hold items, sorted by their labels' code points. */
    public List<List<String>> namespaces(Visibility visibility) {
        return database.query(sql -> below(sql, "distinct namespace", visibility, List.of(), "order by namespace")
                .map((row, context) -> SqlTypes.strings(row, "namespace"))
                .list());
    }

    /**
     * Restarts these items' time to live. A row that is being written is skipped, since the write restarts it anyway.
     */
    public void refresh(Collection<Long> ids) {
        if (!ids.isEmpty()) {
            database.execute(sql ->
                    sql.createUpdate("""
                            update items set expires_at = clock_timestamp() + make_interval(secs => ttl_seconds)
                            where id in (select id from items where id = any(:ids) and ttl_seconds is not null for update skip locked)
                            """).bindArray("ids", Long.class, ids).execute());
        }
    }

    public int sweep() {
        return database.update(
                "delete from items where id in (select id from items where expires_at < now() for update skip locked)");
    }

    /**
     * Builds a query for the unexpired items whose namespace begins with the prefix. It reads one range of the index,
     * which ends at the prefix with U+0001 appended to its last label. No other label sorts in between, because labels
     * never contain NUL.
     */
    static Query below(Handle sql, String columns, Visibility visibility, List<String> prefix, String rest) {
        if (prefix.isEmpty()) {
            return sql.createQuery("select " + columns + LIVE + rest).bind("visibility", visibility);
        }
        String[] beyond = prefix.toArray(String[]::new);
        beyond[beyond.length - 1] += "\u0001";
        return sql.createQuery("select " + columns + LIVE
                        + "and namespace >= cast(:prefix as text[]) and namespace < cast(:beyond as text[]) " + rest)
                .bind("visibility", visibility)
                .bindArray("prefix", String.class, prefix)
                .bindArray("beyond", String.class, List.of(beyond));
    }
}
