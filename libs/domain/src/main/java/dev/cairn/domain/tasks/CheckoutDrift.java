package dev.cairn.domain.tasks;

import dev.cairn.core.task.RepoState;
import dev.cairn.core.text.Labelled;
import org.jspecify.annotations.Nullable;

/** How a git checkout has changed since a task's checkpoint was written, with advice for the agent. */
public enum CheckoutDrift implements Labelled {
    FRESH("The checkout is as the checkpoint left it."),
    HEAD_ADVANCED("There are new commits since the checkpoint; read them before you go on."),
    HEAD_DIVERGED("The head has moved, and is not known to descend from the checkpoint's; compare the two."),
    BRANCH_CHANGED("The checkpoint was written on another branch; check which one the work belongs on."),
    WRONG_WORKSPACE("The checkpoint was written in another repository."),
    UNKNOWN("Without repo_snapshot both then and now, Cairn cannot tell whether the checkout has moved.");

    private final String advice;

    CheckoutDrift(String advice) {
        this.advice = advice;
    }

    public static CheckoutDrift of(@Nullable RepoState then, WorkspaceRef workspace) {
        RepoState now = workspace.repo();
        if (then == null || now == null) {
            return UNKNOWN;
        }
        if (then.isAnotherRepository(now)) {
            return WRONG_WORKSPACE;
        }
        if (then.branch() != null && now.branch() != null && !then.branch().equals(now.branch())) {
            return BRANCH_CHANGED;
        }
        String head = then.headCommit();
        if (head == null || now.headCommit() == null) {
            return UNKNOWN;
        }
        if (RepoState.isSameCommit(head, now.headCommit())) {
            return FRESH;
        }
        return workspace.ancestors().stream().anyMatch(commit -> RepoState.isSameCommit(head, commit))
                ? HEAD_ADVANCED
                : HEAD_DIVERGED;
    }

    public String advice() {
        return advice;
    }
}
