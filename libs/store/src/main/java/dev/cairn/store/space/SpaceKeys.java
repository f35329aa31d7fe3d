package dev.cairn.store.space;

import dev.cairn.core.text.KeyedHash;
import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Each space's hash key, which never changes. */
@Singleton
public class SpaceKeys {
    private final Database database;
    private final Map<Long, byte[]> keys = new ConcurrentHashMap<>();

    SpaceKeys(Database database) {
        this.database = database;
    }

    public KeyedHash hash(long spaceId) {
        return new KeyedHash(keys.computeIfAbsent(
                spaceId,
                id -> database.query(sql -> sql.select("select hash_key from spaces where id = ?", id)
                        .mapTo(byte[].class)
                        .one())));
    }
}
