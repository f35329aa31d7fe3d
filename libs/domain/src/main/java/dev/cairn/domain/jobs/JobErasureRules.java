package dev.cairn.domain.jobs;

import static dev.cairn.domain.spi.ErasureRowSelection.IN_SPACE;
import static dev.cairn.domain.spi.TableErasureRule.table;

import dev.cairn.domain.spi.ErasureRowSelection;
import dev.cairn.domain.spi.ErasureRules;
import dev.cairn.domain.spi.TableErasureRule;
import jakarta.inject.Singleton;
import java.util.List;

/** Tells erasure what each column of the job and idempotency tables holds. */
@Singleton
class JobErasureRules implements ErasureRules {
    /** Selects the stored replies of all members of the spaces, because a reply does not record which space it quotes. */
    private static final ErasureRowSelection OF_MEMBERS = new ErasureRowSelection(
            "t.user_id in (select user_id from memberships where space_id = any(:spaces))", false);

    @Override
    public List<TableErasureRule> tables() {
        return List.of(
                table("jobs", IN_SPACE.and("t.finished_at is not null"))
                        .own("t.user_id = :user")
                        .masked("input", "result", "error")
                        .labels("kind", "lane", "stage", "status", "order_key", "arrived_by"),
                table("idempotency_keys", OF_MEMBERS).masked("reply").hashes("route", "key_hash", "request_hash"));
    }
}
