package dev.cairn.domain.context;

import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.Scope;
import dev.cairn.domain.workingmemory.WorkingMemoryService;
import dev.cairn.search.block.WorkingMemoryBlock;
import jakarta.annotation.Priority;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;

/** Provides the context section for working memory: that of the named session, or else the latest in the scope. */
@Singleton
@Priority(2)
class WorkingMemoryContext implements ContextSource {
    private static final Section NONE = new Section("", false);

    private final WorkingMemoryService workingMemoryService;

    WorkingMemoryContext(WorkingMemoryService workingMemoryService) {
        this.workingMemoryService = workingMemoryService;
    }

    @Override
    public String name() {
        return "working_memory";
    }

    @Override
    public Section read(Occasion occasion, int maxChars) {
        Scope scope = occasion.scope();
        if (scope == null) {
            return NONE;
        }
        List<Space> asked = occasion.visibility().spaces();
        Optional<Space> home = asked.size() == 1
                ? Optional.of(asked.get(0))
                : occasion.caller().defaultSpace();
        return home.flatMap(space -> workingMemoryService.find(
                        Visibility.of(space), occasion.caller().userId(), scope, occasion.sessionId()))
                .map(memory -> {
                    boolean stale = WorkingMemoryService.isStale(memory, occasion.currentTurn());
                    return new Section(
                            WorkingMemoryBlock.write(
                                    memory,
                                    stale,
                                    maxChars,
                                    occasion.visibility().zone()),
                            stale);
                })
                .orElse(NONE);
    }
}
