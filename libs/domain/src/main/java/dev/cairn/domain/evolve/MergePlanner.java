package dev.cairn.domain.evolve;

import dev.cairn.core.compare.CanonicalText;
import dev.cairn.core.compare.ComparedText;
import dev.cairn.core.compare.Differences;
import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.review.ReviewReason;
import dev.cairn.core.text.Labelled;
import dev.cairn.domain.evolve.EvolveMemoryRepository.MemoryUsage;
import dev.cairn.domain.evolve.ProposalMemory.Part;
import dev.cairn.domain.memories.SimilarMemoryFinder;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Plans which memories to merge as duplicates, and which to flag for review as possible contradictions. One instance
 * handles one group of memories, and makes sure that its plans do not conflict.
 */
final class MergePlanner {
    private static final String RESTATED = "They say the same, apart from case, punctuation, grammar or word order.";

    /** Longer texts go to a person, because the model would see only a part of them. */
    private static final int MAX_JUDGED_CHARS = 1000;

    private static final int PAIRS_PER_CALL = 10;

    /**
     * A memory is not flagged if at least this many other texts each differ from it in one value. They are then taken
     * for entries of a list, such as of hosts, and not for contradictions.
     */
    private static final int MIN_LIST_ENTRIES = 3;

    /**
     * A similar memory, and how it compares with the one being examined. {@code rival} is true if the two differ in
     * exactly one value, such as a number or a name.
     */
    record ComparedMemory(Memory memory, MergeSimilarity comparison, boolean rival, double similarity) {
        static ComparedMemory of(Memory memory, ComparedText examined, ComparedText theirs, double similarity) {
            MergeSimilarity comparison = MergeSimilarity.of(examined, theirs);
            return new ComparedMemory(
                    memory,
                    comparison,
                    comparison == MergeSimilarity.DIFFERS && Differences.differInOneValue(examined, theirs),
                    similarity);
        }
    }

    private record Pair(Memory kept, Memory other, double similarity) {}

    record Question(long id, String first, String second) {}

    enum Verdict implements Labelled {
        SAME,
        CONTRADICTS,
        DISTINCT
    }

    private final EvolveRunContext run;
    private final Map<MemoryId, MemoryUsage> usages;
    private final boolean consolidating;
    private final double threshold;
    private final Set<MemoryId> taken = new HashSet<>();
    private final List<ProposalPlan> plans = new ArrayList<>();
    private final List<Pair> reworded = new ArrayList<>();

    MergePlanner(EvolveRunContext run, Map<MemoryId, MemoryUsage> usages, double defaultThreshold) {
        this.run = run;
        this.usages = usages;
        this.consolidating = run.request().threshold() != null;
        this.threshold = Objects.requireNonNullElse(run.request().threshold(), defaultThreshold);
    }

    /**
     * Plans merges and flags for one memory. False if the next run must look at it again, because a duplicate is part
     * of another proposal or the limit on flags is reached.
     */
    boolean consider(Memory memory, List<ComparedMemory> neighbours) {
        if (taken.contains(memory.id())) {
            return true;
        }
        List<ComparedMemory> same = neighbours.stream()
                .filter(near -> near.comparison() == MergeSimilarity.RESTATES && canMerge(memory, near.memory()))
                .filter(near -> !consolidating || near.similarity() >= threshold)
                .toList();
        List<ComparedMemory> free = same.stream().filter(this::isFree).toList();
        if (!free.isEmpty()) {
            mergeAll(memory, free);
        } else if (same.isEmpty()) {
            Optional<ComparedMemory> closest = neighbours.stream()
                    .filter(near -> near.comparison() == MergeSimilarity.REWORDS
                            || (near.comparison() == MergeSimilarity.VARIES && run.hasLlm()))
                    .filter(near -> near.similarity() >= threshold && isFree(near) && canMerge(memory, near.memory()))
                    .filter(near ->
                            !usage(memory).comparedWith().contains(near.memory().id()))
                    .max(Comparator.comparingDouble(ComparedMemory::similarity));
            if (closest.isEmpty()) {
                return flagNearMiss(memory, neighbours);
            }
            mergeWordings(memory, closest.get());
        }
        return free.size() == same.size();
    }

    /** Asks the LLM about the pairs that rules could not decide, and returns all proposals of the batch. */
    List<ProposalDraft> proposalDrafts() {
        for (int from = 0; from < reworded.size(); from += PAIRS_PER_CALL) {
            List<Pair> pairs = reworded.subList(from, Math.min(from + PAIRS_PER_CALL, reworded.size()));
            List<Question> questions = IntStream.range(0, pairs.size())
                    .mapToObj(id -> new Question(
                            id, text(pairs.get(id).kept()), text(pairs.get(id).other())))
                    .filter(asked ->
                            Math.max(asked.first().length(), asked.second().length()) <= MAX_JUDGED_CHARS)
                    .toList();
            Map<Long, Verdict> verdicts =
                    run.verdicts(EvolveRunContext.Task.COMPARE_WORDINGS, "pairs", questions, Verdict.class);
            for (int id = 0; id < pairs.size(); id++) {
                settle(pairs.get(id), Optional.ofNullable(verdicts.get((long) id)));
            }
        }
        return plans.stream().map(ProposalDraft::of).toList();
    }

    private void settle(Pair pair, Optional<Verdict> verdict) {
        if (verdict.isEmpty()) {
            plans.add(merge("They are worded alike, and rules cannot tell whether they mean the same.", pair)
                    .forAPerson());
        } else if (verdict.get() == Verdict.SAME) {
            plans.add(merge("They are worded alike, and the LLM found that they mean the same.", pair));
        } else if (verdict.get() == Verdict.CONTRADICTS && !consolidating) {
            ReviewReason doubt = ReviewReason.of(
                    "contradiction",
                    "The LLM found that it contradicts memory " + pair.kept().id() + ".");
            flag(pair.other(), doubt.against(pair.kept().id()), pair.kept(), pair.similarity());
        }
    }

    /**
     * Plans the merge of duplicates. A duplicate that {@link SafetyCheck} protects, such as a pinned one, gets a
     * proposal of its own, so that a veto of that proposal does not block the other merges.
     */
    private void mergeAll(Memory memory, List<ComparedMemory> duplicates) {
        List<ComparedMemory> group = Stream.concat(
                        Stream.of(new ComparedMemory(memory, MergeSimilarity.RESTATES, false, 1)), duplicates.stream())
                .sorted(Comparator.comparing(ComparedMemory::memory, bestFirst()))
                .toList();
        group.forEach(near -> taken.add(near.memory().id()));
        List<ComparedMemory> plain =
                group.stream().filter(near -> !isProtected(near.memory())).toList();
        ComparedMemory best = group.get(0);
        group.stream()
                .skip(1)
                .filter(near -> isProtected(near.memory()) || near.equals(plain.get(0)))
                .forEach(near -> mergeInto(best, List.of(near)));
        if (!plain.isEmpty()) {
            mergeInto(plain.get(0), plain.subList(1, plain.size()));
        }
    }

    private void mergeInto(ComparedMemory kept, List<ComparedMemory> others) {
        List<ProposalMemory> subjects = new ArrayList<>(List.of(ProposalMemory.of(Part.KEPT, kept.memory())));
        others.stream()
                .filter(near -> keepsDetail(kept.memory(), near.memory()))
                .forEach(near -> subjects.add(ProposalMemory.of(Part.RETIRED, near.memory())
                        .alike(Math.min(near.similarity(), kept.similarity()))));
        if (subjects.size() > 1) {
            plans.add(ProposalPlan.of(ProposalKind.MERGE, RESTATED, subjects));
        }
    }

    /**
     * Notes two similarly worded memories as a possible merge, which would keep the one that says more. An added word
     * may deny or narrow a fact, so the LLM or a person decides later.
     */
    private void mergeWordings(Memory memory, ComparedMemory near) {
        Memory other = near.memory();
        boolean fuller = MergeSimilarity.isFuller(text(memory), text(other));
        boolean shorter = MergeSimilarity.isFuller(text(other), text(memory));
        Pair pair = fuller || (!shorter && bestFirst().compare(memory, other) < 0)
                ? new Pair(memory, other, near.similarity())
                : new Pair(other, memory, near.similarity());
        if (!keepsDetail(pair.kept(), pair.other())) {
            return;
        }
        taken.addAll(List.of(memory.id(), other.id()));
        reworded.add(pair);
    }

    /**
     * Plans a review flag if the memory is a near miss: it differs from an earlier memory in one value. Ordinary writes
     * are flagged when stored, so this catches edits, approvals and imports. Returns false only if a flag is needed and
     * the run has reached its limit of flags.
     */
    private boolean flagNearMiss(Memory memory, List<ComparedMemory> neighbours) {
        MemoryUsage usage = usage(memory);
        if (consolidating || usage.inReview() || (usage.askedAbout() && memory.latestVersion() == 1)) {
            return true;
        }
        List<ComparedMemory> rivals =
                neighbours.stream().filter(ComparedMemory::rival).toList();
        if (rivals.stream()
                        .map(near -> CanonicalText.keepingCase(text(near.memory())))
                        .distinct()
                        .count()
                >= MIN_LIST_ENTRIES) {
            return true;
        }
        List<ComparedMemory> earlier = rivals.stream()
                .filter(near -> isFree(near)
                        && near.memory().current().id() < memory.current().id())
                .filter(near -> !usage.comparedWith().contains(near.memory().id()))
                .toList();
        Optional<ReviewReason> doubt = SimilarMemoryFinder.nearMiss(
                memory.claim(), earlier.stream().map(ComparedMemory::memory).toList());
        if (doubt.isPresent() && !run.mayFlag()) {
            return false;
        }
        doubt.ifPresent(found -> earlier.stream()
                .filter(near -> near.memory().id().equals(found.related()))
                .forEach(near -> flag(memory, found, near.memory(), near.similarity())));
        return true;
    }

    private void flag(Memory memory, ReviewReason doubt, Memory other, double similarity) {
        plans.add(ProposalPlan.flag(
                doubt,
                List.of(
                        ProposalMemory.of(Part.QUESTIONED, memory),
                        ProposalMemory.of(Part.SOURCE, other).alike(similarity))));
    }

    private static ProposalPlan merge(String cause, Pair pair) {
        return ProposalPlan.of(
                ProposalKind.MERGE,
                cause,
                List.of(
                        ProposalMemory.of(Part.KEPT, pair.kept()),
                        ProposalMemory.of(Part.RETIRED, pair.other()).alike(pair.similarity())));
    }

    /**
     * Orders duplicates so that the best one to keep comes first. Among otherwise equal ones, a memory in review is
     * preferred, because archiving it would close its review item.
     */
    private Comparator<Memory> bestFirst() {
        return Comparator.comparing((Memory memory) -> !isProtected(memory))
                .thenComparing(memory -> memory.claim().detail() == null)
                .thenComparing(memory -> memory.claim().origin().isUntrusted())
                .thenComparingInt(memory -> -memory.claim().importance())
                .thenComparing(memory -> memory.claim().kind() != Kind.PROFILE)
                .thenComparing(memory -> !usage(memory).inReview())
                .thenComparing(memory -> !memory.keyGiven())
                .thenComparingLong(memory -> memory.id().value());
    }

    /**
     * Returns whether two memories may merge: their expiry and metadata must be equal, and episodes must be from the
     * same day.
     */
    private static boolean canMerge(Memory one, Memory other) {
        boolean episode = one.claim().kind() == Kind.EPISODE || other.claim().kind() == Kind.EPISODE;
        return one.claim().canMergeWith(other.claim())
                && (!episode
                        || one.current()
                                .validFrom()
                                .truncatedTo(ChronoUnit.DAYS)
                                .equals(other.current().validFrom().truncatedTo(ChronoUnit.DAYS)));
    }

    private static boolean keepsDetail(Memory kept, Memory retired) {
        String detail = retired.claim().detail();
        return detail == null || detail.equals(kept.claim().detail());
    }

    private static boolean isProtected(Memory memory) {
        return SafetyCheck.whyProtected(memory).isPresent();
    }

    private static String text(Memory memory) {
        return memory.content();
    }

    private boolean isFree(ComparedMemory near) {
        return !taken.contains(near.memory().id());
    }

    private MemoryUsage usage(Memory memory) {
        return usages.getOrDefault(memory.id(), MemoryUsage.NONE);
    }
}
