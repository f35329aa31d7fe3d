package dev.cairn.store.archive;

import dev.cairn.core.error.CairnException;
import dev.cairn.store.Database;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import jakarta.interceptor.Interceptor;
import java.security.MessageDigest;
import java.util.Optional;

/** Stops a service that would read or write the archive without the key that it is sealed with. */
@Singleton
class ArchiveKeyCheck {
    void verify(
            @Observes @Priority(Interceptor.Priority.LIBRARY_BEFORE) StartupEvent event,
            Database database,
            ArchiveCipher seal) {
        Optional<byte[]> given = seal.check();
        Optional<byte[]> stored = database.query(sql -> {
            given.ifPresent(check -> sql.execute(
                    "insert into archive_seal (key_check) values (?) on conflict do nothing", (Object) check));
            return sql.select("select key_check from archive_seal")
                    .mapTo(byte[].class)
                    .findOne();
        });
        if (stored.isPresent() && given.isEmpty()) {
            throw CairnException.invalid(
                    "archive_key_missing", "The archive is sealed, and CAIRN_ARCHIVE_KEY is not set.");
        }
        if (stored.isPresent() && !MessageDigest.isEqual(stored.get(), given.get())) {
            throw CairnException.invalid(
                    "archive_key_wrong", "The archive is sealed with another key than the one in CAIRN_ARCHIVE_KEY.");
        }
    }
}
