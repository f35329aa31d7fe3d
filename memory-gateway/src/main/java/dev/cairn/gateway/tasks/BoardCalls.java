package dev.cairn.gateway.tasks;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.task.Project;
import dev.cairn.gateway.board.Board;
import dev.cairn.gateway.board.Board.BoardReport;
import dev.cairn.gateway.tasks.TaskRequests.Lookup;
import dev.cairn.store.jobs.Job;
import jakarta.inject.Singleton;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The board of the project that a workspace, or one task, belongs to. */
@Singleton
class BoardCalls {

    private final TaskFields fields;
    private final Seats seats;
    private final Board board;

    BoardCalls(TaskFields fields, Seats seats, Board board) {
        this.fields = fields;
        this.seats = seats;
        this.board = board;
    }

    BoardReport status(Visibility visibility, Lookup request) {
        return board.report(project(visibility, request), taskId(request));
    }

    Optional<Job> sync(Caller caller, Visibility visibility, Lookup request) {
        return board.sync(caller, project(visibility, request), taskId(request));
    }

    private Project project(Visibility visibility, Lookup request) {
        String id = taskId(request);
        return id == null
                ? seats.project(visibility, fields.workplace(request), request.projectHint())
                : seats.task(visibility, id, request.projectHint()).project();
    }

    private static @Nullable String taskId(Lookup request) {
        String id = request.workstreamId();
        return id == null || id.isBlank() ? null : id.strip();
    }
}
