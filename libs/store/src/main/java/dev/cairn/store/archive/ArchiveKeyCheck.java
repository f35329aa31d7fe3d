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

/** Stops a service from starting if the archive is encrypted and the service has no key or the wrong one. */
@Singleton
class ArchiveKeyCheck {
    void verify(
            @Observes @Priority(Interceptor.Priority.LIBRARY_BEFORE) StartupEvent event,
            Database database,
            ArchiveCipher cipher) {
        Optional<byte[]> given = cipher.check();
        given.ifPresent(check -> database.update(
                "insert into archive_seal (key_check) values (?) on conflict do nothing", (Object) check));
        Optional<byte[]> stored = database.find(byte[].class, "select key_check from archive_seal");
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
