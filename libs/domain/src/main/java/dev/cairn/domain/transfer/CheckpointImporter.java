package dev.cairn.domain.transfer;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.domain.tasks.Project;
import dev.cairn.domain.tasks.Task;
import dev.cairn.domain.tasks.TaskRepository;
import dev.cairn.formats.export.CheckpointItem;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

@Singleton
class CheckpointImporter implements ItemImporter<CheckpointItem> {
    private static final String TASK = "task";

    private final ProjectImporter projects;
    private final TaskRepository tasks;
    private final TaskRows rows;

    CheckpointImporter(ProjectImporter projects, TaskRepository tasks, TaskRows rows) {
        this.projects = projects;
        this.tasks = tasks;
        this.rows = rows;
    }

    @Override
    public Class<CheckpointItem> type() {
        return CheckpointItem.class;
    }

    @Override
    public Outcome apply(CheckpointItem item, ImportStep step) {
        String[] name = {
            "checkpoint", item.task(), item.at().toString(), item.status().label(), Json.write(item.progress())
        };
        Optional<String> earlier = step.marked(TASK, item.task());
        if (earlier.isPresent()
                && !earlier.get().equals(ImportStep.NO_ROW)
                && task(item.task(), step).isEmpty()) {
            throw ImportStep.erased();
        }
        if (step.marked(name).isPresent()) {
            return Outcome.UNCHANGED;
        }
        Optional<String> holder = rows.holding(step.scopeRef(item.scope()), item);
        if (holder.isPresent()) {
            step.mark(holder.get(), TASK, item.task());
            return step.holds(holder.get(), name);
        }
        Optional<Project> project = step.dryRun() ? Optional.empty() : Optional.of(projects.open(item.scope(), step));
        Optional<Task> task = task(item.task(), step);
        if (task.filter(held -> held.status().isFinished()
                        || held.updatedAt().isAfter(item.at())
                        || !held.project().scopeRef().scope().equals(item.scope()))
                .isPresent()) {
            throw CairnException.conflict("task_moved_on", "The task has ended here, or has a later checkpoint.");
        }
        step.add(() -> write(item, project.orElseThrow(), task, step), name);
        step.mark(step.marked(name).orElseThrow(), TASK, item.task());
        return Outcome.ADDED;
    }

    Optional<Task> task(@Nullable String ref, ImportStep step) {
        return Optional.ofNullable(ref)
                .flatMap(known -> step.marked(TASK, known))
                .flatMap(id -> tasks.find(step.space(), id));
    }

    private String write(CheckpointItem item, Project project, Optional<Task> task, ImportStep step) {
        List<MemoryId> sources = item.sources().stream()
                .flatMap(ref -> step.markedId(MemoryImporter.MEMORY, ref).stream())
                .map(MemoryId::new)
                .toList();
        Task.State state = new Task.State(item.action(), item.status(), item.progress(), item.repo(), sources);
        Task written = task.isPresent()
                ? tasks.advance(task.get(), state, step.userId())
                : tasks.create(project, task(item.parent(), step).map(Task::id).orElse(null), state, step.userId());
        rows.setTime(written, item.at());
        return written.id();
    }
}
