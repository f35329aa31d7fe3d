package dev.cairn.domain.tasks;

import dev.cairn.core.json.Json;
import dev.cairn.core.task.RepoState;
import dev.cairn.core.task.TaskProgress;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.domain.screening.AgentTextValidator;
import dev.cairn.domain.tasks.TaskRequests.HasProgress;
import dev.cairn.domain.tasks.TaskRequests.HasWorkspace;
import dev.cairn.domain.tasks.TaskRequests.RepoSnapshot;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Converts the fields of a task request into a workspace and progress, checking their sizes and redacting secrets. */
@Singleton
public class TaskRequestParser {

    /** The most entries in a list. A checkpoint is a short handover note, and should not hold logs or diffs. */
    static final int MAX_ENTRIES = 50;

    private static final int MAX_TEXT_CHARS = 2000;

    private static final int MAX_GIT_NAME_CHARS = 500;

    private final AgentTextValidator text;

    TaskRequestParser(AgentTextValidator text) {
        this.text = text;
    }

    public Optional<WorkspaceRef> optionalWorkspace(HasWorkspace request) {
        return FieldChecks.isGiven(request.workspacePath()) ? Optional.of(workspace(request)) : Optional.empty();
    }

    WorkspaceRef workspace(HasWorkspace request) {
        String path = FieldChecks.required("workspace_path", request.workspacePath());
        String device = request.deviceId();
        RepoSnapshot snapshot = request.repoSnapshot();
        return new WorkspaceRef(
                path,
                device == null || device.isBlank() ? "" : device,
                snapshot == null ? null : repo(snapshot),
                snapshot == null || snapshot.ancestors() == null
                        ? List.of()
                        : snapshot.ancestors().stream().filter(Objects::nonNull).toList());
    }

    /**
     * Merges the request's fields into the earlier progress. An absent or empty field keeps its earlier value, because
     * agent hosts send empty values for arguments that the LLM left out. Only {@code blockers} is cleared by an empty
     * list.
     */
    TaskProgress progress(HasProgress request, TaskProgress earlier) {
        return new TaskProgress(
                textOr("objective", request.objective(), earlier.objective()),
                textOr("current_step", request.currentStep(), earlier.currentStep()),
                textOr("next_action", request.nextAction(), earlier.nextAction()),
                listOr("accepted_decisions", request.acceptedDecisions(), earlier.acceptedDecisions()),
                listOr("completed_steps", request.completedSteps(), earlier.completedSteps()),
                request.blockers() == null ? earlier.blockers() : listOr("blockers", request.blockers(), List.of()));
    }

    /** Checks imported progress against the limits that apply to a request. */
    public TaskProgress checked(TaskProgress progress) {
        TaskProgress checked =
                progress(Json.read(Json.tree(progress), TaskRequests.BeginTask.class), TaskProgress.NONE);
        FieldChecks.required("objective", checked.objective());
        return checked;
    }

    public RepoState checked(RepoState repo) {
        return Objects.requireNonNullElse(
                repo(Json.read(Json.tree(repo), RepoSnapshot.class)), new RepoState(null, null, null, null));
    }

    private String textOr(String field, @Nullable String given, String earlier) {
        String read = text.read(field, given, MAX_TEXT_CHARS);
        return read.isEmpty() ? earlier : read;
    }

    private List<String> listOr(String field, @Nullable List<@Nullable String> given, List<String> earlier) {
        List<String> read = text.readAll(field, given, MAX_ENTRIES, MAX_TEXT_CHARS);
        return read.isEmpty() ? earlier : read;
    }

    private @Nullable RepoState repo(RepoSnapshot snapshot) {
        String url = snapshot.remote();
        String remote = url == null || url.length() > TaskRequests.MAX_PATH_CHARS ? url : RepoState.remoteName(url);
        String root = gitName("root_commit", snapshot.rootCommit());
        RepoState repo = new RepoState(
                gitName("remote", remote),
                root == null ? null : root.toLowerCase(Locale.ROOT),
                gitName("branch", snapshot.branch()),
                gitName("head_commit", snapshot.headCommit()));
        return repo.equals(new RepoState(null, null, null, null)) ? null : repo;
    }

    private @Nullable String gitName(String field, @Nullable String given) {
        String name = text.read("repo_snapshot." + field, given, MAX_GIT_NAME_CHARS);
        return name.isEmpty() ? null : name;
    }
}
