package dev.cairn.domain.tasks;

import static dev.cairn.domain.spi.ErasureRowSelection.BY_USER;
import static dev.cairn.domain.spi.ErasureRowSelection.IN_SCOPE;
import static dev.cairn.domain.spi.ErasureRowSelection.ON_SCOPE;
import static dev.cairn.domain.spi.ErasureRowSelection.under;
import static dev.cairn.domain.spi.TableErasureRule.table;

import dev.cairn.domain.spi.ErasureRules;
import dev.cairn.domain.spi.TableErasureRule;
import jakarta.inject.Singleton;
import java.util.List;

/** Tells erasure what each column of the project, task and webhook tables holds. */
@Singleton
class TaskErasureRules implements ErasureRules {
    @Override
    public List<TableErasureRule> tables() {
        return List.of(
                table("attributions", under("sessions", "session_id")).names("named"),
                table("projects", ON_SCOPE).masked("name"),
                table("project_aliases", ON_SCOPE).deletesRow("alias"),
                table("project_scopes").account("scope").hashes("origin"),
                table("workspaces", ON_SCOPE)
                        .masked("remote", "root_commit")
                        .hashes("fingerprint")
                        .labels("focus_task_id"),
                table("tasks").labels("id", "parent_id", "status"),
                table("task_checkpoints", under("tasks", "task_id"))
                        .own(BY_USER)
                        .work("created_at")
                        .masked("progress", "repo")
                        .hashes("objective_hash")
                        .labels("task_id", "action", "status", "source_ids"),
                table("webhooks", IN_SCOPE.and("t.owner_id = :user"))
                        .names("url", "scope")
                        .account("secret"),
                table("webhook_receipts").labels("task_id"));
    }
}
