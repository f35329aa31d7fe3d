package dev.cairn.domain.erasure;

import static dev.cairn.domain.erasure.RowSelection.IN_SCOPE;
import static dev.cairn.domain.erasure.RowSelection.IN_SPACE;
import static dev.cairn.domain.erasure.RowSelection.ON_SCOPE;
import static dev.cairn.domain.erasure.RowSelection.under;
import static dev.cairn.domain.erasure.TableRule.table;

import java.util.List;

/**
 * Every column that could hold words, with what an erasure does about it. Erasing and verifying both read this list,
 * and no erasure is verified while the database has such a column that is missing here.
 */
final class ErasureCatalogue {
    /** A stored reply does not say which space it quotes, so those of everyone in the spaces are looked at. */
    private static final RowSelection OF_MEMBERS =
            new RowSelection("t.user_id in (select user_id from memberships where space_id = any(:spaces))", false);

    /** What the user has published to everyone is in their own wording, and so may hold what its source does not. */
    private static final String PUBLICATIONS = """
            (select c.copy_id from copies c join memories m on m.id = c.copy_id join shelves h on h.id = m.shelf_id
             where :published and c.space_id = 0 and c.author_id = :user
               and (cardinality(:scopes) = 0 or h.scope = any(:scopes)))
            """;

    private static final String AUTHOR = "t.author_id = :user";

    static final List<TableRule> TABLES = List.of(
            // The archive
            table("sessions", ON_SCOPE).own(AUTHOR).names("external_id", "source", "first_scope"),
            table("turns", under("sessions", "session_id"))
                    .archived("content", "speaker")
                    .names("external_id")
                    .hashes("hash", "chain_hash")
                    .labels("role"),
            table("archive_seal").hashes("key_check"),
            table("attributions", under("sessions", "session_id")).names("named"),

            // Memories
            table("memories", ON_SCOPE.or("t.id in " + PUBLICATIONS))
                    .own("true")
                    .takesMemory("id", List.of("key"))
                    .labels("status"),
            table("memory_versions", under("memories", "memory_id").or("t.memory_id in " + PUBLICATIONS))
                    .own("true")
                    .takesMemory("memory_id", List.of("content", "detail", "tags", "cues"))
                    .hashes("content_hash")
                    .labels("kind", "tier", "origin", "completeness"),
            table("drafts", ON_SCOPE).takesRow("body"),
            table("memory_outcomes").hashes("event_hash").labels("outcome"),
            table("agent_hosts").labels("host", "problem"),
            table("agent_conversations").hashes("mark").labels("offered", "task_id"),
            table("surfaced_memories").hashes("mark"),

            // The index
            table("index_entries").derived("terms", "speaker").labels("role"),
            table("index_vectors").derived("embedding"),
            table("term_statistics").derived("term"),
            table("speaker_statistics").derived("speaker"),
            table("recent_queries", ON_SCOPE).own("true").takesRow("query").sealed(),

            // Review
            table("reviews", ON_SCOPE).masked("reason").labels("code", "status"),
            table("review_guidance", IN_SCOPE.and("t.author_id = :user or t.space_id = any(:administered)"))
                    .own(AUTHOR)
                    .takesRow("phrase", "exceptions")
                    .names("scope")
                    .labels("code", "action"),
            table("admission_rules", IN_SCOPE.and("t.author_id = :user or t.space_id = any(:administered)"))
                    .own(AUTHOR)
                    .masked("rules")
                    .names("scope"),

            // Evolve. A plan, its checks and its snapshot hold ids and Cairn's own words.
            table("proposals", ON_SCOPE)
                    .takesRow("draft")
                    .labels("kind", "status", "plan", "source_ids", "checks", "snapshot"),
            // Work in progress
            table("working_memories", ON_SCOPE.and("t.user_id = :user"))
                    .own("true")
                    .masked("state", "finished")
                    .names("session")
                    .alsoSetting("version = version + 1"),
            table("confirmations", ON_SCOPE)
                    .own(AUTHOR)
                    .masked("task", "message", "restatement", "reply")
                    .hashes("name")
                    .labels("decision"),
            table("projects", ON_SCOPE).masked("name"),
            table("project_aliases", ON_SCOPE).takesRow("alias"),
            table("workspaces", ON_SCOPE)
                    .masked("remote", "root_commit")
                    .hashes("fingerprint")
                    .labels("focus_task_id"),
            table("tasks").labels("id", "parent_id", "status"),
            table("task_checkpoints", under("tasks", "task_id"))
                    .own(AUTHOR)
                    .work("created_at")
                    .masked("progress", "repo")
                    .hashes("objective_hash")
                    .labels("task_id", "action", "status", "source_ids"),
            table("webhooks", IN_SCOPE.and("t.owner_id = :user"))
                    .names("url", "scope")
                    .account("secret"),
            table("webhook_receipts").labels("task_id"),
            table("experiences", ON_SCOPE)
                    .own(AUTHOR)
                    .work("created_at")
                    .takesRow("method")
                    .derived("terms")
                    .hashes("method_hash"),
            table("experience_reports", under("experiences", "experience_id"))
                    .own(AUTHOR)
                    .work("created_at")
                    .takesRow("statement", "trial", "event_id")
                    .hashes("quote_hash"),

            // Programs' own items
            table("items", ON_SCOPE)
                    .work("updated_at")
                    .takesRow("namespace", "key", "value", "texts")
                    .derived("vectors")
                    .account("embedded_by"),

            // Requests
            table("jobs", IN_SPACE.and("t.finished_at is not null"))
                    .own("t.user_id = :user")
                    .masked("input", "result", "error")
                    .labels("kind", "lane", "stage", "status", "order_key", "arrived_by"),
            table("browser_sessions").hashes("hash", "token_hash"),
            table("sign_in_links").hashes("hash", "token_hash"),
            table("idempotency_keys", OF_MEMBERS).masked("reply").hashes("route", "key_hash", "request_hash"),
            // An erasure that runs clears its own; this is for one that failed.
            table("erasure_orders", IN_SPACE.and("t.job_id in (select id from jobs where finished_at is not null)"))
                    .takesRow("body")
                    .sealed(),
            table("forget_requests", IN_SPACE)
                    .masked("description")
                    .names("scopes")
                    .sealed(),
            table("erasure_marks", IN_SPACE).names("scopes").hashes("phrases").labels("session_ids"),
            table("hidden_spans").labels("kind"),
            table("hidden_memories").labels("status_before"),

            // Imports. One that loses a chunk fails, and says why.
            table("import_chunks", IN_SPACE).takesRow("body").sealed(),
            table("imports").labels("unindexed"),
            table("import_skips").labels("type", "code", "reason"),
            table("imported_items").hashes("mark").labels("row_id"),
            table("notes_files").hashes("path", "name"),
            table("notes_entries").hashes("words"),

            // Accounts and the installation
            table("shelves", IN_SCOPE).names("scope"),
            table("users").account("name", "timezone"),
            table("project_scopes").account("scope").hashes("origin"),
            table("spaces").account("name").hashes("hash_key").labels("kind", "review_gate", "evolve_policy"),
            table("memberships").labels("role"),
            table("membership_offers").labels("role"),
            table("tokens").account("name", "scopes").hashes("hash").labels("kind"),
            table("invitations").account("name").hashes("hash").labels("role"),
            table("identities").hashes("hash"),
            table("audit_entries").labels("action", "subject"),
            table("embedding_models").account("name"),
            table("llm_pauses").hashes("endpoint").labels("reason"),
            table("flyway_schema_history").account("version", "description", "type", "script", "installed_by"));

    private ErasureCatalogue() {}
}
