package dev.cairn.memory.erase;

import dev.cairn.core.archive.Span;
import dev.cairn.core.erasure.Horizon;
import dev.cairn.core.erasure.Phrases;
import dev.cairn.core.erasure.Reach;
import dev.cairn.core.erasure.Target;
import dev.cairn.memory.erase.Descriptions.Candidate;
import dev.cairn.memory.erase.Descriptions.Meaning;
import dev.cairn.store.audit.AuditLog;
import dev.cairn.store.erasure.ErasureOrders.Done;
import dev.cairn.store.erasure.ForgetRequests;
import dev.cairn.store.erasure.ForgetRequests.Hidden;
import dev.cairn.store.erasure.ForgetRequests.Request;
import dev.cairn.store.erasure.ForgetRequests.Why;
import dev.cairn.store.erasure.Reaches;
import dev.cairn.store.jobs.Job;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Hides what a request to forget matches, until a person says whether to erase it. */
@Singleton
public class Hiding {
    /** With no LLM to judge them, only the best hits are likely to be what was meant. */
    private static final int UNJUDGED_HITS = 3;

    private final ForgetRequests requests;
    private final Descriptions descriptions;
    private final Planner planner;
    private final Reaches reaches;
    private final AuditLog audit;

    Hiding(ForgetRequests requests, Descriptions descriptions, Planner planner, Reaches reaches, AuditLog audit) {
        this.requests = requests;
        this.descriptions = descriptions;
        this.planner = planner;
        this.reaches = reaches;
        this.audit = audit;
    }

    /** Takes up one request that the job has found; empty if there is none. The result runs in the job's transaction. */
    public Optional<Runnable> prepare(Job job) {
        return requests.unresolved(job).map(request -> {
            Reach reach = Reach.of(request.userId(), request.spaceId(), request.scopes());
            Meaning meaning = descriptions.resolve(job, reach, Objects.requireNonNull(request.description()));
            Target target = meaning.judged()
                    ? meaning.chosen()
                    : meaning.open().stream()
                            .limit(UNJUDGED_HITS)
                            .map(Candidate::target)
                            .reduce(Target.NOTHING, Target::and);
            // Confirming names the memories, which takes the sentences behind them: so those are hidden and shown too.
            Target named = target.and(new Target(
                    List.of(), List.of(), planner.preview(reach, target).memoriesInOrder(), List.of()));
            Horizon horizon = reaches.now();
            Planner.Scan scanned = planner.scan(reach.upTo(horizon), named, Done.NOTHING);
            return () -> hide(request, reach.upTo(horizon), named, scanned);
        });
    }

    /** Shows again what the request hid. Needs a transaction. */
    public void decline(Request request, long userId) {
        reaches.lockShelves(Reach.of(userId, request.spaceId(), request.scopes()));
        requests.withdraw(request);
        audit.record(request.spaceId(), userId, "forget_request.declined", request.id());
    }

    /** Even with no match the request waits, since its own words often say the thing. */
    private void hide(Request request, Reach reach, Target target, Planner.Scan scanned) {
        reaches.lockShelves(reach);
        Plan plan = planner.plan(reach, target, Done.NOTHING, scanned);
        Phrases phrases = Phrases.of(target.phrases());
        List<Hidden> spans = new ArrayList<>();
        plan.rewrites()
                .forEachPage(page -> page.forEach(rewrite -> {
                    rewrite.spans().forEach(span -> spans.add(new Hidden(span, Why.WORDS)));
                    phrases.find(rewrite.turn().text())
                            .all()
                            .forEach(cut -> spans.add(
                                    new Hidden(new Span(rewrite.turn().id(), cut.start(), cut.end()), Why.PHRASE)));
                }));
        requests.hide(request, plan.memories(), spans, Objects.requireNonNull(reach.until()));
        audit.record(request.spaceId(), request.userId(), "forget_request.found", request.id());
    }
}
