package dev.cairn.domain.erasure;

import dev.cairn.core.erasure.PhraseMatcher;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.domain.memories.MemoryErasureRepository;
import dev.cairn.store.archive.ErasureMarkRepository;
import dev.cairn.store.archive.ForgetRequestRepository;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobHandler;
import dev.cairn.store.jobs.NextStep;
import dev.cairn.store.jobs.Stage;
import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Carries out an erasure in rounds. Each round scans everything that the erasure may touch and erases what it finds; a
 * round that finds nothing proves that the erasure is complete. Running a round twice does no harm.
 *
 * <p>Each round has a transaction of its own, because it needs the spaces' exclusive locks and the job's transaction
 * holds a shared one.
 */
@Singleton
class EraseHandler implements JobHandler {
    private final ErasureRequestRepository erasures;
    private final ForgetRequestRepository forgetRequests;
    private final ErasurePlanner planner;
    private final ErasureWriter writer;
    private final ErasureReporter reporter;
    private final ScopeEraser scopeEraser;
    private final ErasableRowRepository erasableRows;
    private final MemoryErasureRepository memories;
    private final ErasureMarkRepository marks;

    EraseHandler(
            ErasureRequestRepository erasures,
            ForgetRequestRepository forgetRequests,
            ErasurePlanner planner,
            ErasureWriter writer,
            ErasureReporter reporter,
            ScopeEraser scopeEraser,
            ErasableRowRepository erasableRows,
            MemoryErasureRepository memories,
            ErasureMarkRepository marks) {
        this.erasures = erasures;
        this.forgetRequests = forgetRequests;
        this.planner = planner;
        this.writer = writer;
        this.reporter = reporter;
        this.scopeEraser = scopeEraser;
        this.erasableRows = erasableRows;
        this.memories = memories;
        this.marks = marks;
    }

    @Override
    public Stage stage() {
        return Stage.ERASING;
    }

    @Override
    public Effect prepare(Job job) {
        AcceptedErasure erasure = erasures.of(job);
        try {
            return round(job, erasure)
                    .<Effect>map(receipt -> () -> end(job, erasure, receipt))
                    .orElse(() -> NextStep.again(null));
        } catch (CairnException refusal) {
            if (refusal.kind() != CairnException.Kind.UNAVAILABLE) {
                erasures.clear(job);
            }
            throw refusal;
        }
    }

    private NextStep end(Job job, AcceptedErasure erasure, ErasureReceipt receipt) {
        if (receipt.dryRun() && !erasure.dryRun() && !erasure.byPerson() && receipt.awaitsConfirmation()) {
            return NextStep.succeed(receipt.withForgetRequest(forgetRequests.hold(job)));
        }
        if (!receipt.awaitsConfirmation() || erasure.everything()) {
            erasures.clear(job);
        }
        if (!receipt.dryRun() && (erasure.everything() || !erasure.target().namesNothing())) {
            erasures.clearPreviews(job);
        }
        forgetRequests.settle(job, erasure.allowed());
        return NextStep.succeed(receipt);
    }

    /**
     * Runs one round, or one part of a long round. Returns the {@link ErasureReceipt} if the erasure has ended, and
     * empty if there is more to do.
     */
    private Optional<ErasureReceipt> round(Job job, AcceptedErasure erasure) {
        if (!erasableRows.isStillAllowed(erasure.allowed())) {
            throw CairnException.forbidden(
                    "role_required", "You can no longer write to one of this erasure's spaces; send it again.");
        }
        if (erasure.everything()) {
            return scopeEraser.round(job, erasure);
        }
        ErasureProgress done = erasure.done();
        Optional<ErasureReceipt> end = done.afterTurn() > 0
                ? Optional.empty()
                : done.rounds() == 0 ? begin(job, erasure) : reporter.verify(erasure);
        if (end.isEmpty()) {
            ErasurePlanner.Scan part = planner.scanPart(erasure.allowed(), erasure.target(), done);
            QuarkusTransaction.joiningExisting().run(() -> erase(job, erasure, part));
        }
        return end;
    }

    /**
     * Decides whether the erasure may start. Returns a preview's receipt if it is a dry run, names nothing or must wait
     * for a person. Returns empty if it goes ahead.
     */
    private Optional<ErasureReceipt> begin(Job job, AcceptedErasure erasure) {
        boolean previewOnly = erasure.dryRun() || erasure.target().namesNothing();
        Optional<ErasureReceipt> receipt = Optional.empty();
        if (previewOnly || erasure.askIfWide() || !erasure.byPerson()) {
            AcceptedErasure shown = erasure.upTo(erasableRows.now());
            ErasureReporter.Preview preview = reporter.preview(shown);
            if (previewOnly || preview.needsApproval(erasure.byPerson()) || !mayGoAhead(job, erasure, preview.plan())) {
                erasures.save(job, shown);
                receipt = Optional.of(reporter.receipt(shown, preview, !previewOnly));
            }
        }
        if (!previewOnly && (receipt.isEmpty() || !erasure.byPerson())) {
            mark(job, erasure, receipt.isEmpty());
        }
        return receipt;
    }

    /**
     * Stores hashes of the words to erase, so that they are also removed from turns that arrive later. If the erasure
     * does not go ahead yet, this is done only for the prompt that asked for it and the reply. Those two turns arrive
     * after the preview, so a later approval would not cover them.
     */
    private void mark(Job job, AcceptedErasure erasure, boolean goesAhead) {
        ErasureTarget target = erasure.target();
        List<String> wordings = planner.wordings(erasure.allowed(), target);
        PhraseMatcher words = PhraseMatcher.of(target.phrases()).and(PhraseMatcher.of(wordings));
        if (goesAhead) {
            marks.add(job, erasure.allowed(), words, target.sessions());
        }
        marks.addForExchange(
                job,
                erasure.allowed(),
                erasure.spaceNames().keySet(),
                words.and(PhraseMatcher.of(CopiedSentences.fragments(wordings))));
    }

    /**
     * Returns whether a person asked, or else whether the erasure and its memories lie wholly in the user's personal
     * space. Throws if an agent would erase a memory that a person decided on.
     */
    private boolean mayGoAhead(Job job, AcceptedErasure erasure, ErasurePlan plan) {
        requireRights(erasure, plan);
        return erasure.byPerson()
                || (erasure.allowed().spaces().equals(List.of(job.spaceId()))
                        && memories.existOnlyIn(job.spaceId(), plan.memories()));
    }

    private void requireRights(AcceptedErasure erasure, ErasurePlan plan) {
        if (!erasure.byPerson() && memories.anyDecidedByPerson(plan.memories())) {
            throw CairnException.forbidden(
                    "person_required",
                    "A person decided on a memory that this would erase, so only a person's token can do it."
                            + " Ask the user to run `cairn forget`.");
        }
    }

    private void erase(Job job, AcceptedErasure erasure, ErasurePlanner.Scan part) {
        erasableRows.lock(erasure.allowed());
        ErasureProgress done = erasure.done();
        ErasurePlan plan = planner.plan(erasure.allowed(), erasure.target(), done, part);
        requireRights(erasure, plan);
        Map<String, Integer> counts = ErasureReporter.sum(reporter.counts(erasure.allowed(), plan), done.counts());
        counts = ErasureReporter.sum(counts, writer.apply(job, erasure.allowed(), plan));
        List<MemoryId> gone = Stream.concat(done.memories().stream(), plan.memoriesInOrder().stream())
                .toList();
        erasures.save(
                job,
                erasure.with(new ErasureProgress(
                        done.rounds() + (part.stoppedAt() == 0 ? 1 : 0),
                        part.stoppedAt(),
                        gone,
                        plan.targetWordings(),
                        plan.removedWordings(),
                        counts,
                        done.candidates(),
                        done.note())));
    }
}
