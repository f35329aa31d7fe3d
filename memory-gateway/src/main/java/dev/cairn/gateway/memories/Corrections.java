package dev.cairn.gateway.memories;

import dev.cairn.core.identity.Actor;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.Shelf;
import dev.cairn.memory.edit.MemoryEditor;
import dev.cairn.memory.review.SpotChecks;
import dev.cairn.store.space.Shelves;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.Comparator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What only a person does to a memory: move it to another scope, or say whether it was right to store it. */
@Singleton
@Transactional
public class Corrections {
    private final MemoryEditor editor;
    private final SpotChecks checks;
    private final Shelves shelves;

    Corrections(MemoryEditor editor, SpotChecks checks, Shelves shelves) {
        this.editor = editor;
        this.checks = checks;
        this.shelves = shelves;
    }

    public Memory move(Caller caller, Memory memory, Scope scope, @Nullable Integer expectedVersion) {
        caller.requirePerson("move a memory");
        Shelf target = shelves.open(
                caller.writable(memory.shelf().spaceId()).covering(scope).id(), scope);
        // In one order, so that two moves in opposite directions cannot wait for each other.
        Stream.of(memory.shelf(), target)
                .sorted(Comparator.comparingLong(Shelf::id))
                .forEach(shelves::lock);
        return editor.move(editor.open(memory, expectedVersion), target, Actor.of(caller));
    }

    public Memory judge(Caller caller, Memory memory, boolean correct, @Nullable Integer expectedVersion) {
        caller.requirePerson("mark a memory right or wrong");
        caller.writable(memory.shelf().spaceId());
        return checks.judge(editor.open(memory, expectedVersion), correct, Actor.of(caller));
    }
}
