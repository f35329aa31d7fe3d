package dev.cairn.domain.tasks;

import static dev.cairn.domain.spi.ImportChecks.name;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.domain.spi.ExportRequest;
import dev.cairn.domain.spi.ImportStepContext;
import dev.cairn.domain.spi.ItemTransfer;
import dev.cairn.domain.spi.TablePager;
import dev.cairn.formats.export.CheckpointItem;
import dev.cairn.formats.export.ExportItem;
import dev.cairn.formats.export.ItemRefs;
import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Exports and imports tasks, one checkpoint at a time. */
@Singleton
public class CheckpointTransfer implements ItemTransfer<CheckpointItem> {
    private static final String TASK = "task";

    private final ProjectTransfer projects;
    private final TaskRepository tasks;
    private final TaskRequestParser parser;
    private final Database database;

    CheckpointTransfer(ProjectTransfer projects, TaskRepository tasks, TaskRequestParser parser, Database database) {
        this.database = database;
        this.parser = parser;
        this.projects = projects;
        this.tasks = tasks;
    }

    @Override
    public Outcome apply(CheckpointItem item, ImportStepContext step) {
        String[] name = {
            "checkpoint", item.task(), item.at().toString(), item.status().label(), Json.write(item.progress())
        };
        Optional<String> earlier = step.marked(TASK, item.task());
        if (earlier.isPresent()
                && !earlier.get().equals(ImportStepContext.NO_ROW)
                && task(item.task(), step).isEmpty()) {
            throw ImportStepContext.erased();
        }
        if (step.marked(name).isPresent()) {
            return Outcome.UNCHANGED;
        }
        Optional<String> holder = findTaskWith(step.scopeRef(item.scope()), item);
        if (holder.isPresent()) {
            step.mark(holder.get(), TASK, item.task());
            return step.alreadyStored(holder.get(), name);
        }
        Optional<Project> project = step.dryRun() ? Optional.empty() : Optional.of(projects.open(item.scope(), step));
        Optional<Task> task = task(item.task(), step);
        if (task.filter(held -> held.status().isFinished()
                        || held.updatedAt().isAfter(item.at())
                        || !held.project().scope().equals(item.scope()))
                .isPresent()) {
            throw CairnException.conflict("task_moved_on", "The task has ended here, or has a later checkpoint.");
        }
        step.add(() -> write(item, project.orElseThrow(), task, step), name);
        step.mark(step.marked(name).orElseThrow(), TASK, item.task());
        return Outcome.ADDED;
    }

    public Optional<Task> task(@Nullable String ref, ImportStepContext step) {
        return Optional.ofNullable(ref)
                .flatMap(known -> step.marked(TASK, known))
                .flatMap(id -> tasks.find(step.space(), id));
    }

    private String write(CheckpointItem item, Project project, Optional<Task> task, ImportStepContext step) {
        List<MemoryId> sources = item.sources().stream()
                .flatMap(ref -> step.markedId(ImportStepContext.MEMORY, ref).stream())
                .map(MemoryId::new)
                .toList();
        Task.State state = new Task.State(item.action(), item.status(), item.progress(), item.repo(), sources);
        Task written = task.isPresent()
                ? tasks.advance(task.get(), state, step.userId())
                : tasks.create(project, task(item.parent(), step).map(Task::id).orElse(null), state, step.userId());
        setTime(written, item.at());
        return written.id();
    }

    @Override
    public void export(ExportRequest request, Consumer<ExportItem> out) {
        String query = """
                select c.*, c.id as position, c.task_id as task, t.parent_id as parent, c.created_at as at, h.scope,
                    array(select %s from memories m where m.id = any(c.source_ids) and m.space_id = c.space_id order by m.id) as sources
                from task_checkpoints c join tasks t on t.id = c.task_id join shelves h on h.id = t.shelf_id
                where %s %s
                """.formatted(
                TablePager.ref("m"), request.rows("t"), request.forReading() ? "and c.revision = t.revision" : "");
        TablePager.items(database, query, request.owner(), CheckpointItem.class, out);
    }

    @Override
    public CheckpointItem clean(CheckpointItem checkpoint) {
        ProjectTransfer.requireProject(checkpoint.scope());
        return new CheckpointItem(
                ItemRefs.checked(checkpoint.task()),
                checkpoint.scope(),
                ItemRefs.optional(checkpoint.parent()),
                checkpoint.action(),
                checkpoint.status(),
                parser.checked(checkpoint.progress()),
                checkpoint.repo() == null ? null : parser.checked(checkpoint.repo()),
                checkpoint.sources().stream().map(ItemRefs::checked).toList(),
                checkpoint.at());
    }

    /**
     * Returns the id of the task that already has this checkpoint, if any. A checkpoint matches by its progress and its
     * creation time, which an import preserves.
     */
    private Optional<String> findTaskWith(ScopeRef scopeRef, CheckpointItem checkpoint) {
        return database.find(String.class, """
                        select t.id from tasks t join task_checkpoints c on c.task_id = t.id
                        where t.shelf_id = ? and c.created_at = ? and c.progress = ? limit 1
                        """, scopeRef, checkpoint.at(), Json.tree(checkpoint.progress()));
    }

    private void setTime(Task task, Instant at) {
        database.update("update task_checkpoints set created_at = ? where id = ?", at, task.checkpointId());
    }
}
