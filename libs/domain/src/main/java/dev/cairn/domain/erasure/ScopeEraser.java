package dev.cairn.domain.erasure;

import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.domain.erasure.ErasureReceipt.Status;
import dev.cairn.domain.erasure.ErasureRequestRepository.Done;
import dev.cairn.domain.erasure.ErasureRequestRepository.Order;
import dev.cairn.domain.memories.ErasedMemoryRepository;
import dev.cairn.store.Database;
import dev.cairn.store.audit.AuditLog;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.space.ScopeRepository;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Erases all that a scope holds, a part to a transaction, and then the scope itself. Call it with no transaction open. */
@Singleton
class ScopeEraser {
    private final Database database;
    private final ScopeRepository scopes;
    private final ScopeErasureRepository rows;
    private final ErasedMemoryRepository memories;
    private final ErasureBoundsRepository bounds;
    private final ErasureRequestRepository orders;
    private final CatalogueCoverage coverage;
    private final AuditLog audit;

    ScopeEraser(
            Database database,
            ScopeRepository scopes,
            ScopeErasureRepository rows,
            ErasedMemoryRepository memories,
            ErasureBoundsRepository bounds,
            ErasureRequestRepository orders,
            CatalogueCoverage coverage,
            AuditLog audit) {
        this.database = database;
        this.scopes = scopes;
        this.rows = rows;
        this.memories = memories;
        this.bounds = bounds;
        this.orders = orders;
        this.coverage = coverage;
        this.audit = audit;
    }

    /** Empty when this round erased something, so that another must follow. */
    Optional<ErasureReceipt> round(Job job, Order order) {
        Scope scope = order.reach().scopes().get(0);
        Optional<ScopeRef> held = scopes.find(order.reach().spaces().get(0), scope);
        if (order.dryRun() || held.isEmpty() || order.done().rounds() > 0) {
            return Optional.of(receipt(order, scope, held.map(rows::count).orElse(Map.of())));
        }
        return database.inTransaction(() -> {
            erasePart(job, order, held.get());
            return Optional.empty();
        });
    }

    private void erasePart(Job job, Order order, ScopeRef scopeRef) {
        bounds.lock(order.reach());
        rows.close(scopeRef);
        Map<String, Integer> counts = order.done().counts().isEmpty()
                ? rows.count(scopeRef)
                : order.done().counts();
        List<MemoryId> part = rows.someMemories(scopeRef);
        memories.remove(part);
        boolean last = rows.someMemories(scopeRef).isEmpty() && !rows.removeSomeTurns(scopeRef);
        if (last) {
            rows.remove(scopeRef);
            audit.record(scopeRef.spaceId(), job.userId(), "scope.erased", scopeRef.id());
            audit.record(job.spaceId(), job.userId(), "erasure.applied", job.id());
        }
        List<MemoryId> gone =
                Stream.concat(order.done().memories().stream(), part.stream()).toList();
        orders.save(job, order.with(new Done(last ? 1 : 0, 0, gone, List.of(), List.of(), counts, List.of(), null)));
    }

    private ErasureReceipt receipt(Order order, Scope scope, Map<String, Integer> held) {
        boolean erased = order.done().rounds() > 0;
        Map<String, Map<String, Integer>> elsewhere = new TreeMap<>();
        order.readable().forEach((space, name) -> {
            if (!order.reach().spaces().contains(space)) {
                scopes.find(space, scope).ifPresent(other -> elsewhere.put(name, rows.count(other)));
            }
        });
        List<String> uncovered = coverage.uncovered();
        int tokens = rows.tokens(order.reach().userId(), scope);
        return new ErasureReceipt(
                erased ? Status.ERASED : held.isEmpty() ? Status.NOTHING_FOUND : Status.DRY_RUN,
                order.dryRun(),
                !order.dryRun() && held.isEmpty() && uncovered.isEmpty(),
                erased ? order.done().counts() : held,
                order.done().memories(),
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
