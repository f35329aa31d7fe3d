package dev.cairn.domain.erasure;

import dev.cairn.core.erasure.ErasurePermissions;
import dev.cairn.core.erasure.PhraseMatcher;
import dev.cairn.domain.erasure.ErasureReceipt.Item;
import dev.cairn.domain.erasure.ErasureReceipt.Status;
import dev.cairn.domain.memories.MemoryErasureRepository;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Counts what an erasure would remove, verifies that a finished erasure left nothing, and writes the receipts. */
@Singleton
class ErasureReporter {
    /**
     * The most times that an erasure scans and erases. Each round after the first finds only what was written during
     * the previous one, so needing more means that someone keeps writing the erased words.
     */
    private static final int MAX_ROUNDS = 4;

    /**
     * An erasure that exceeds any of these counts needs a person's confirmation, if an agent asked for it or the caller
     * set {@code askIfWide}.
     */
    private static final Map<String, Integer> MAX_WITHOUT_APPROVAL =
            Map.of("memories", 5, "turns", 10, "spans", 50, "items", 10, "experiences", 10, "task_checkpoints", 10);

    /**
     * What an erasure would remove now.
     *
     * @param copies the matches in tables other than turns and memories
     * @param elsewhere the counts of the matches that the erasure would leave, by the name of their space
     */
    record Preview(
            ErasurePlan plan,
            Map<String, Integer> counts,
            ColumnScanner.Found copies,
            Map<String, Map<String, Integer>> elsewhere) {
        boolean needsApproval(boolean byPerson) {
            Map<String, Integer> all = sum(counts, copies.work());
            // For an agent, also count the matches that the erasure would leave in other spaces. If the words are all
            // over a team's space, a person should decide.
            Map<String, Integer> counted =
                    byPerson ? all : elsewhere.values().stream().reduce(all, ErasureReporter::sum);
            return MAX_WITHOUT_APPROVAL.entrySet().stream()
                    .anyMatch(most -> counted.getOrDefault(most.getKey(), 0) > most.getValue());
        }
    }

    private final ErasurePlanner planner;
    private final ErasableRowRepository erasableRows;
    private final MemoryErasureRepository memories;
    private final ColumnScanner columnScanner;
    private final ErasureRuleRegistry rules;

    ErasureReporter(
            ErasurePlanner planner,
            ErasableRowRepository erasableRows,
            MemoryErasureRepository memories,
            ColumnScanner columnScanner,
            ErasureRuleRegistry rules) {
        this.planner = planner;
        this.erasableRows = erasableRows;
        this.memories = memories;
        this.columnScanner = columnScanner;
        this.rules = rules;
    }

    Preview preview(AcceptedErasure erasure) {
        ErasurePlan plan = planner.plan(erasure.allowed(), erasure.target(), ErasureProgress.NOTHING);
        ColumnScanner.Found copies = columnScanner.find(erasure.allowed(), plan.copiedPhrases());
        return new Preview(plan, counts(erasure.allowed(), plan), copies, elsewhere(erasure, plan, copies));
    }

    /**
     * Builds a preview's receipt. {@code waits} is true if a real erasure was asked for, and a person must confirm it.
     */
    ErasureReceipt receipt(AcceptedErasure erasure, Preview preview, boolean waits) {
        ErasurePlan plan = preview.plan();
        Map<String, Map<String, Integer>> elsewhere = preview.elsewhere();
        Map<String, Integer> counts = sum(preview.counts(), preview.copies().rows());
        boolean found = !elsewhere.isEmpty() || counts.values().stream().anyMatch(count -> count > 0);
        Status status = (waits && found) || !erasure.done().candidates().isEmpty()
                ? Status.NEEDS_CONFIRMATION
                : waits || erasure.target().namesNothing() ? Status.NOTHING_FOUND : Status.DRY_RUN;
        return new ErasureReceipt(
                status,
                erasure.dryRun() || waits,
                false,
                counts,
                plan.memoriesInOrder(),
                plan.matches(ErasurePlanner.MAX_MATCHES).stream()
                        .map(match -> Item.of(match.id()))
                        .toList(),
                candidates(erasure, plan),
                Map.of(),
                elsewhere,
                null,
                columnScanner.names(
                        erasure.allowed(), PhraseMatcher.of(erasure.target().phrases())),
                rules.uncoveredColumns(),
                ErasureReceipt.NOT_REACHED,
                waits && found && !erasure.byPerson()
                        ? "Nothing was erased or hidden: an agent erases by itself only a few matches in its user's personal space."
                                + " Ask the user to answer with `cairn forget --pending`, and to run `cairn forget --space` for what is elsewhere."
                        : erasure.done().note());
    }

    /** Scans again to verify the erasure. Returns the receipt, or nothing if another round must erase what is left. */
    Optional<ErasureReceipt> verify(AcceptedErasure erasure) {
        ErasureProgress done = erasure.done();
        ErasurePlan left = planner.plan(erasure.allowed(), erasure.target(), done);
        ColumnScanner.Found copies = columnScanner.find(erasure.allowed(), left.copiedPhrases());
        boolean clean = left.isEmpty() && !copies.any();
        if (!clean && done.rounds() < MAX_ROUNDS) {
            return Optional.empty();
        }
        ErasurePermissions allowed = erasure.allowed().upTo(null);
        String note = done.note();
        if (clean && erasure.allowed().until() != null) {
            left = planner.plan(allowed, erasure.target(), done);
            copies = columnScanner.find(allowed, left.copiedPhrases());
            clean = left.isEmpty() && copies.work().isEmpty();
            note = clean ? note : "What remains arrived or changed after the preview. Erase again to take it too.";
        }

        List<Item> candidates = candidates(erasure, left);
        List<String> uncovered = rules.uncoveredColumns();
        return Optional.of(new ErasureReceipt(
                candidates.isEmpty() ? Status.ERASED : Status.NEEDS_CONFIRMATION,
                false,
                clean && candidates.isEmpty() && uncovered.isEmpty(),
                done.counts(),
                done.memories(),
                List.of(),
                candidates,
                clean ? Map.of() : sum(counts(allowed, left), copies.rows()),
                elsewhere(erasure, left, copies),
                null,
                columnScanner.names(allowed, PhraseMatcher.of(erasure.target().phrases())),
                uncovered,
                ErasureReceipt.NOT_REACHED,
                note));
    }

    private List<Item> candidates(AcceptedErasure erasure, ErasurePlan plan) {
        Stream<String> phraseVariants = planner
                .phraseVariants(erasure.allowed(), erasure.target().phrases())
                .stream()
                .filter(match -> !(match instanceof ErasureMatch.OfMemory memory
                        && plan.memories().contains(memory.memory())))
                .map(ErasureMatch::id);
        return Stream.concat(erasure.done().candidates().stream(), phraseVariants)
                .distinct()
                .map(Item::of)
                .toList();
    }

    /** Counts the matches that the plan leaves: in the caller's other spaces, and in teammates' text. */
    private Map<String, Map<String, Integer>> elsewhere(
            AcceptedErasure erasure, ErasurePlan plan, ColumnScanner.Found copies) {
        ErasurePermissions allowed = erasure.allowed();
        ErasureTarget words = new ErasureTarget(
                Stream.concat(erasure.target().phrases().stream(), plan.targetWordings().stream())
                        .toList(),
                List.of(),
                erasure.target().memories(),
                List.of());
        PhraseMatcher phrases = PhraseMatcher.of(words.phrases());
        Set<Long> planned = Set.copyOf(plan.turns());
        Map<String, Map<String, Integer>> elsewhere = new TreeMap<>();
        erasure.spaceNames().forEach((space, name) -> {
            if (allowed.wholeSpaces().contains(space)
                    || (erasure.target().phrases().isEmpty()
                            && !allowed.spaces().contains(space))) {
                return;
            }
            ErasurePermissions all = ErasurePermissions.of(allowed.userId(), space, allowed.scopes());
            ErasurePlan there = planner.plan(all, words, ErasureProgress.NOTHING);
            Map<String, Integer> counts =
                    new TreeMap<>(columnScanner.find(all, phrases).work());
            if (!counts.isEmpty() && !copies.work().isEmpty()) {
                columnScanner
                        .find(allowed.within(List.of(space)), phrases)
                        .work()
                        .forEach((table, rows) -> counts.merge(table, -rows, Integer::sum));
            }
            counts.put("memories", (int) there.memories().stream()
                    .filter(id -> !plan.memories().contains(id))
                    .count());
            counts.put("turns", (int)
                    there.turns().stream().filter(id -> !planned.contains(id)).count());
            counts.values().removeIf(count -> count <= 0);
            if (!counts.isEmpty()) {
                elsewhere.put(name, counts);
            }
        });
        return elsewhere;
    }

    Map<String, Integer> counts(ErasurePermissions allowed, ErasurePlan plan) {
        Map<String, Integer> counts = new TreeMap<>(memories.count(plan.memories()));
        counts.put("memories", plan.memories().size());
        counts.put("turns", plan.turns().size() + plan.sessionTurns().size());
        counts.put("spans", plan.spans());
        counts.put("sessions", (int) plan.sessions().stream()
                .filter(session -> !erasableRows.turnsWithText(allowed, session).isEmpty())
                .count());
        return counts;
    }

    static Map<String, Integer> sum(Map<String, Integer> first, Map<String, Integer> second) {
        Map<String, Integer> sum = new TreeMap<>(first);
        second.forEach((name, count) -> sum.merge(name, count, Integer::sum));
        return sum;
    }
}
