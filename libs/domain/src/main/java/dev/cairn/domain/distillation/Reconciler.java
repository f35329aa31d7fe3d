package dev.cairn.domain.distillation;

import dev.cairn.core.compare.Differences;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.domain.distillation.DecisionApplier.AdmittedDraft;
import dev.cairn.domain.distillation.ReconcileDecision.Action;
import dev.cairn.domain.llm.LlmCallAccount;
import dev.cairn.domain.memories.SimilarMemoryFinder;
import dev.cairn.domain.memories.SimilarMemoryFinder.SimilarMemory;
import dev.cairn.models.llm.LlmFailure;
import dev.cairn.models.llm.LlmFailure.Remedy;
import dev.cairn.search.index.MemoryIndexer;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobHandler.Effect;
import dev.cairn.store.jobs.NextStep;
import dev.cairn.store.memory.DraftRepository;
import dev.cairn.store.memory.MemoryRepository;
import dev.cairn.store.space.ScopeRepository;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * Compares a job's pending drafts (proposed memories that are not stored yet) with their neighbours (similar stored
 * memories), and writes them, a few at a time. The LLM is asked with no transaction open, so it is asked again about a
 * draft whose neighbours have changed meanwhile.
 */
@Singleton
class Reconciler {
    /** One LLM call gets at most this many drafts, so that a small model does not confuse them. */
    private static final int BATCH = 8;

    private static final int NEIGHBOURS = 5;

    private final DraftRepository drafts;
    private final MemoryIndexer indexer;
    private final MemoryRepository memories;
    private final ScopeRepository scopes;
    private final SimilarMemoryFinder similarMemories;
    private final StatementTimeResolver timeline;
    private final MemoryRelationJudge llmJudge;
    private final DecisionApplier applier;
    private final LlmRetryPolicy retryPolicy;

    Reconciler(
            DraftRepository drafts,
            MemoryIndexer indexer,
            MemoryRepository memories,
            ScopeRepository scopes,
            SimilarMemoryFinder similarMemories,
            StatementTimeResolver timeline,
            MemoryRelationJudge llmJudge,
            DecisionApplier applier,
            LlmRetryPolicy retryPolicy) {
        this.retryPolicy = retryPolicy;
        this.drafts = drafts;
        this.indexer = indexer;
        this.memories = memories;
        this.scopes = scopes;
        this.similarMemories = similarMemories;
        this.timeline = timeline;
        this.llmJudge = llmJudge;
        this.applier = applier;
    }

    /** Whether the LLM could be asked, and whether its reply was usable. */
    private enum LlmReply {
        USABLE,
        UNUSABLE,
        NONE
    }

    /** A draft, with the similar memories that were found before the scope was locked. */
    private record DraftInBatch(AdmittedDraft entry, List<Memory> seen) {
        boolean needsDecision() {
            return !seen.isEmpty() && !isRestatement(entry, seen);
        }
    }

    /** The LLM's decisions on the drafts that need one, in order. There may be fewer decisions than drafts. */
    private record Decisions(LlmReply reply, List<ReconcileDecision> inOrder) {}

    /**
     * Prepares the job's next step, which handles one batch of drafts, or returns empty if none is pending. If the LLM
     * keeps failing, the drafts are compared and written without it.
     */
    Optional<Effect> step(Job job, LlmCallAccount payer, DistilResult soFar) {
        List<DraftRepository.PendingDraft> waiting = drafts.of(job);
        if (waiting.isEmpty()) {
            return Optional.empty();
        }
        List<DraftInBatch> batch = waiting.stream()
                .limit(BATCH)
                .map(next -> new AdmittedDraft(
                        next.scopeRef(),
                        next.draft(),
                        indexer.embed(next.draft().claim())))
                .map(entry -> new DraftInBatch(entry, memories(neighbours(entry))))
                .toList();
        boolean mayWait = !retryPolicy.isLastAttempt(job) && retryPolicy.canWait(job, Duration.ZERO);
        try {
            Decisions decisions = askLlm(
                    payer, batch.stream().filter(DraftInBatch::needsDecision).toList(), mayWait);
            return Optional.of(() -> {
                drafts.remove(job);
                ReconcileReport report = commit(job, batch, decisions);
                waiting.stream().skip(BATCH).forEach(later -> drafts.add(job, later.scopeRef(), later.draft()));
                return NextStep.again(soFar.plus(report));
            });
        } catch (LlmFailure failure) {
            return Optional.of(retryPolicy.waitOrRetry(failure));
        }
    }

    /**
     * Asks the LLM about the drafts. If the LLM is busy or down, this throws when {@code mayWait} is set, and otherwise
     * returns no decisions.
     */
    private Decisions askLlm(LlmCallAccount payer, List<DraftInBatch> undecided, boolean mayWait) {
        List<MemoryRelationJudge.ClaimWithNeighbours> cases = undecided.stream()
                .map(draft -> new MemoryRelationJudge.ClaimWithNeighbours(
                        draft.entry().named().claim().content(),
                        timeline.said(draft.entry().scopeRef(), draft.entry().named()),
                        draft.seen()))
                .toList();
        if (cases.isEmpty()) {
            return new Decisions(LlmReply.USABLE, List.of());
        }
        // The second try asks about one case only, which avoids a context overflow and helps a small model.
        for (List<MemoryRelationJudge.ClaimWithNeighbours> asked : List.of(cases, cases.subList(0, 1))) {
            try {
                return new Decisions(LlmReply.USABLE, llmJudge.decide(payer, asked));
            } catch (LlmFailure failure) {
                if (failure.reason().remedy() == Remedy.WAIT && mayWait) {
                    throw failure;
                }
                if (failure.reason().remedy() != Remedy.ASK_AGAIN) {
                    return new Decisions(LlmReply.NONE, List.of());
                }
            }
        }
        return new Decisions(LlmReply.UNUSABLE, List.of());
    }

    private ReconcileReport commit(Job job, List<DraftInBatch> batch, Decisions decisions) {
        scopes.lock(batch.stream().map(draft -> draft.entry().scopeRef()));
        ReconcileReport report = ReconcileReport.EMPTY;
        int asked = 0;
        for (DraftInBatch draft : batch) {
            Optional<ReconcileDecision> decision = draft.needsDecision()
                    ? decisions.inOrder().stream().skip(asked++).findFirst()
                    : Optional.empty();
            Optional<ReconcileReport> settled = applyDecision(draft, decisions.reply(), decision, report.memoryIds());
            if (settled.isPresent()) {
                report = report.plus(settled.get());
            } else {
                drafts.add(job, draft.entry().scopeRef(), draft.entry().named());
            }
        }
        return report;
    }

    /**
     * Applies the decision on one draft, or returns empty if the LLM must be asked again. {@code siblings} are the
     * memories that earlier drafts of this batch have added, changed or confirmed.
     */
    private Optional<ReconcileReport> applyDecision(
            DraftInBatch draft, LlmReply reply, Optional<ReconcileDecision> decision, List<MemoryId> siblings) {
        AdmittedDraft entry = draft.entry();
        // Read the neighbours again, now under the lock. Leave out a sibling, because the model proposed it and this
        // draft as separate memories. Keep the sibling, though, if it probably states the same fact, or if it was
        // already one of the draft's neighbours before the lock.
        List<Memory> now = memories(neighbours(entry).stream()
                .filter(near -> near.sameFact()
                        || !siblings.contains(near.memory().id())
                        || draft.seen().stream()
                                .anyMatch(seen -> seen.id().equals(near.memory().id())))
                .toList());
        if (now.isEmpty() || isRestatement(entry, now)) {
            return Optional.of(applier.byRule(entry));
        }
        return switch (reply) {
            case NONE -> Optional.of(withoutLlm(entry, now));
            case UNUSABLE -> Optional.of(applier.byRuleAndFlag(entry, now.get(0)));
            case USABLE ->
                decision.filter(given -> stillApplies(given, draft.seen(), now))
                        .map(given -> applier.apply(entry, given, now));
        };
    }

    private ReconcileReport withoutLlm(AdmittedDraft entry, List<Memory> neighbours) {
        return neighbours.stream()
                .filter(memory -> memory.key().equals(entry.named().key()))
                .findFirst()
                .map(same -> applier.apply(
                        entry,
                        new ReconcileDecision(
                                Action.UPDATE, OptionalLong.of(same.id().value()), true),
                        neighbours))
                .orElseGet(() -> applier.byRule(entry));
    }

    /** Returns whether a decision still applies: no similar memory is new or changed, and its target is still there. */
    private static boolean stillApplies(ReconcileDecision decision, List<Memory> seen, List<Memory> now) {
        List<Long> versionsSeen =
                seen.stream().map(memory -> memory.current().id()).toList();
        boolean targetGone =
                decision.among(seen).isPresent() && decision.among(now).isEmpty();
        return !targetGone
                && now.stream()
                        .allMatch(
                                memory -> versionsSeen.contains(memory.current().id()));
    }

    /**
     * Finds the memories to compare with the draft. A memory with the suggested key comes first, however dissimilar.
     */
    private List<SimilarMemory> neighbours(AdmittedDraft entry) {
        List<SimilarMemory> near = new ArrayList<>();
        Stream.ofNullable(entry.named().key())
                .flatMap(key -> memories.activeWithKey(entry.scopeRef(), key).stream())
                .forEach(holder -> near.add(new SimilarMemory(holder, true, true)));
        similarMemories.rated(entry.scopeRef(), entry.named().claim(), entry.embedding(), NEIGHBOURS).stream()
                .filter(other -> other.close()
                        && !other.memory().key().equals(entry.named().key()))
                .forEach(near::add);
        return near;
    }

    private static boolean isRestatement(AdmittedDraft entry, List<Memory> neighbours) {
        String content = entry.named().claim().content();
        return neighbours.stream()
                .anyMatch(
                        memory -> Differences.between(memory.content(), content).isEmpty());
    }

    private static List<Memory> memories(List<SimilarMemory> near) {
        return near.stream().map(SimilarMemory::memory).toList();
    }
}
