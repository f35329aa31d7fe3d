package dev.cairn.domain.erasure;

import static dev.cairn.domain.spi.ErasureRowSelection.IN_SPACE;
import static dev.cairn.domain.spi.TableErasureRule.table;

import dev.cairn.domain.spi.ErasureRules;
import dev.cairn.domain.spi.TableErasureRule;
import jakarta.inject.Singleton;
import java.util.List;

@Singleton
class ForgetRequestErasureRules implements ErasureRules {
    @Override
    public List<TableErasureRule> tables() {
        return List.of(
                // erasure_orders holds each erasure's request. A job that succeeds clears its own, but a failed job or
                // a preview may leave one, so the requests of finished jobs are searched too.
                table("erasure_orders", IN_SPACE.and("t.job_id in (select id from jobs where finished_at is not null)"))
                        .deletesRow("body")
                        .sealed(),
                table("forget_requests", IN_SPACE)
                        .masked("description")
                        .names("scopes")
                        .sealed(),
                table("erasure_marks", IN_SPACE)
                        .names("scopes")
                        .hashes("phrases")
                        .labels("session_ids"),
                table("hidden_spans").labels("kind"),
                table("hidden_memories").labels("status_before"));
    }
}
