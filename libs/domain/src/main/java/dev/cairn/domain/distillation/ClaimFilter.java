package dev.cairn.domain.distillation;

import dev.cairn.core.compare.Differences;
import dev.cairn.core.identity.Actor;
import dev.cairn.core.memory.Draft;
import dev.cairn.core.review.ReviewReason;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.domain.memories.MemoryAdmissionService;
import dev.cairn.domain.memories.ReviewQueue;
import dev.cairn.domain.memories.WriteResult;
import dev.cairn.domain.screening.GateDecision;
import dev.cairn.domain.screening.ScreeningService;
import dev.cairn.store.memory.DraftRepository.PendingDraft;
import dev.cairn.store.memory.EvidenceRepository;
import dev.cairn.store.memory.MemoryRepository;
import dev.cairn.store.space.ScopeRepository;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Sorts out the proposed memories that failed {@link ClaimChecker}'s checks or that the admission gate (the content
 * check on every new memory) does not admit. Each is dropped, rejected or held for review. Needs a transaction.
 */
@Singleton
class ClaimFilter {
    private final ScreeningService screeningService;
    private final MemoryAdmissionService admission;
    private final ReviewQueue queue;
    private final ScopeRepository scopes;
    private final DistillationScopeRepository projects;
    private final MemoryRepository memories;
    private final EvidenceRepository evidence;

    ClaimFilter(
            ScreeningService screeningService,
            MemoryAdmissionService admission,
            ReviewQueue queue,
            ScopeRepository scopes,
            DistillationScopeRepository projects,
            MemoryRepository memories,
            EvidenceRepository evidence) {
        this.evidence = evidence;
        this.projects = projects;
        this.memories = memories;
        this.screeningService = screeningService;
        this.admission = admission;
        this.queue = queue;
        this.scopes = scopes;
    }

    /** The memories that passed and must next be compared with the stored ones, and a report on those that did not. */
    public record FilterResult(List<PendingDraft> admitted, ReconcileReport report) {}

    FilterResult screen(ScopeRef scopeRef, List<CheckedClaim> proposals, Actor actor, boolean forceReview) {
        ScopeRef widest = proposals.stream().anyMatch(CheckedClaim::everywhere) && projects.reachesGlobal(scopeRef)
                ? scopes.open(scopeRef.spaceId(), Scope.GLOBAL)
                : scopeRef;
        if (!widest.equals(scopeRef)) {
            scopes.lock(Stream.of(scopeRef, widest));
        }
        List<PendingDraft> admitted = new ArrayList<>();
        ReconcileReport report = ReconcileReport.EMPTY;
        for (CheckedClaim checked : proposals) {
            Draft said = checked.draft(actor, forceReview);
            Draft draft = said.withClaim(said.claim().withMetadata(evidence.metadata(said.evidence())));
            ScopeRef home = checked.everywhere() ? widest : scopeRef;
            Optional<ReconcileReport> stopped = stop(home, checked, changes(home, draft) ? draft : draft.withKey(null));
            if (stopped.isPresent()) {
                report = report.plus(stopped.get());
            } else {
                admitted.add(new PendingDraft(home, draft));
            }
        }
        return new FilterResult(admitted, report.plus(ReconcileReport.proposed(proposals.size())));
    }

    /**
     * Returns whether an active memory has the draft's key and a different text. If such a draft is held for review it
     * keeps its key, so that approving it creates that memory's next version.
     */
    private boolean changes(ScopeRef scopeRef, Draft draft) {
        return Optional.ofNullable(draft.key())
                .flatMap(key -> memories.activeWithKey(scopeRef, key))
                .filter(known -> !Differences.between(
                                known.claim().content(), draft.claim().content())
                        .isEmpty())
                .isPresent();
    }

    private Optional<ReconcileReport> stop(ScopeRef scopeRef, CheckedClaim checked, Draft draft) {
        ClaimProblem objection = checked.objection();
        if (objection != null && !objection.reviewable()) {
            return Optional.of(ReconcileReport.dropped(objection.label()));
        }
        scopes.lock(scopeRef);
        // Hold a claim with an objection for review, unless the admission gate would reject it anyway. If the same text
        // is already in review, or a person has discarded it, hold() reuses that review item.
        boolean doubted = objection != null
                && screeningService
                                .judge(scopeRef, draft.claim(), draft.confidence())
                                .decision()
                        != GateDecision.REJECT;
        Optional<WriteResult> result = objection != null && doubted
                ? Optional.of(hold(scopeRef, draft, objection))
                : admission.screen(scopeRef, draft, Optional.empty());
        result.ifPresent(held -> admission.suggestKey(held, checked.key()));
        return result.map(stopped -> ReconcileReport.stopped(checked.position(), stopped, doubted));
    }

    private WriteResult hold(ScopeRef scopeRef, Draft draft, ClaimProblem objection) {
        ReviewReason doubt = objection == ClaimProblem.PLANTED_EVIDENCE
                ? ReviewReason.refusal(objection.label(), objection.reason())
                : ReviewReason.of(objection.label(), objection.reason());
        return queue.findPendingOrDiscarded(scopeRef, draft)
                .map(WriteResult::held)
                .orElseGet(() -> admission.hold(scopeRef, draft, Optional.empty(), doubt));
    }
}
