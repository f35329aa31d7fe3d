package dev.cairn.domain.tasks;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.task.TaskStatus;
import org.jspecify.annotations.Nullable;

/**
 * Identifies the task that a reply is about, with the revision numbers that the next write must send.
 *
 * @param workstreamId the task's id; null if the reply is about no task
 * @param stateVersion always equal to {@code checkpointRevision}
 * @param contextId the id of the task's checkpoint, which an agent can pass to the {@code context_read} tool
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
