package dev.cairn.cli.transfer;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.cli.sqlite.SqliteFile;
import dev.cairn.core.archive.Role;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.experience.ExperienceMethod;
import dev.cairn.core.experience.OutcomeStatement;
import dev.cairn.core.json.Json;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.task.RepoState;
import dev.cairn.core.task.TaskAction;
import dev.cairn.core.task.TaskProgress;
import dev.cairn.core.task.TaskStatus;
import dev.cairn.core.text.Labelled;
import dev.cairn.formats.export.CheckpointItem;
import dev.cairn.formats.export.ExperienceItem;
import dev.cairn.formats.export.ExportItemParser;
import dev.cairn.formats.export.ItemRefs;
import dev.cairn.formats.export.ProjectItem;
import dev.cairn.formats.export.SessionItem;
import dev.cairn.formats.export.TurnItem;
import dev.cairn.formats.export.WorkspaceItem;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Reads memory.db, the database of the memory tool EvolvMem, for {@code cairn import}. Databases from older versions
 * lack most tables and some columns, so each part is read only if it is there.
 */
record EvolvMemDatabaseReader(SqliteFile database, ImportWriter out) {
    static final String ORIGIN = "evolvmem";
    static final String FILE_NAME = "memory.db";

    static void read(Path file, ImportWriter out) {
        try (SqliteFile database = new SqliteFile(file, true)) {
            if (!database.has("memories") && !database.has("context_items")) {
                throw CairnException.invalid(
                        "unknown_format",
                        file + " is a SQLite database, but not EvolvMem's: it has no table memories.");
            }
            EvolvMemDatabaseReader reader = new EvolvMemDatabaseReader(database, out);
            reader.projects();
            reader.conversations();
            new EvolvMemMemoryReader(database, out).read();
            reader.tasks();
            reader.experiences();
        }
    }

    static Scope scopeOf(@Nullable String project) {
        return project == null || Scope.slug(project).isEmpty() ? Scope.GLOBAL : Scope.ofProject(project);
    }

    private void projects() {
        if (!database.has("context_project_registry", "context_project_aliases")) {
            return;
        }
        List<SourceRecord> aliases =
                SourceRecord.allRows(database, "select * from context_project_aliases order by alias");
        rows(
                "context_project_registry",
                "project",
                "select * from context_project_registry order by project",
                (name, row) -> out.add(name, project(row, aliases)));
    }

    private static ProjectItem project(SourceRecord row, List<SourceRecord> allAliases) {
        String project = row.text("project");
        List<Scope> aliases = allAliases.stream()
                .filter(alias -> project.equals(alias.optional("project")))
                .map(alias -> scopeOf(alias.optional("alias")))
                .filter(alias -> !alias.isGlobal())
                .toList();
        return new ProjectItem(
                Scope.ofProject(project), project, row.textOr("status", "").equals("archived"), aliases);
    }

    /**
     * Imports the conversations, from the cleaned-up copies of their messages in the database. EvolvMem keeps the full
     * conversations in encrypted files, which are not read.
     */
    private void conversations() {
        if (!database.has("session_archives")) {
            return;
        }
        String dialogue = database.has("conversation_history")
                ? "(select messages from conversation_history where archive_id = a.id)"
                : "null";
        rows(
                "session_archives",
                "id",
                "select a.*, " + dialogue + " as messages from session_archives a order by id",
                this::conversation);
    }

    private void conversation(String name, SourceRecord row) {
        if (row.optional("messages") == null) {
            throw CairnException.invalid(
                    "encrypted_archive",
                    "Only its encrypted copy exists. Load the host's own log with `cairn ingest`.");
        }
        JsonNode messages =
                SourceRecord.ofJson("messages", row.text("messages")).json();
        SessionItem session = SessionItem.of(
                ItemRefs.of(row.text("adapter"), row.text("external_session_id")),
                scopeOf(row.optional("project")),
                ORIGIN + "-" + row.text("adapter"),
                row.text("external_session_id"),
                row.time("created_at"));
        out.add(name, session);
        for (int index = 0; index < messages.size(); index++) {
            int line = index + 1;
            SourceRecord said = new SourceRecord(messages.path(index));
            String turn = name + ", message " + line;
            out.attempt(turn, () -> {
                Role role = Labelled.parse(Role.class, "role", said.text("role"));
                out.add(turn, TurnItem.of(session.ref(), line, role, null, session.occurredAt(), said.text("content")));
            });
        }
    }

    private void tasks() {
        if (!database.has("continuity_workstreams", "context_layers")) {
            return;
        }
        rows("continuity_workstreams", "id", """
                select w.*, (select content from context_layers where item_id = w.current_context_id and layer = 'l2') as checkpoint
                from continuity_workstreams w order by created_at, rowid
                """, (name, row) -> {
            Scope scope = Scope.ofProject(row.text("project"));
            TaskProgress progress = SourceRecord.ofJson("Its checkpoint", row.text("checkpoint"))
                    .as(TaskProgress.class, "objective", "current_step", "next_action");
            TaskStatus status = row.label(TaskStatus.class, "status", TaskStatus.OPEN);
            RepoState repo = row.optional("repo_root_commit", "repo_branch") == null
                    ? null
                    : new RepoState(
                            null,
                            row.optional("repo_root_commit"),
                            row.optional("repo_branch"),
                            row.optional("repo_head_commit"));
            String task = ItemRefs.of(row.text("id"));
            out.add(
                    name,
                    new CheckpointItem(
                            task,
                            scope,
                            row.optional("parent_id") == null ? null : ItemRefs.of(row.text("parent_id")),
                            TaskAction.UPDATE,
                            status,
                            progress,
                            repo,
                            List.of(),
                            row.time("updated_at")));
            if (repo != null && repo.rootCommit() != null && !status.isFinished()) {
                out.add(name, new WorkspaceItem(scope, new RepoState(null, repo.rootCommit(), null, null), null));
            }
        });
    }

    private void experiences() {
        if (!database.has("context_items")) {
            return;
        }
        Map<String, List<SourceRecord>> evidence = database.has("context_evidence")
                ? SourceRecord.allRows(database, "select * from context_evidence order by id").stream()
                        .collect(Collectors.groupingBy(row -> row.textOr("item_id", "")))
                : Map.of();
        Map<String, String> refs = new HashMap<>();
        rows("context_items", "id", "select * from context_items order by id", (name, row) -> {
            if (row.optional("experience_payload") == null) {
                return;
            }
            if (row.textOr("status", "").matches("deleted|archived|superseded")) {
                throw CairnException.invalid("retired", "This experience is " + row.text("status") + " in EvolvMem.");
            }
            ExperienceMethod method = SourceRecord.ofJson("experience_payload", row.text("experience_payload"))
                    .as(ExperienceMethod.class, "rationale", "result");
            String ref = ItemRefs.of("experience", row.text("identity_key"));
            refs.put(row.text("id"), ref);
            out.add(
                    name,
                    new ExperienceItem(
                            ref,
                            scopeOf(row.optional("project")),
                            method.withParent(null),
                            refs.get(String.valueOf(method.parentExperienceId())),
                            row.time("created_at"),
                            evidence.getOrDefault(row.text("id"), List.of()).stream()
                                    .map(EvolvMemDatabaseReader::report)
                                    .toList()));
        });
    }

    /**
     * Converts a row of {@code context_evidence} to a report on how well a recorded method worked. Cairn counts a
     * success or failure only with a quote that proves it. EvolvMem keeps no such quote, so the report is imported as
     * unproven.
     */
    private static ExperienceItem.Event report(SourceRecord row) {
        ObjectNode statement = Json.MAPPER
                .createObjectNode()
                .put("task_id", row.textOr("task_id", "unknown"))
                .put("outcome", row.text("outcome"))
                .put("level", row.optional("verification_level"))
                .put("note", row.textOr("note", ""));
        statement.set(
                "conditions",
                SourceRecord.ofJson("conditions_json", row.textOr("conditions_json", "{}"))
                        .json());
        return new ExperienceItem.Event(
                null,
                ItemRefs.of(row.textOr("event_key", row.text("id"))),
                (int) row.number("revision", 1),
                ExportItemParser.read(statement, OutcomeStatement.class),
                null,
                row.time("created_at"));
    }

    private void rows(String table, String key, String query, BiConsumer<String, SourceRecord> reading) {
        SourceRecord.eachRow(database, query, row -> {
            String name = table + " " + row.textOr(key, "?");
            out.attempt(name, () -> reading.accept(name, row));
        });
    }
}
