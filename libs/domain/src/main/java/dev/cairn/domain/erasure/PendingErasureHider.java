package dev.cairn.domain.erasure;

import dev.cairn.core.archive.Span;
import dev.cairn.core.erasure.ErasurePermissions;
import dev.cairn.core.erasure.PhraseMatcher;
import dev.cairn.core.erasure.PreviewCutoff;
import dev.cairn.domain.erasure.DescriptionResolver.Candidate;
import dev.cairn.domain.erasure.DescriptionResolver.ResolvedDescription;
import dev.cairn.domain.memories.MemoryWriter;
import dev.cairn.store.archive.ForgetRequestRepository;
import dev.cairn.store.archive.ForgetRequestRepository.Hidden;
import dev.cairn.store.archive.ForgetRequestRepository.Request;
import dev.cairn.store.archive.ForgetRequestRepository.Why;
import dev.cairn.store.audit.AuditLog;
import dev.cairn.store.jobs.Job;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Hides what a request to forget matches, until a person says whether to erase it. */
@Singleton
public class PendingErasureHider {
    /** With no LLM to judge them, only the best hits are likely to be what was meant. */
    private static final int UNJUDGED_HITS = 3;

    private final ForgetRequestRepository requests;
    private final DescriptionResolver descriptionResolver;
    private final ErasurePlanner erasurePlanner;
    private final ErasableRowRepository boundsRepository;
    private final AuditLog audit;
    private final MemoryWriter memoryWriter;

    PendingErasureHider(
            ForgetRequestRepository requests,
            DescriptionResolver descriptionResolver,
            ErasurePlanner erasurePlanner,
            ErasableRowRepository boundsRepository,
            AuditLog audit,
            MemoryWriter memoryWriter) {
        this.memoryWriter = memoryWriter;
        this.requests = requests;
        this.descriptionResolver = descriptionResolver;
        this.erasurePlanner = erasurePlanner;
        this.boundsRepository = boundsRepository;
        this.audit = audit;
    }

    /**
     * Resolves one request to forget that the job found; empty if there is none. Run the result in the job's
     * transaction.
     */
    public Optional<Runnable> prepare(Job job) {
        return requests.unresolved(job).map(request -> {
            ErasurePermissions bounds = ErasurePermissions.of(request.userId(), request.spaceId(), request.scopes());
            ResolvedDescription resolved =
                    descriptionResolver.resolve(job, bounds, Objects.requireNonNull(request.description()));
            ErasureTarget target = resolved.judged()
                    ? resolved.chosen()
                    : resolved.open().stream()
                            .limit(UNJUDGED_HITS)
                            .map(Candidate::target)
                            .reduce(ErasureTarget.NOTHING, ErasureTarget::and);
            // Confirming names the memories, which takes the sentences behind them: so those are hidden and shown too.
            ErasureTarget named = target.and(ErasureTarget.ofMemories(
                    erasurePlanner.preview(bounds, target).memoriesInOrder()));
            PreviewCutoff horizon = boundsRepository.now();
            ErasurePlanner.Scan scanned = erasurePlanner.scan(bounds.upTo(horizon), named, ErasureProgress.NOTHING);
            return () -> hide(request, bounds.upTo(horizon), named, scanned);
        });
    }

    /** Shows again what the request hid. Needs a transaction. */
    public void decline(Request request, long userId) {
        boundsRepository.lockScopes(ErasurePermissions.of(userId, request.spaceId(), request.scopes()));
        memoryWriter.show(request.id());
        requests.withdraw(request);
        audit.record(request.spaceId(), userId, "forget_request.declined", request.id());
    }

    /**
     * Hides the matches. The request waits for a person even with none, since its own words often state the thing to
     * forget.
     */
    private void hide(Request request, ErasurePermissions bounds, ErasureTarget target, ErasurePlanner.Scan scanned) {
        boundsRepository.lockScopes(bounds);
        ErasurePlan plan = erasurePlanner.plan(bounds, target, ErasureProgress.NOTHING, scanned);
        PhraseMatcher phrases = PhraseMatcher.of(target.phrases());
        List<Hidden> spans = new ArrayList<>();
        plan.rewrites()
                .forEachPage(page -> page.forEach(rewrite -> {
                    rewrite.spans().forEach(span -> spans.add(new Hidden(span, Why.WORDS)));
                    phrases.find(rewrite.turn().text())
                            .all()
                            .forEach(cut -> spans.add(
                                    new Hidden(new Span(rewrite.turn().id(), cut.start(), cut.end()), Why.PHRASE)));
                }));
        requests.hide(request, spans, Objects.requireNonNull(bounds.until()));
        memoryWriter.hide(request.id(), plan.memories());
        audit.record(request.spaceId(), request.userId(), "forget_request.found", request.id());
    }
}
