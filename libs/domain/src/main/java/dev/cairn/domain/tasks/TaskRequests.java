package dev.cairn.domain.tasks;

import dev.cairn.core.task.TaskAction;
import dev.cairn.domain.requests.Arg;
import dev.cairn.domain.requests.FieldChecks;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import java.util.List;
import org.hibernate.validator.constraints.Range;
import org.jspecify.annotations.Nullable;

/** The request types of the task tools and routes. */
public final class TaskRequests {

    public static final int MAX_PATH_CHARS = 4096;
    public static final String DEVICE = "Names this machine.";
    public static final String REPO = "The checkout's git state.";
    static final String PATH = "The repository's top folder.";
    static final String HINT = "The project, if the workspace does not settle it.";
    static final String SPACE = "A team space.";
    static final String OBJECTIVE = "What the task is to achieve.";
    static final String STEP = "What is under way.";
    static final String NEXT = "What to do next.";
    static final String DECISIONS = "All decisions so far.";
    static final String DONE = "All steps done so far.";

    private TaskRequests() {}

    /** The request fields that say where the caller works. */
    public interface HasWorkspace {
        @Nullable
        String workspacePath();

        @Nullable
        String deviceId();

        @Nullable
        RepoSnapshot repoSnapshot();
    }

    /** The request fields that describe the task's progress. */
    interface HasProgress {
        @Nullable
        String objective();

        @Nullable
        String currentStep();

        @Nullable
        String nextAction();

        @Nullable
        List<@Nullable String> acceptedDecisions();

        @Nullable
        List<@Nullable String> completedSteps();

        @Nullable
        List<@Nullable String> blockers();
    }

    public record RepoSnapshot(
            @Arg("URL of origin.") @Nullable String remote,
            @Arg("The first commit.") @Nullable String rootCommit,
            @Arg("Current branch.") @Nullable String branch,
            @Arg("Current commit.") @Nullable String headCommit,
            @Arg("Recent commits before it.") @Nullable List<@Nullable String> ancestors) {}

    public record BeginTask(
            @Arg(PATH) @Size(max = MAX_PATH_CHARS) String workspacePath,
            @Arg("The project's name or alias.") String project,
            @Arg("Another name for the project.") @Nullable String alias,
            @Arg(OBJECTIVE) @Nullable String objective,
            @Arg(STEP) @Nullable String currentStep,
            @Arg(NEXT) @Nullable String nextAction,
            @Arg(DECISIONS) @Nullable List<@Nullable String> acceptedDecisions,
            @Arg(DONE) @Nullable List<@Nullable String> completedSteps,
            @Arg("What is in the way.") @Nullable List<@Nullable String> blockers,

            @Arg("Make it this workspace's task. Default true.") @Nullable
            Boolean makeFocus,

            @Arg(DEVICE) @Size(max = FieldChecks.MAX_NAME_CHARS) @Nullable
            String deviceId,

            @Arg(REPO) @Nullable RepoSnapshot repoSnapshot,
            @Arg(SPACE) @Nullable String space)
            implements HasWorkspace, HasProgress {}

    public record SaveCheckpoint(
            @Arg("create, update, pause, resume, block, unblock, complete, cancel, switch_focus or clear_focus.")
            @NotNull
            TaskAction action,

            @Arg(PATH) @Size(max = MAX_PATH_CHARS) String workspacePath,
            @Arg(HINT) @Nullable String projectHint,

            @Arg("The task. Default: the focused one.") @Nullable
            String workstreamId,

            @Arg(OBJECTIVE) @Nullable String objective,
            @Arg(STEP) @Nullable String currentStep,
            @Arg(NEXT) @Nullable String nextAction,
            @Arg(DECISIONS) @Nullable List<@Nullable String> acceptedDecisions,
            @Arg(DONE) @Nullable List<@Nullable String> completedSteps,

            @Arg("What is in the way; [] clears it.") @Nullable
            List<@Nullable String> blockers,

            @Arg("With create: the parent task.") @Nullable String parentWorkstreamId,

            @Arg("Ids of memories that the work rests on.") @Nullable
            List<@Nullable Long> sourceContextIds,

            @Arg("Make it this workspace's task.") @Nullable Boolean makeFocus,

            @Arg("The checkpoint_revision that you last read; needed to change a task.") @Nullable
            Integer expectedCheckpointRevision,

            @Arg("Another name for the same number.") @Nullable
            Integer expectedStateVersion,

            @Arg("Move the focus only if it is at this revision.") @Nullable
            Integer expectedFocusRevision,

            @Arg(DEVICE) @Size(max = FieldChecks.MAX_NAME_CHARS) @Nullable
            String deviceId,

            @Arg(REPO) @Nullable RepoSnapshot repoSnapshot,
            @Arg(SPACE) @Nullable String space)
            implements HasWorkspace, HasProgress {}

    public record LookUpTask(
            @Arg(PATH) @Size(max = MAX_PATH_CHARS) String workspacePath,
            @Arg(HINT) @Nullable String projectHint,
            @Arg("Only this task.") @Nullable String workstreamId,

            @Arg(DEVICE) @Size(max = FieldChecks.MAX_NAME_CHARS) @Nullable
            String deviceId,

            @Arg(REPO) @Nullable RepoSnapshot repoSnapshot,
            @Arg(SPACE) @Nullable String space)
            implements HasWorkspace {}

    public record FindTask(
            @Arg("A project's name or alias, a task's id, or words of its objective.")
            String query,

            @Arg(PATH) @Size(max = MAX_PATH_CHARS) @Nullable String workspacePath,

            @Arg("The most tasks to list, up to 50. Default 10.") @Range(min = 1, max = 50) @Nullable
            Integer limit,

            @Arg(DEVICE) @Size(max = FieldChecks.MAX_NAME_CHARS) @Nullable
            String deviceId,

            @Arg(REPO) @Nullable RepoSnapshot repoSnapshot,
            @Arg(SPACE) @Nullable String space)
            implements HasWorkspace {}

    public record BindWorkspace(
            @Arg(PATH) @Size(max = MAX_PATH_CHARS) String workspacePath,
            @Arg("The task's project.") @NotBlank String project,
            @Arg("The task to join.") @NotBlank String workstreamId,
            @Arg(REPO) RepoSnapshot repoSnapshot,

            @Arg(DEVICE) @Size(max = FieldChecks.MAX_NAME_CHARS) @Nullable
            String deviceId,

            @Arg(SPACE) @Nullable String space)
            implements HasWorkspace {}
}
