package dev.cairn.domain.review;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Actor;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Confidence;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.memory.Version;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.core.text.Times;
import dev.cairn.domain.memories.MemoryEditor;
import dev.cairn.domain.memories.MemoryWriter;
import dev.cairn.store.audit.AuditLog;
import dev.cairn.store.space.ScopeRepository;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the changes to a memory that only a person may: moving it to another scope, and marking it right or wrong. */
@Singleton
@Transactional
public class CorrectionService {
    private final MemoryEditor editor;
    private final ScopeRepository scopes;
    private final SpotCheckRepository verdicts;
    private final MemoryWriter memoryWriter;
    private final AuditLog audit;

    CorrectionService(
            MemoryEditor editor,
            ScopeRepository scopes,
            SpotCheckRepository verdicts,
            MemoryWriter memoryWriter,
            AuditLog audit) {
        this.audit = audit;
        this.memoryWriter = memoryWriter;
        this.editor = editor;
        this.scopes = scopes;
        this.verdicts = verdicts;
    }

    public Memory move(Caller caller, Memory memory, Scope scope, @Nullable Integer expectedVersion) {
        caller.requirePerson("move a memory");
        ScopeRef target =
                scopes.open(caller.writable(memory.spaceId()).covering(scope).id(), scope);
        scopes.lock(Stream.of(memory.scopeRef(), target));
        return editor.move(editor.lockAtVersion(memory, expectedVersion), target, Actor.of(caller));
    }

    /**
     * Records a person's verdict on an active memory. "Right" raises its confidence to high, and "wrong" undoes the
     * write that gave it its current text. Either way the memory then counts as decided by a person.
     */
    public Memory judge(Caller caller, Memory seen, boolean correct, @Nullable Integer expectedVersion) {
        caller.requirePerson("mark a memory right or wrong");
        caller.writable(seen.spaceId());
        Memory memory = editor.lockAtVersion(seen, expectedVersion);
        Actor actor = Actor.of(caller);
        if (memory.status() != MemoryStatus.ACTIVE || memory.decidedByPerson()) {
            throw CairnException.conflict(
                    "already_decided",
                    "Only an active memory that no person has decided on takes a verdict; edit it instead.");
        }
        verdicts.add(memory, correct);
        audit.record(
                memory.spaceId(), actor.userId(), correct ? "memory.marked_right" : "memory.marked_wrong", memory.id());
        return memoryWriter.markIfDecidedByPerson(
                correct
                        ? memoryWriter.setConfidence(
                                memory, Math.max(memory.confidence(), Confidence.HIGH.value()), actor)
                        : undo(memory, actor),
                actor);
    }

    /** Returns people's verdicts on the memory by version number: true for right, and false for wrong. */
    public Map<Integer, Boolean> verdicts(Memory memory) {
        return verdicts.on(memory);
    }

    public SpotCheckTally tally(Visibility visibility) {
        return verdicts.tally(visibility);
    }

    /**
     * Restores the text that the memory had before its current text. If there was none, archives the memory. It is not
     * deleted, because that would take the turns that it quotes out of search.
     */
    private Memory undo(Memory memory, Actor actor) {
        List<Version> past = memoryWriter.history(memory).stream()
                .filter(version -> !version.validFrom().isAfter(memory.current().validFrom()))
                .filter(version -> !version.validFrom().equals(version.validTo()))
                .toList();
        int start = past.size();
        while (start > 0 && past.get(start - 1).claim().content().equals(memory.content())) {
            start--;
        }
        if (start == 0) {
            return memoryWriter.setStatus(memory, MemoryStatus.ARCHIVED, Times.now(), actor);
        }
        Version earlier = past.get(start - 1);
        Memory restored = memory;
        for (Version wrong : start == past.size() ? List.of(memory.current()) : past.subList(start, past.size())) {
            restored = memoryWriter.restate(
                    restored, earlier, earlier.claim(), Confidence.HIGH.value(), wrong.validFrom(), actor);
        }
        return restored;
    }
}
