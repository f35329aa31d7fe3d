package dev.cairn.domain.transfer;

import static dev.cairn.domain.transfer.ItemFields.name;
import static dev.cairn.domain.transfer.ItemFields.require;

import dev.cairn.core.json.Json;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.work.Confirmation;
import dev.cairn.domain.requests.Fields;
import dev.cairn.domain.tasks.ProjectService;
import dev.cairn.domain.tasks.TaskFields;
import dev.cairn.domain.workingmemory.NoteText;
import dev.cairn.formats.export.CheckpointItem;
import dev.cairn.formats.export.ConfirmationItem;
import dev.cairn.formats.export.ItemRefs;
import dev.cairn.formats.export.ProjectItem;
import dev.cairn.formats.export.WorkingMemoryItem;
import dev.cairn.formats.export.WorkspaceItem;
import jakarta.inject.Singleton;

/** The part of {@link ItemCleaner} for projects, tasks, working memory and confirmations. */
@Singleton
class WorkItemCleaner {
    private final ProjectService projects;
    private final TaskFields tasks;
    private final NoteText notes;

    WorkItemCleaner(ProjectService projects, TaskFields tasks, NoteText notes) {
        this.projects = projects;
        this.tasks = tasks;
        this.notes = notes;
    }

    ProjectItem project(ProjectItem project) {
        requireProject(project.scope());
        project.aliases().forEach(WorkItemCleaner::requireProject);
        return new ProjectItem(
                project.scope(), projects.validName("name", project.name()), project.archived(), project.aliases());
    }

    WorkspaceItem workspace(WorkspaceItem workspace) {
        requireProject(workspace.scope());
        return new WorkspaceItem(
                workspace.scope(), tasks.checked(workspace.repo()), ItemRefs.optional(workspace.focus()));
    }

    CheckpointItem checkpoint(CheckpointItem checkpoint) {
        requireProject(checkpoint.scope());
        return new CheckpointItem(
                ItemRefs.checked(checkpoint.task()),
                checkpoint.scope(),
                ItemRefs.optional(checkpoint.parent()),
                checkpoint.action(),
                checkpoint.status(),
                tasks.checked(checkpoint.progress()),
                checkpoint.repo() == null ? null : tasks.checked(checkpoint.repo()),
                checkpoint.sources().stream().map(ItemRefs::checked).toList(),
                checkpoint.at());
    }

    WorkingMemoryItem workingMemory(WorkingMemoryItem work) {
        require(
                work.state().isObject() && work.turnWatermark() >= 0,
                "state must be an object, and turn_watermark at least 0.");
        return new WorkingMemoryItem(
                work.scope(),
                work.sessionId() == null ? null : name("session_id", work.sessionId()),
                Json.tree(notes.state(work.state())),
                work.turnWatermark(),
                work.updatedAt());
    }

    ConfirmationItem confirmation(ConfirmationItem item) {
        notes.requireWithinLimit("A confirmation", item);
        Confirmation.Question asked = item.question();
        Confirmation.Answer answer = item.answer();
        return new ConfirmationItem(
                item.scope(),
                new Confirmation.Question(
                        asked.task() == null ? null : notes.clean(asked.task()),
                        Fields.required("message", notes.clean(asked.message())),
                        asked.restatement() == null || asked.restatement().isNull()
                                ? null
                                : notes.clean(asked.restatement()).json()),
                item.queuedAt(),
                answer == null
                        ? null
                        : new Confirmation.Answer(
                                answer.decision(),
                                answer.reply() == null ? null : notes.clean(answer.reply()),
                                answer.byPerson(),
                                answer.at()));
    }

    private static void requireProject(Scope scope) {
        require(scope.name().startsWith("repo:"), "A project's scope and aliases start with repo:.");
    }
}
