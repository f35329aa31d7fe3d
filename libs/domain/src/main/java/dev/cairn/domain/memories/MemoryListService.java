package dev.cairn.domain.memories;

import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Page;
import dev.cairn.core.text.PageRequest;
import dev.cairn.store.memory.MemoryListRepository;
import dev.cairn.store.space.ScopeRepository;
import jakarta.inject.Singleton;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lists a space's memories, and the scopes that they can be filtered by. */
@Singleton
public class MemoryListService {
    private final MemoryListRepository memories;
    private final ScopeRepository scopes;

    MemoryListService(MemoryListRepository memories, ScopeRepository scopes) {
        this.memories = memories;
        this.scopes = scopes;
    }

    public Page<Memory> page(Space space, MemoryListRepository.Filter filter, PageRequest page) {
        return page(space, filter, MemoryListRepository.MemoryOrder.NEWEST, page);
    }

    public Page<Memory> page(
            Space space, MemoryListRepository.Filter filter, MemoryListRepository.MemoryOrder order, PageRequest page) {
        return memories.page(space, filter, order, page);
    }

    /** Returns a scope's newest active memories. */
    public List<Memory> latest(Space space, Scope scope, @Nullable Kind kind, int limit) {
        return page(space, MemoryListRepository.Filter.active(scope, kind), new PageRequest(null, limit))
                .items();
    }

    public List<Scope> scopes(Visibility visibility) {
        return scopes.scopes(visibility);
    }
}
