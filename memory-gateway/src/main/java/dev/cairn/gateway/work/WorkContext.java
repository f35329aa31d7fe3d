package dev.cairn.gateway.work;

import dev.cairn.core.scope.Scope;
import dev.cairn.gateway.context.ContextSource;
import dev.cairn.search.block.WorkBlock;
import jakarta.inject.Singleton;

/** The working memory's section of a context: the named session's, or else the latest in the scope. */
@Singleton
class WorkContext implements ContextSource {
    private static final Section NONE = new Section("", false);

    private final WorkDesk desk;

    WorkContext(WorkDesk desk) {
        this.desk = desk;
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
        return desk.find(occasion.visibility(), occasion.caller().userId(), scope, occasion.sessionId())
                .map(memory -> {
                    boolean stale = WorkDesk.isStale(memory, occasion.currentTurn());
                    return new Section(WorkBlock.write(memory, stale, maxChars), stale);
                })
                .orElse(NONE);
    }
}
