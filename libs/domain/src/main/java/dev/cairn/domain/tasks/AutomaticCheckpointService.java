package dev.cairn.domain.tasks;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.archive.Session;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.json.Json;
import dev.cairn.core.task.TaskAction;
import dev.cairn.core.task.TaskProgress;
import dev.cairn.core.task.TaskStatus;
import dev.cairn.domain.llm.LlmCallAccount;
import dev.cairn.domain.llm.MeteredLlm;
import dev.cairn.domain.screening.AgentTextValidator;
import dev.cairn.models.llm.Prompt;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Has an LLM write a checkpoint (a task's saved progress) for a conversation that went idle without one. It may start a
 * new task. In an existing task it changes only the current step and the next action, because nobody has confirmed what
 * the LLM wrote.
 */
@Singleton
public class AutomaticCheckpointService {
    private static final String INSTRUCTIONS = Prompt.load(AutomaticCheckpointService.class, "idle-checkpoint");
    private static final int MAX_TASKS = 10;
    private static final int MAX_CHARS = 1000;

    private record OpenTask(String id, String objective, String currentStep, String nextAction) {}

    private record PromptInput(List<OpenTask> tasks, JsonNode turns) {}

    private final TaskResumer taskResumer;
    private final ProjectService projectService;
    private final TaskRepository tasks;
    private final CheckpointWriter checkpoints;
    private final AgentTextValidator text;
    private final MeteredLlm llm;

    AutomaticCheckpointService(
            TaskResumer taskResumer,
            ProjectService projectService,
            TaskRepository tasks,
            CheckpointWriter checkpoints,
            AgentTextValidator text,
            MeteredLlm llm) {
        this.taskResumer = taskResumer;
        this.projectService = projectService;
        this.tasks = tasks;
        this.checkpoints = checkpoints;
        this.text = text;
        this.llm = llm;
    }

    /**
     * Asks the LLM for the checkpoint, and so must run outside a transaction. The returned supplier writes the
     * checkpoint and gives the task's id, or gives empty if it wrote nothing. Only tasks in the conversation's own
     * space are changed, so that a private conversation never reaches a team.
     */
    public Supplier<Optional<String>> prepare(Caller caller, Session session, @Nullable String taskId, JsonNode turns) {
        String project = ProjectNameResolver.nameOf(session.scopeRef().scope());
        if (project.isEmpty() || turns.isEmpty()) {
            return Optional::empty;
        }
        Space space = caller.writable(session.scopeRef().spaceId());
        Visibility own = Visibility.of(space);
        List<Task> open = Stream.concat(
                        Stream.ofNullable(taskId).flatMap(id -> tasks.find(own, id).stream()),
                        taskResumer.toResume(caller, own, session.scopeRef().scope(), WorkspaceRef.at("")).stream())
                .filter(task -> !task.status().isFinished())
                .distinct()
                .limit(MAX_TASKS)
                .toList();
        PromptInput question = new PromptInput(
                open.stream().map(AutomaticCheckpointService::openTask).toList(), turns);
        JsonNode reply = llm.ask(
                LlmCallAccount.of(space.id(), caller.userId()),
                new Prompt(INSTRUCTIONS, Json.write(question)),
                json -> Optional.of(json).filter(JsonNode::isObject));
        String named = field(reply, "task");
        TaskProgress inferred = new TaskProgress(
                field(reply, "objective"),
                field(reply, "current_step"),
                field(reply, "next_action"),
                List.of(),
                List.of(),
                List.of());
        if (inferred.currentStep().isEmpty() && inferred.nextAction().isEmpty()) {
            return Optional::empty;
        }
        if (named.isEmpty()) {
            return () -> create(
                    caller, projectService.register(caller, space, project).project(), inferred);
        }
        return () -> open.stream()
                .filter(task -> task.id().equals(named))
                .findFirst()
                .flatMap(task -> advance(caller, task, inferred));
    }

    private Optional<String> create(Caller caller, Project project, TaskProgress inferred) {
        Project locked = projectService.lockForWrite(caller, project);
        if (inferred.objective().isEmpty()
                || tasks.withObjective(locked, inferred.objective()).isPresent()) {
            return Optional.empty();
        }
        Task.State state = new Task.State(TaskAction.AUTOSAVE, TaskStatus.OPEN, inferred, null, List.of());
        return Optional.of(checkpoints.create(caller, locked, null, state).id());
    }

    /** Writes the checkpoint, unless it changes nothing or the task has got a newer checkpoint since it was read. */
    private Optional<String> advance(Caller caller, Task task, TaskProgress inferred) {
        projectService.lockForWrite(caller, task.project());
        TaskProgress before = task.progress();
        TaskProgress after = new TaskProgress(
                before.objective(),
                inferred.currentStep().isEmpty() ? before.currentStep() : inferred.currentStep(),
                inferred.nextAction().isEmpty() ? before.nextAction() : inferred.nextAction(),
                before.acceptedDecisions(),
                before.completedSteps(),
                before.blockers());
        Task.State state = new Task.State(
                TaskAction.AUTOSAVE,
                task.status(),
                after,
                task.state().repo(),
                task.state().sources());
        return tasks.find(caller.visibility(), task.id())
                .filter(now -> now.revision() == task.revision() && !after.equals(before))
                .map(now -> checkpoints.advance(caller, now, state).id());
    }

    private String field(JsonNode reply, String name) {
        return text.read(name, reply.path(name).textValue(), MAX_CHARS);
    }

    private static OpenTask openTask(Task task) {
        TaskProgress progress = task.progress();
        return new OpenTask(task.id(), progress.objective(), progress.currentStep(), progress.nextAction());
    }
}
