package dev.cairn.gateway.tasks;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.task.Project;
import dev.cairn.core.task.Staleness;
import dev.cairn.core.task.Task;
import dev.cairn.core.task.Workplace;
import dev.cairn.gateway.board.Board;
import dev.cairn.gateway.http.Fields;
import dev.cairn.store.audit.AuditLog;
import dev.cairn.store.task.Tasks;
import dev.cairn.store.task.Workspaces;
import jakarta.inject.Singleton;
import org.jspecify.annotations.Nullable;

/** Writes a checkpoint together with all that follows from one. Needs the project's lock. */
@Singleton
class TaskLedger {

    private final Tasks tasks;
    private final Workspaces workspaces;
    private final Board board;
    private final AuditLog audit;

    TaskLedger(Tasks tasks, Workspaces workspaces, Board board, AuditLog audit) {
        this.tasks = tasks;
        this.workspaces = workspaces;
        this.board = board;
        this.audit = audit;
    }

    static void requireSameRepository(Task task, Workplace workplace) {
        if (Staleness.of(task.state().repo(), workplace) == Staleness.WRONG_WORKSPACE) {
            throw CairnException.conflict(
                    "wrong_workspace", "The task belongs to a repository with another root commit or remote.");
        }
    }

    Task create(Caller caller, Project project, @Nullable String parentId, Task.State state) {
        Fields.required("objective", state.progress().objective());
        return written(caller, tasks.create(project, parentId, state, caller.userId()));
    }

    Task advance(Caller caller, Task task, Task.State state) {
        return written(caller, tasks.advance(task, state, caller.userId()));
    }

    private Task written(Caller caller, Task task) {
        if (task.status().isFinished()) {
            workspaces.release(task);
        }
        audit.record(
                task.project().spaceId(),
                caller.userId(),
                "task." + task.state().action().label(),
                task.id());
        board.announce(task);
        return task;
    }
}
