package dev.cairn.domain.evolve;

import dev.cairn.core.evolve.PromotionPolicy;
import dev.cairn.store.Database;
import jakarta.inject.Singleton;

/** Stores each space's promotion policy, which says whether Cairn or a person applies proposals. */
@Singleton
public class PromotionPolicyRepository {
    private final Database database;

    PromotionPolicyRepository(Database database) {
        this.database = database;
    }

    public PromotionPolicy of(long spaceId) {
        return database.one(PromotionPolicy.class, "select evolve_policy from spaces where id = ?", spaceId);
    }

    public void set(long spaceId, PromotionPolicy policy) {
        database.update("update spaces set evolve_policy = ? where id = ?", policy, spaceId);
    }
}
