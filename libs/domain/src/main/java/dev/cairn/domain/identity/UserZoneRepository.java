package dev.cairn.domain.identity;

import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** Each user's last known time zone. */
@Singleton
public class UserZoneRepository {
    private final Database database;

    UserZoneRepository(Database database) {
        this.database = database;
    }

    /** UTC until one of the user's clients has named a zone. */
    public ZoneId of(long userId) {
        return database.query(sql -> sql.select("select timezone from users where id = ?", userId)
                .mapTo(String.class)
                .findOne()
                .map(ZoneId::of)
                .orElse(ZoneOffset.UTC));
    }

    public void set(long userId, ZoneId zone) {
        database.execute(
                sql -> sql.createUpdate("update users set timezone = :zone where id = :id and timezone <> :zone")
                        .bind("zone", zone.getId())
                        .bind("id", userId)
                        .execute());
    }
}
