package dev.cairn.domain.tasks;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.store.audit.AuditLog;
import jakarta.inject.Singleton;
import org.jspecify.annotations.Nullable;

/**
 * Writes a task's checkpoint, records it in the audit log and queues its webhook deliveries. The caller must hold the
 * project's lock.
 */
@Singleton
class CheckpointWriter {

    private final TaskRepository tasks;
    private final WorkspaceRepository workspaces;
    private final WebhookOutbox deliveries;
    private final AuditLog audit;

    CheckpointWriter(TaskRepository tasks, WorkspaceRepository workspaces, WebhookOutbox deliveries, AuditLog audit) {
        this.tasks = tasks;
        this.workspaces = workspaces;
        this.deliveries = deliveries;
        this.audit = audit;
    }

    static void requireSameRepository(Task task, WorkspaceRef workspace) {
        if (CheckoutDrift.of(task.state().repo(), workspace) == CheckoutDrift.WRONG_WORKSPACE) {
            throw CairnException.conflict(
                    "wrong_workspace", "The task belongs to a repository with another root commit or remote.");
        }
    }

    Task create(Caller caller, Project project, @Nullable String parentId, Task.State state) {
        FieldChecks.required("objective", state.progress().objective());
        return afterWrite(caller, tasks.create(project, parentId, state, caller.userId()));
    }

    Task advance(Caller caller, Task task, Task.State state) {
        return afterWrite(caller, tasks.advance(task, state, caller.userId()));
    }

    private Task afterWrite(Caller caller, Task task) {
        if (task.status().isFinished()) {
            workspaces.release(task);
        }
        audit.record(
                task.project().spaceId(),
                caller.userId(),
                "task." + task.state().action().label(),
                task.id());
        deliveries.enqueue(task);
        return task;
    }
}
