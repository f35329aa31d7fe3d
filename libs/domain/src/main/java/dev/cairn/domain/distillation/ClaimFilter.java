package dev.cairn.domain.distillation;

import dev.cairn.core.identity.Actor;
import dev.cairn.core.memory.Draft;
import dev.cairn.core.review.ReviewReason;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.domain.memories.MemoryIntake;
import dev.cairn.domain.memories.ReviewQueue;
import dev.cairn.domain.memories.WriteResult;
import dev.cairn.domain.screening.GateDecision;
import dev.cairn.domain.screening.ScreeningService;
import dev.cairn.store.space.ScopeRepository;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Drops, refuses or holds what the checks or the gate object to, whoever proposed it. Needs a transaction. */
@Singleton
class ClaimFilter {
    private final ScreeningService screeningService;
    private final MemoryIntake memoryIntake;
    private final ReviewQueue queue;
    private final ScopeRepository scopes;

    ClaimFilter(
            ScreeningService screeningService, MemoryIntake memoryIntake, ReviewQueue queue, ScopeRepository scopes) {
        this.screeningService = screeningService;
        this.memoryIntake = memoryIntake;
        this.queue = queue;
        this.scopes = scopes;
    }

    /** The drafts that go on to be reconciled, and what became of the others. */
    public record Screened(List<Draft> admitted, ReconcileReport report) {}

    Screened screen(ScopeRef scopeRef, List<CheckedClaim> proposals, Actor actor, boolean forceReview) {
        List<Draft> admitted = new ArrayList<>();
        ReconcileReport report = ReconcileReport.EMPTY;
        for (CheckedClaim checked : proposals) {
            Draft draft = checked.draft(actor, forceReview);
            Optional<ReconcileReport> stopped = stop(scopeRef, checked, draft.withKey(null));
            if (stopped.isPresent()) {
                report = report.plus(stopped.get());
            } else {
                admitted.add(draft);
            }
        }
        return new Screened(admitted, report.plus(ReconcileReport.proposed(proposals.size())));
    }

    private Optional<ReconcileReport> stop(ScopeRef scopeRef, CheckedClaim checked, Draft draft) {
        ClaimObjection objection = checked.objection();
        if (objection != null && !objection.reviewable()) {
            return Optional.of(ReconcileReport.dropped(objection.label()));
        }
        scopes.lock(scopeRef);
        // The gate's refusal outranks a doubt, and so does a person's earlier answer about the same words.
        boolean doubted = objection != null
                && screeningService
                                .judge(scopeRef, draft.claim(), draft.confidence())
                                .decision()
                        != GateDecision.REJECT;
        Optional<WriteResult> result = objection != null && doubted
                ? Optional.of(hold(scopeRef, draft, objection))
                : memoryIntake.screen(scopeRef, draft, Optional.empty());
        result.ifPresent(held -> memoryIntake.name(held, checked.key()));
        return result.map(stopped -> ReconcileReport.stopped(checked.position(), stopped, doubted));
    }

    private WriteResult hold(ScopeRef scopeRef, Draft draft, ClaimObjection objection) {
        ReviewReason doubt = objection == ClaimObjection.PLANTED_EVIDENCE
                ? ReviewReason.refusal(objection.label(), objection.reason())
                : ReviewReason.of(objection.label(), objection.reason());
        return queue.earlier(scopeRef, draft)
                .map(WriteResult::held)
                .orElseGet(() -> memoryIntake.hold(scopeRef, draft, Optional.empty(), doubt));
    }
}
