package dev.cairn.domain.evolve;

import static dev.cairn.domain.spi.ErasureRowSelection.ON_SCOPE;
import static dev.cairn.domain.spi.TableErasureRule.table;

import dev.cairn.domain.spi.ErasureRules;
import dev.cairn.domain.spi.TableErasureRule;
import jakarta.inject.Singleton;
import java.util.List;

@Singleton
class EvolveErasureRules implements ErasureRules {
    @Override
    public List<TableErasureRule> tables() {
        return List.of(
                // Only the draft column, a proposal's new text, can hold users' words. The other columns hold ids and
                // fixed messages.
                table("proposals", ON_SCOPE)
                        .deletesRow("draft")
                        .labels("kind", "status", "plan", "source_ids", "checks", "snapshot"));
    }
}
