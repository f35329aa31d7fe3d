package dev.cairn.domain.erasure;

import dev.cairn.core.archive.Span;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.erasure.ErasurePermissions;
import dev.cairn.core.erasure.PhraseMatcher;
import dev.cairn.core.erasure.PreviewCutoff;
import dev.cairn.core.text.RemovedRanges;
import dev.cairn.domain.erasure.DescriptionResolver.Candidate;
import dev.cairn.domain.erasure.DescriptionResolver.ResolvedDescription;
import dev.cairn.domain.memories.MemoryWriter;
import dev.cairn.store.archive.ForgetRequestRepository;
import dev.cairn.store.archive.ForgetRequestRepository.HiddenSpan;
import dev.cairn.store.archive.ForgetRequestRepository.Reason;
import dev.cairn.store.archive.ForgetRequestRepository.Request;
import dev.cairn.store.audit.AuditLog;
import dev.cairn.store.jobs.Job;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Hides what a request to forget matches, until a person says whether to erase it. */
@Singleton
public class ForgetRequestHider {
    /**
     * If no LLM chose among the search hits, only this many of the best are hidden. The rest are unlikely to be meant.
     */
    private static final int UNJUDGED_HITS = 3;

    private final ForgetRequestRepository requests;
    private final DescriptionResolver descriptionResolver;
    private final ErasurePlanner planner;
    private final ErasableRowRepository erasableRows;
    private final AuditLog audit;
    private final MemoryWriter memoryWriter;

    ForgetRequestHider(
            ForgetRequestRepository requests,
            DescriptionResolver descriptionResolver,
            ErasurePlanner planner,
            ErasableRowRepository erasableRows,
            AuditLog audit,
            MemoryWriter memoryWriter) {
        this.memoryWriter = memoryWriter;
        this.requests = requests;
        this.descriptionResolver = descriptionResolver;
        this.planner = planner;
        this.erasableRows = erasableRows;
        this.audit = audit;
    }

    /**
     * Finds the matches of the job's next request to forget, and returns an action that hides them, to run in the job's
     * transaction. Returns empty if no request is left.
     */
    public Optional<Runnable> prepare(Job job) {
        return requests.unresolved(job).map(request -> {
            ErasurePermissions allowed = ErasurePermissions.of(request.userId(), request.spaceId(), request.scopes());
            ResolvedDescription resolved =
                    descriptionResolver.resolve(job, allowed, Objects.requireNonNull(request.description()));
            ErasureTarget target = resolved.judged()
                    ? resolved.chosen()
                    : resolved.open().stream()
                            .limit(UNJUDGED_HITS)
                            .map(Candidate::target)
                            .reduce(ErasureTarget.NOTHING, ErasureTarget::and);
            // Add the memories that would be erased to the target, so that the sentences which they cite are hidden
            // too. Confirming the request would erase those sentences.
            ErasureTarget named = target.and(ErasureTarget.ofMemories(
                    planner.plan(allowed, target, ErasureProgress.NOTHING).memoriesInOrder()));
            PreviewCutoff cutoff = erasableRows.now();
            ErasurePlanner.Scan scanned = planner.scan(allowed.upTo(cutoff), named, ErasureProgress.NOTHING);
            return () -> hide(request, allowed.upTo(cutoff), named, scanned);
        });
    }

    /** Declines the request, and makes what it hid visible again. Needs a transaction. */
    public void decline(Request request, long userId) {
        erasableRows.lockScopes(ErasurePermissions.of(userId, request.spaceId(), request.scopes()));
        memoryWriter.show(request.id());
        requests.withdraw(request);
        audit.record(request.spaceId(), userId, "forget_request.declined", request.id());
    }

    /**
     * Hides the matches. Even without matches the request waits for a person, because its own words often state the
     * thing to forget.
     */
    private void hide(Request request, ErasurePermissions allowed, ErasureTarget target, ErasurePlanner.Scan scanned) {
        erasableRows.lockScopes(allowed);
        ErasurePlan plan = planner.plan(allowed, target, ErasureProgress.NOTHING, scanned);
        PhraseMatcher phrases = PhraseMatcher.of(target.phrases());
        List<HiddenSpan> spans = new ArrayList<>();
        plan.rewrites()
                .forEach(page -> page.forEach(rewrite -> {
                    addSpans(spans, rewrite.turn(), rewrite.cuts(), Reason.WORDS);
                    addSpans(spans, rewrite.turn(), phrases.find(rewrite.turn().text()), Reason.PHRASE);
                }));
        requests.hide(request, spans, Objects.requireNonNull(allowed.until()));
        memoryWriter.hide(request.id(), plan.memories());
        audit.record(request.spaceId(), request.userId(), "forget_request.found", request.id());
    }

    private static void addSpans(List<HiddenSpan> spans, Turn turn, RemovedRanges ranges, Reason reason) {
        ranges.all()
                .forEach(range -> spans.add(new HiddenSpan(new Span(turn.id(), range.start(), range.end()), reason)));
    }
}
