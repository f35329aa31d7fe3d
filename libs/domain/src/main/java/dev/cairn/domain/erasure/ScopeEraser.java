package dev.cairn.domain.erasure;

import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.domain.erasure.ErasureReceipt.Status;
import dev.cairn.domain.memories.MemoryErasureRepository;
import dev.cairn.store.audit.AuditLog;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.space.ScopeRepository;
import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Erases a scope's data, one part in each transaction, and then the scope itself. Call it with no transaction open. */
@Singleton
class ScopeEraser {
    private final ScopeRepository scopes;
    private final ScopeErasureRepository rows;
    private final MemoryErasureRepository memories;
    private final ErasableRowRepository erasableRows;
    private final ErasureRequestRepository erasures;
    private final ErasureRuleRegistry rules;
    private final AuditLog audit;

    ScopeEraser(
            ScopeRepository scopes,
            ScopeErasureRepository rows,
            MemoryErasureRepository memories,
            ErasableRowRepository erasableRows,
            ErasureRequestRepository erasures,
            ErasureRuleRegistry rules,
            AuditLog audit) {
        this.scopes = scopes;
        this.rows = rows;
        this.memories = memories;
        this.erasableRows = erasableRows;
        this.erasures = erasures;
        this.rules = rules;
        this.audit = audit;
    }

    /**
     * Erases the next part of the scope and returns empty. If the erasure is finished, is a dry run or finds no such
     * scope, it returns the {@link ErasureReceipt} instead.
     */
    Optional<ErasureReceipt> round(Job job, AcceptedErasure erasure) {
        Scope scope = erasure.allowed().scopes().get(0);
        Optional<ScopeRef> held = scopes.find(erasure.allowed().spaces().get(0), scope);
        if (erasure.dryRun() || held.isEmpty() || erasure.done().rounds() > 0) {
            return Optional.of(receipt(erasure, scope, held.map(rows::count).orElse(Map.of())));
        }
        QuarkusTransaction.joiningExisting().run(() -> erasePart(job, erasure, held.get()));
        return Optional.empty();
    }

    private void erasePart(Job job, AcceptedErasure erasure, ScopeRef scopeRef) {
        erasableRows.lock(erasure.allowed());
        rows.close(scopeRef);
        Map<String, Integer> counts = erasure.done().counts().isEmpty()
                ? rows.count(scopeRef)
                : erasure.done().counts();
        List<MemoryId> part = rows.someMemories(scopeRef);
        memories.remove(part);
        boolean last = rows.someMemories(scopeRef).isEmpty() && !rows.removeSomeTurns(scopeRef);
        if (last) {
            rows.remove(scopeRef);
            audit.record(scopeRef.spaceId(), job.userId(), "scope.erased", scopeRef.id());
            audit.record(job.spaceId(), job.userId(), "erasure.applied", job.id());
        }
        List<MemoryId> gone =
                Stream.concat(erasure.done().memories().stream(), part.stream()).toList();
        erasures.save(
                job,
                erasure.with(
                        new ErasureProgress(last ? 1 : 0, 0, gone, List.of(), List.of(), counts, List.of(), null)));
    }

    private ErasureReceipt receipt(AcceptedErasure erasure, Scope scope, Map<String, Integer> held) {
        boolean erased = erasure.done().rounds() > 0;
        Map<String, Map<String, Integer>> elsewhere = new TreeMap<>();
        erasure.spaceNames().forEach((space, name) -> {
            if (!erasure.allowed().spaces().contains(space)) {
                scopes.find(space, scope)
                        .map(rows::count)
                        .filter(counts -> counts.values().stream().anyMatch(count -> count > 0))
                        .ifPresent(counts -> elsewhere.put(name, counts));
            }
        });
        List<String> uncovered = rules.uncoveredColumns();
        int tokens = rows.tokens(erasure.allowed().userId(), scope);
        return new ErasureReceipt(
                erased ? Status.ERASED : held.isEmpty() ? Status.NOTHING_FOUND : Status.DRY_RUN,
                erasure.dryRun(),
                !erasure.dryRun() && held.isEmpty() && uncovered.isEmpty(),
                erased ? erasure.done().counts() : held,
                erasure.done().memories(),
                List.of(),
                List.of(),
                erased ? held : Map.of(),
                elsewhere,
                null,
                tokens == 0 ? Map.of() : Map.of("tokens.scopes", tokens),
                uncovered,
                ErasureReceipt.NOT_REACHED,
                erased && !held.isEmpty()
                        ? "What remains arrived after the erasure. Erase again to take it too."
                        : null);
    }
}
