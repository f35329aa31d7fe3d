package dev.cairn.store.evolve;

import dev.cairn.core.evolve.Policy;
import dev.cairn.store.Database;
import dev.cairn.store.SqlTypes;
import jakarta.inject.Singleton;

/** Each space's choice of who promotes. */
@Singleton
public class Policies {
    private final Database database;

    Policies(Database database) {
        this.database = database;
    }

    public Policy of(long spaceId) {
        return database.query(sql -> sql.select("select evolve_policy from spaces where id = ?", spaceId)
                .map((row, context) -> SqlTypes.labelled(row, "evolve_policy", Policy.class))
                .one());
    }

    public void set(long spaceId, Policy policy) {
        database.execute(sql -> sql.execute("update spaces set evolve_policy = ? where id = ?", policy, spaceId));
    }
}
