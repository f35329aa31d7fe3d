package dev.cairn.domain.context;

import dev.cairn.domain.tasks.TaskBlockFormatter;
import dev.cairn.domain.tasks.TaskResumer;
import jakarta.annotation.Priority;
import jakarta.inject.Singleton;

/** Provides the context section for the task that the caller is working on in the scope. */
@Singleton
@Priority(3)
class FocusedTask implements ContextSource {

    private final TaskResumer taskResumer;

    FocusedTask(TaskResumer taskResumer) {
        this.taskResumer = taskResumer;
    }

    @Override
    public String name() {
        return "task";
    }

    @Override
    public Section read(Occasion occasion, int maxChars) {
        String block = taskResumer
                .focused(occasion.caller(), occasion.visibility(), occasion.scope(), occasion.workplace())
                .map(task -> TaskBlockFormatter.of(
                        task, maxChars, occasion.visibility().zone()))
                .orElse("");
        return new Section(block, false);
    }
}
