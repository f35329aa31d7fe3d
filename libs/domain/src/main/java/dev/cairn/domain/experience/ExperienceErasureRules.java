package dev.cairn.domain.experience;

import static dev.cairn.domain.spi.ErasureRowSelection.BY_USER;
import static dev.cairn.domain.spi.ErasureRowSelection.ON_SCOPE;
import static dev.cairn.domain.spi.ErasureRowSelection.under;
import static dev.cairn.domain.spi.TableErasureRule.table;

import dev.cairn.domain.spi.ErasureRules;
import dev.cairn.domain.spi.TableErasureRule;
import jakarta.inject.Singleton;
import java.util.List;

/** Tells erasure what each column of the experience and outcome tables holds. */
@Singleton
class ExperienceErasureRules implements ErasureRules {
    @Override
    public List<TableErasureRule> tables() {
        return List.of(
                table("memory_outcomes").hashes("event_hash").labels("outcome"),
                table("experiences", ON_SCOPE)
                        .own(BY_USER)
                        .work("created_at")
                        .deletesRow("method")
                        .derived("terms")
                        .hashes("method_hash"),
                table("experience_reports", under("experiences", "experience_id"))
                        .own(BY_USER)
                        .work("created_at")
                        .deletesRow("statement", "trial", "event_id")
                        .hashes("quote_hash"));
    }
}
