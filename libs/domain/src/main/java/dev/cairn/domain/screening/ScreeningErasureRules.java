package dev.cairn.domain.screening;

import static dev.cairn.domain.spi.ErasureRowSelection.BY_USER;
import static dev.cairn.domain.spi.ErasureRowSelection.IN_SCOPE;
import static dev.cairn.domain.spi.TableErasureRule.table;

import dev.cairn.domain.spi.ErasureRules;
import dev.cairn.domain.spi.TableErasureRule;
import jakarta.inject.Singleton;
import java.util.List;

@Singleton
class ScreeningErasureRules implements ErasureRules {
    @Override
    public List<TableErasureRule> tables() {
        return List.of(table("admission_rules", IN_SCOPE.and("t.author_id = :user or t.space_id = any(:administered)"))
                .own(BY_USER)
                .masked("rules")
                .names("scope"));
    }
}
