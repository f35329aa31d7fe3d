package dev.cairn.store.space;

import dev.cairn.core.text.KeyedHash;
import dev.cairn.store.Database;
import dev.cairn.store.archive.ArchiveCipher;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Stores each space's secret key for keyed hashes ({@link KeyedHash}) of its text. The key never changes. */
@Singleton
public class SpaceHashKeyRepository {
    /** The length of an unencrypted key. An encrypted one is longer. */
    private static final int PLAIN_BYTES = 32;

    private final Database database;
    private final ArchiveCipher cipher;
    private final Map<Long, byte[]> keys = new ConcurrentHashMap<>();

    SpaceHashKeyRepository(Database database, ArchiveCipher cipher) {
        this.database = database;
        this.cipher = cipher;
    }

    public KeyedHash hash(long spaceId) {
        return new KeyedHash(key(spaceId));
    }

    /**
     * Encrypts the space's stored key, and returns whether it did. It does nothing if encryption is off or the key is
     * already encrypted. It also skips a space whose row is locked, leaving it for a later call.
     */
    public boolean seal(long spaceId) {
        return cipher.isOn() && database.update("""
                        update spaces set hash_key = ? where id = (
                            select id from spaces where id = ? and length(hash_key) = ? for no key update skip locked)
                        """, cipher.hideKey(spaceId, key(spaceId)), spaceId, PLAIN_BYTES) > 0;
    }

    public List<Long> unsealed() {
        return database.list(Long.class, "select id from spaces where length(hash_key) = ?", PLAIN_BYTES);
    }

    private byte[] key(long spaceId) {
        return keys.computeIfAbsent(spaceId, id -> {
            byte[] stored = database.one(byte[].class, "select hash_key from spaces where id = ?", id);
            return stored.length == PLAIN_BYTES ? stored : cipher.revealKey(id, stored);
        });
    }
}
