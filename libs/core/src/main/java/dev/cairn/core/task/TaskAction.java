package dev.cairn.core.task;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.text.Labelled;
import java.util.Arrays;
import java.util.stream.Collectors;

/**
 * The actions that can be taken on a task when a checkpoint (a record of its progress) is saved. Each is allowed only
 * in some statuses, and may change the status.
 */
public enum TaskAction implements Labelled {
    CREATE,
    UPDATE,
    PAUSE,
    RESUME,
    BLOCK,
    UNBLOCK,
    COMPLETE,
    CANCEL,
    SWITCH_FOCUS,
    CLEAR_FOCUS,
    /** Cairn takes this action when a conversation goes idle. Callers cannot request it. */
    AUTOSAVE;

    /** Returns the task's status after this action. If the action is not allowed, the error lists those that are. */
    public TaskStatus after(TaskStatus status) {
        if (!isAllowed(status)) {
            throw CairnException.conflict("invalid_transition", refusal(status));
        }
        return switch (this) {
            case CREATE, RESUME, UNBLOCK -> TaskStatus.OPEN;
            case PAUSE -> TaskStatus.PAUSED;
            case BLOCK -> TaskStatus.BLOCKED;
            case COMPLETE -> TaskStatus.COMPLETED;
            case CANCEL -> TaskStatus.CANCELLED;
            case UPDATE, SWITCH_FOCUS, CLEAR_FOCUS, AUTOSAVE -> status;
        };
    }

    private boolean isAllowed(TaskStatus status) {
        return switch (this) {
            case CREATE, CLEAR_FOCUS, AUTOSAVE -> false;
            case UPDATE, COMPLETE, CANCEL, SWITCH_FOCUS -> !status.isFinished();
            case PAUSE -> status == TaskStatus.OPEN || status == TaskStatus.BLOCKED;
            case RESUME -> status == TaskStatus.PAUSED;
            case BLOCK -> status == TaskStatus.OPEN;
            case UNBLOCK -> status == TaskStatus.BLOCKED;
        };
    }

    private static String refusal(TaskStatus status) {
        if (status.isFinished()) {
            return "The task is " + status.label() + ", which is final; create another.";
        }
        return Arrays.stream(values())
                .filter(action -> action.isAllowed(status))
                .map(TaskAction::label)
                .collect(Collectors.joining(", ", "The task is " + status.label() + ", so it takes only: ", "."));
    }
}
