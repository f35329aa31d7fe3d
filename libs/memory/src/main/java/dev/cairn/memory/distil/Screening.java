package dev.cairn.memory.distil;

import dev.cairn.core.gate.Decision;
import dev.cairn.core.identity.Actor;
import dev.cairn.core.memory.Draft;
import dev.cairn.core.review.Doubt;
import dev.cairn.core.scope.Shelf;
import dev.cairn.memory.admission.Admission;
import dev.cairn.memory.intake.Intake;
import dev.cairn.memory.intake.WriteResult;
import dev.cairn.memory.reconcile.Report;
import dev.cairn.memory.review.ReviewQueue;
import dev.cairn.store.space.Shelves;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Drops, refuses or holds what the checks or the gate object to, whoever proposed it. Needs a transaction. */
@Singleton
public class Screening {
    private final Admission admission;
    private final Intake intake;
    private final ReviewQueue queue;
    private final Shelves shelves;

    Screening(Admission admission, Intake intake, ReviewQueue queue, Shelves shelves) {
        this.admission = admission;
        this.intake = intake;
        this.queue = queue;
        this.shelves = shelves;
    }

    /** The drafts that go on to be reconciled, and what became of the others. */
    public record Screened(List<Draft> admitted, Report report) {}

    Screened screen(Shelf shelf, List<Checked> proposals, Actor actor, boolean forceReview) {
        List<Draft> admitted = new ArrayList<>();
        Report report = Report.EMPTY;
        for (Checked checked : proposals) {
            Draft draft = checked.draft(actor, forceReview);
            Optional<Report> stopped = stop(shelf, checked, draft.withKey(null));
            if (stopped.isPresent()) {
                report = report.plus(stopped.get());
            } else {
                admitted.add(draft);
            }
        }
        return new Screened(admitted, report.plus(Report.proposed(proposals.size())));
    }

    private Optional<Report> stop(Shelf shelf, Checked checked, Draft draft) {
        Objection objection = checked.objection();
        if (objection != null && !objection.reviewable()) {
            return Optional.of(Report.dropped(objection.label()));
        }
        shelves.lock(shelf);
        // The gate's refusal outranks a doubt, and so does a person's earlier answer about the same words.
        boolean doubted = objection != null
                && admission.judge(shelf, draft.claim(), draft.confidence()).decision() != Decision.REJECT;
        Optional<WriteResult> result = objection != null && doubted
                ? Optional.of(hold(shelf, draft, objection))
                : intake.screen(shelf, draft, Optional.empty());
        result.ifPresent(held -> intake.name(held, checked.key()));
        return result.map(stopped -> Report.stopped(checked.position(), stopped, doubted));
    }

    private WriteResult hold(Shelf shelf, Draft draft, Objection objection) {
        Doubt doubt = objection == Objection.PLANTED_EVIDENCE
                ? Doubt.refusal(objection.label(), objection.reason())
                : Doubt.of(objection.label(), objection.reason());
        return queue.earlier(shelf, draft)
                .map(WriteResult::held)
                .orElseGet(() -> intake.hold(shelf, draft, Optional.empty(), doubt));
    }
}
