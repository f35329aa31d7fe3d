package dev.cairn.domain.review;

import dev.cairn.core.identity.Actor;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.domain.memories.MemoryEditor;
import dev.cairn.store.space.ScopeRepository;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.Comparator;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What only a person does to a memory: move it to another scope, or say whether it was right to store it. */
@Singleton
@Transactional
public class CorrectionService {
    private final MemoryEditor editor;
    private final SpotCheckService checks;
    private final ScopeRepository scopes;
    private final SpotCheckRepository verdicts;

    CorrectionService(
            MemoryEditor editor, SpotCheckService checks, ScopeRepository scopes, SpotCheckRepository verdicts) {
        this.editor = editor;
        this.checks = checks;
        this.scopes = scopes;
        this.verdicts = verdicts;
    }

    public Memory move(Caller caller, Memory memory, Scope scope, @Nullable Integer expectedVersion) {
        caller.requirePerson("move a memory");
        ScopeRef target = scopes.open(
                caller.writable(memory.scopeRef().spaceId()).covering(scope).id(), scope);
        // In one order, so that two moves in opposite directions cannot wait for each other.
        Stream.of(memory.scopeRef(), target)
                .sorted(Comparator.comparingLong(ScopeRef::id))
                .forEach(scopes::lock);
        return editor.move(editor.open(memory, expectedVersion), target, Actor.of(caller));
    }

    public Memory judge(Caller caller, Memory memory, boolean correct, @Nullable Integer expectedVersion) {
        caller.requirePerson("mark a memory right or wrong");
        caller.writable(memory.scopeRef().spaceId());
        return checks.judge(editor.open(memory, expectedVersion), correct, Actor.of(caller));
    }

    /** Whether a person marked a version right, by version. A version with no verdict is absent. */
    public Map<Integer, Boolean> verdicts(Memory memory) {
        return verdicts.on(memory);
    }

    public SpotCheckTally tally(Visibility visibility) {
        return verdicts.tally(visibility);
    }
}
