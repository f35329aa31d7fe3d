package dev.cairn.domain.evolve;

import dev.cairn.core.evolve.PromotionPolicy;
import dev.cairn.store.Database;
import dev.cairn.store.SqlTypes;
import jakarta.inject.Singleton;

/** Stores each space's promotion policy, which says whether Cairn or a person applies proposals. */
@Singleton
public class PromotionPolicyRepository {
    private final Database database;

    PromotionPolicyRepository(Database database) {
        this.database = database;
    }

    public PromotionPolicy of(long spaceId) {
        return database.query(sql -> sql.select("select evolve_policy from spaces where id = ?", spaceId)
                .map((row, context) -> SqlTypes.labelled(row, "evolve_policy", PromotionPolicy.class))
                .one());
    }

    public void set(long spaceId, PromotionPolicy policy) {
        database.execute(sql -> sql.execute("update spaces set evolve_policy = ? where id = ?", policy, spaceId));
    }
}
