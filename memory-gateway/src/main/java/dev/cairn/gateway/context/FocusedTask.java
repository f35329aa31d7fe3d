package dev.cairn.gateway.context;

import dev.cairn.gateway.tasks.Resumptions;
import dev.cairn.gateway.tasks.TaskBlock;
import jakarta.inject.Singleton;

/** The task that the caller is on in the scope. */
@Singleton
class FocusedTask implements ContextSource {

    private final Resumptions resumptions;

    FocusedTask(Resumptions resumptions) {
        this.resumptions = resumptions;
    }

    @Override
    public String name() {
        return "task";
    }

    @Override
    public Section read(Occasion occasion, int maxChars) {
        String block = resumptions
                .focused(occasion.caller(), occasion.visibility(), occasion.scope(), occasion.workplace())
                .map(task -> TaskBlock.of(task, maxChars, occasion.visibility().zone()))
                .orElse("");
        return new Section(block, false);
    }
}
