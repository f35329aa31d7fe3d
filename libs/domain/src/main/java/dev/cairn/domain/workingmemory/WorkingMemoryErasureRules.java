package dev.cairn.domain.workingmemory;

import static dev.cairn.domain.spi.ErasureRowSelection.BY_USER;
import static dev.cairn.domain.spi.ErasureRowSelection.ON_SCOPE;
import static dev.cairn.domain.spi.TableErasureRule.table;

import dev.cairn.domain.spi.ErasureRules;
import dev.cairn.domain.spi.TableErasureRule;
import jakarta.inject.Singleton;
import java.util.List;

/** Tells erasure what each column of the working memory and confirmation tables holds. */
@Singleton
class WorkingMemoryErasureRules implements ErasureRules {
    @Override
    public List<TableErasureRule> tables() {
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
