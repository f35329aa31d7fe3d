package dev.cairn.domain.workingmemory;

import static dev.cairn.domain.spi.RowSelection.BY_USER;
import static dev.cairn.domain.spi.RowSelection.ON_SCOPE;
import static dev.cairn.domain.spi.TableRule.table;

import dev.cairn.domain.spi.ErasureRules;
import dev.cairn.domain.spi.TableRule;
import jakarta.inject.Singleton;
import java.util.List;

/** Tells erasure what each column of the working memory and confirmation tables holds. */
@Singleton
class WorkingMemoryErasureRules implements ErasureRules {
    @Override
    public List<TableRule> tables() {
        return List.of(
                table("working_memories", ON_SCOPE.and("t.user_id = :user"))
                        .own("true")
                        .masked("state", "finished")
                        .names("session")
                        .alsoSetting("version = version + 1"),
                table("confirmations", ON_SCOPE)
                        .own(BY_USER)
                        .masked("task", "message", "restatement", "reply")
                        .hashes("name")
                        .labels("decision"));
    }
}
