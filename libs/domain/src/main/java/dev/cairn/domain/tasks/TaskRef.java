package dev.cairn.domain.tasks;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.task.TaskStatus;
import org.jspecify.annotations.Nullable;

/**
 * Identifies the task that a reply is about, with the revision numbers that the next write must send.
 *
 * @param stateVersion always equal to {@code checkpointRevision}
 * @param contextId the checkpoint's id, which {@code context_read} takes
 */
public record TaskRef(
        String project,
        String space,
        @Nullable String workstreamId,
        @Nullable Integer checkpointRevision,
        @Nullable Integer stateVersion,
        int focusRevision,
        @Nullable TaskStatus status,
        @Nullable Long contextId) {

    static TaskRef to(Caller caller, Task task, int focusRevision) {
        return new TaskRef(
                task.project().name(),
                spaceName(caller, task.project()),
                task.id(),
                task.revision(),
                task.revision(),
                focusRevision,
                task.status(),
                task.checkpointId());
    }

    static TaskRef toNoTask(Caller caller, Project project, int focusRevision) {
        return new TaskRef(project.name(), spaceName(caller, project), null, null, null, focusRevision, null, null);
    }

    static String spaceName(Caller caller, Project project) {
        return caller.visibility().space(project.spaceId()).name();
    }
}
