package dev.cairn.domain.memories;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Actor;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.core.text.Times;
import dev.cairn.store.memory.MemoryRepository;
import dev.cairn.store.space.ScopeRepository;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Ends the memories that a write names in {@code supersedes}. Each is archived with its history, and can be restored. */
@Singleton
class SupersessionService {
    private static final int MAX_NAMED = 50;

    private final MemoryRepository memories;
    private final ScopeRepository scopes;
    private final MemoryWriter memoryWriter;

    SupersessionService(MemoryRepository memories, ScopeRepository scopes, MemoryWriter memoryWriter) {
        this.memories = memories;
        this.scopes = scopes;
        this.memoryWriter = memoryWriter;
    }

    /**
     * Resolves and checks the ids or keys in {@code supersedes}. A key is sought in the write's scope, then in global.
     */
    List<MemoryId> resolve(Caller caller, Space space, Scope scope, @Nullable List<@Nullable String> names) {
        if (names == null) {
            return List.of();
        }
        if (names.size() > MAX_NAMED) {
            throw CairnException.invalid("invalid_field", "supersedes may name at most " + MAX_NAMED + " memories.");
        }
        return names.stream()
                .map(name -> resolveOne(caller, space, scope, name == null ? "" : name.strip())
                        .id())
                .distinct()
                .toList();
    }

    private Memory resolveOne(Caller caller, Space space, Scope scope, String name) {
        Optional<Memory> found = name.matches("\\d{1,18}")
                ? memories.find(caller.visibility(), new MemoryId(Long.parseLong(name)))
                : keyed(space, scope, name).or(() -> keyed(space, Scope.GLOBAL, name));
        Memory memory = found.orElseThrow(() -> CairnException.notFound(
                "memory_not_found",
                "supersedes names \"" + name + "\", which is no id that you can read and no key of " + scope
                        + (scope.isGlobal() ? "" : " or global") + ". Nothing was stored."));
        Scope itsScope = memory.scopeRef().scope();
        if (!itsScope.equals(scope) && (scope.isEndUser() || itsScope.isEndUser())) {
            throw CairnException.invalid(
                    "other_scope",
                    "supersedes names memory " + memory.id()
                            + " of another scope. An end user's memories end only each other. Nothing was stored.");
        }
        Space its = caller.writable(memory.spaceId());
        memoryWriter.requireMaintainer(memory, Actor.of(caller));
        if (its.id() != space.id()) {
            throw CairnException.invalid(
                    "other_space",
                    "supersedes names memory " + memory.id() + " of the space " + its.name()
                            + "; write to that space, so that its readers get what replaces it.");
        }
        if (memory.status() == MemoryStatus.CANDIDATE) {
            throw CairnException.conflict(
                    "in_review",
                    "supersedes names memory " + memory.id() + ", which waits for review; discard its item instead.");
        }
        return memory;
    }

    /** Finds the memory with this key, even one that has ended, so that a write can be repeated. */
    private Optional<Memory> keyed(Space space, Scope scope, String key) {
        return scopes.find(space.id(), scope)
                .filter(scopeRef -> space.covers(scope))
                .flatMap(scopeRef -> memories.activeWithKey(scopeRef, key)
                        .or(() -> memories.withKey(Visibility.of(space), key).stream()
                                .filter(memory -> memory.scopeRef().equals(scopeRef))
                                .findFirst()));
    }

    /** Returns those of the given memories that are still active. */
    List<Memory> active(long spaceId, List<MemoryId> ids) {
        return memories.findInOrder(Visibility.ofSpace(spaceId), ids).stream()
                .filter(memory -> memory.status() == MemoryStatus.ACTIVE)
                .toList();
    }

    /** Locks the scopes of a write and of the memories that it ends, in a fixed order to avoid deadlocks. */
    void lock(ScopeRef written, List<MemoryId> ids) {
        scopes.lock(Stream.concat(
                Stream.of(written), active(written.spaceId(), ids).stream().map(Memory::scopeRef)));
    }

    /**
     * Ends the given memories as of {@code from}, when their successor becomes valid, and returns the ids of those
     * ended. It skips the successor itself, inactive memories, and memories that the actor may not change.
     */
    List<MemoryId> end(List<MemoryId> ids, Memory successor, Instant from, Actor actor) {
        List<Memory> ending = active(successor.spaceId(), ids).stream()
                .map(memoryWriter::lock)
                .filter(memory -> !memory.id().equals(successor.id())
                        && memoryWriter.mayChange(memory, actor)
                        && (actor.person() || !memory.decidedByPerson()))
                .toList();
        ending.forEach(memory -> end(memory, from, actor));
        return ending.stream().map(Memory::id).toList();
    }

    private void end(Memory memory, Instant from, Actor actor) {
        Instant now = Times.now();
        if (from.isAfter(now)) {
            expire(memory, from, now, actor);
            return;
        }
        Instant since = from.isAfter(memory.current().validFrom()) ? from : now;
        Memory retired = memoryWriter.retire(memory, since, actor);
        if (retired.status() == MemoryStatus.ACTIVE) {
            // The memory is still active because it has a version that begins in the future.
            memoryWriter.setStatus(retired, MemoryStatus.ARCHIVED, since, actor);
        }
    }

    /** Makes the memory expire when its successor becomes valid. */
    private void expire(Memory memory, Instant at, Instant now, Actor actor) {
        Instant expiry = memory.claim().expiresAt();
        if (expiry == null || expiry.isAfter(at)) {
            memoryWriter.restate(
                    memory, memory.current(), memory.claim().expiring(at), memory.confidence(), now, actor);
        }
    }
}
