package dev.cairn.domain.transfer;

import dev.cairn.formats.export.AdmissionRulesItem;
import dev.cairn.formats.export.CheckpointItem;
import dev.cairn.formats.export.ConfirmationItem;
import dev.cairn.formats.export.ExperienceItem;
import dev.cairn.formats.export.ExportItem;
import dev.cairn.formats.export.GuidanceItem;
import dev.cairn.formats.export.MemoryItem;
import dev.cairn.formats.export.ProjectItem;
import dev.cairn.formats.export.ReviewItem;
import dev.cairn.formats.export.SessionItem;
import dev.cairn.formats.export.SettingsItem;
import dev.cairn.formats.export.TurnItem;
import dev.cairn.formats.export.ValueItem;
import dev.cairn.formats.export.WorkingMemoryItem;
import dev.cairn.formats.export.WorkspaceItem;
import java.util.List;
import java.util.Map;

/** What an export does about each table. A new table goes into one of the two maps. */
final class ExportCatalogue {
    /** With the item that carries it. */
    static final Map<String, Class<? extends ExportItem>> EXPORTED = Map.ofEntries(
            Map.entry("spaces", SettingsItem.class),
            Map.entry("projects", ProjectItem.class),
            Map.entry("project_aliases", ProjectItem.class),
            Map.entry("sessions", SessionItem.class),
            Map.entry("attributions", SessionItem.class),
            Map.entry("distillation_marks", SessionItem.class),
            Map.entry("turns", TurnItem.class),
            Map.entry("excluded_turns", TurnItem.class),
            Map.entry("released_turns", TurnItem.class),
            Map.entry("dismissed_statements", TurnItem.class),
            Map.entry("memories", MemoryItem.class),
            Map.entry("memory_versions", MemoryItem.class),
            Map.entry("evidence", MemoryItem.class),
            Map.entry("memory_uses", MemoryItem.class),
            Map.entry("memory_outcomes", MemoryItem.class),
            Map.entry("reviews", ReviewItem.class),
            Map.entry("tasks", CheckpointItem.class),
            Map.entry("task_checkpoints", CheckpointItem.class),
            Map.entry("workspaces", WorkspaceItem.class),
            Map.entry("experiences", ExperienceItem.class),
            Map.entry("experience_reports", ExperienceItem.class),
            Map.entry("working_memories", WorkingMemoryItem.class),
            Map.entry("confirmations", ConfirmationItem.class),
            Map.entry("items", ValueItem.class),
            Map.entry("admission_rules", AdmissionRulesItem.class),
            Map.entry("review_guidance", GuidanceItem.class));

    /** By the reason. */
    static final Map<String, List<String>> LEFT_OUT = Map.of(
            "accounts, credentials and rights",
            List.of(
                    "users",
                    "project_scopes",
                    "memberships",
                    "membership_offers",
                    "tokens",
                    "own_models",
                    "invitations",
                    "identities",
                    "browser_sessions",
                    "sign_in_links",
                    "webhooks",
                    "webhook_receipts"),
            "made again from what is imported",
            List.of(
                    "shelves",
                    "index_entries",
                    "index_vectors",
                    "shelf_statistics",
                    "term_statistics",
                    "speaker_statistics",
                    "vector_statistics",
                    "evolve_marks",
                    "summarised_sessions"),
            "work under way",
            List.of(
                    "jobs",
                    "drafts",
                    "own_model_questions",
                    "idempotency_keys",
                    "imports",
                    "import_chunks",
                    "import_skips",
                    "erasure_orders",
                    "erasure_marks",
                    "forget_requests",
                    "hidden_spans",
                    "hidden_memories"),
            "the record of what was done on this server",
            List.of(
                    "audit_entries",
                    "llm_usage",
                    "recent_queries",
                    "surfaced_memories",
                    "injections",
                    "imported_items",
                    "notes_files",
                    "notes_entries",
                    "memory_verdicts",
                    "purged_evidence",
                    "agent_hosts",
                    "agent_conversations",
                    "proposals",
                    "promoted_changes"),
            "links to other spaces",
            List.of("copies", "erased_copies", "shares"),
            "the server's own state",
            List.of("embedding_models", "llm_pauses", "archive_seal"));

    private ExportCatalogue() {}
}
