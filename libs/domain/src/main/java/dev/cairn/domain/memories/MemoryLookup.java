package dev.cairn.domain.memories;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Page;
import dev.cairn.core.text.PageRequest;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.store.RowFilter;
import dev.cairn.store.memory.MemoryRepository;
import dev.cairn.store.memory.SharedCopyRepository;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds a memory from a request's id or key. Digits alone are an id, and anything else is a key. */
@Singleton
public class MemoryLookup {
    private final MemoryRepository memories;
    private final SharedCopyRepository copies;

    MemoryLookup(MemoryRepository memories, SharedCopyRepository copies) {
        this.memories = memories;
        this.copies = copies;
    }

    public Memory resolve(Caller caller, @Nullable String space, String idOrKey) {
        return find(caller.visibility(space), idOrKey.strip()).orElseThrow(() -> FieldChecks.notFound("memory"));
    }

    /** Like {@link #resolve}, but also looks in the public space, because a search may return memories from there. */
    public Memory toRead(Caller caller, @Nullable String space, String idOrKey) {
        return find(caller.searching(space), idOrKey.strip()).orElseThrow(() -> FieldChecks.notFound("memory"));
    }

    /**
     * Finds a memory by id or key. If several memories have the key, copies of a memory that the caller can also see
     * are ignored, and active memories are preferred. Throws if the remaining memories are in different scopes, and
     * otherwise returns the newest.
     */
    public Optional<Memory> find(Visibility visibility, String idOrKey) {
        if (idOrKey.matches("\\d+")) {
            return memories.find(visibility, new MemoryId(FieldChecks.id("memory", idOrKey)));
        }
        List<Memory> keyed = memories.withKey(visibility, idOrKey);
        List<Memory> all = keyed.size() > 1 ? copies.withoutCopiesOfVisible(visibility, keyed) : keyed;
        List<Memory> active = all.stream()
                .filter(memory -> memory.status() == MemoryStatus.ACTIVE)
                .toList();
        List<Memory> named = active.isEmpty() ? all : active;
        if (named.stream().map(Memory::scopeRef).distinct().count() > 1) {
            throw CairnException.invalid(
                    "ambiguous_key",
                    named.stream()
                            .map(memory ->
                                    memory.id() + " in " + memory.scopeRef().scope() + " of "
                                            + visibility.space(memory.spaceId()).name())
                            .collect(Collectors.joining(
                                    ", ", "This key is in several scopes or spaces; use an id: ", ".")));
        }
        return named.stream().findFirst();
    }

    /** Lists memories, newest first. A null scope means every scope, and a null kind every kind but summaries. */
    public Page<Memory> list(
            Visibility visibility,
            @Nullable Scope scope,
            MemoryStatus status,
            @Nullable Kind kind,
            RowFilter only,
            PageRequest page) {
        return memories.list(visibility, scope, status, kind, only, page);
    }
}
