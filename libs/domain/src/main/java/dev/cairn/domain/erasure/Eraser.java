package dev.cairn.domain.erasure;

import dev.cairn.core.erasure.ErasurePermissions;
import dev.cairn.core.erasure.PhraseMatcher;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.domain.erasure.ErasureReceipt.Item;
import dev.cairn.domain.erasure.ErasureReceipt.Status;
import dev.cairn.domain.memories.MemoryErasureRepository;
import dev.cairn.store.Database;
import dev.cairn.store.archive.ErasureMarkRepository;
import dev.cairn.store.jobs.Job;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Carries out an erasure in rounds. Each round scans everything within the erasure's bounds and erases what it finds; a
 * round that finds nothing proves that the erasure is complete. Running one twice does no harm. Call it with no
 * transaction open.
 */
@Singleton
class Eraser {
    /**
     * Each later round finds only what was written during the one before, so more rounds than this mean that someone
     * keeps writing it.
     */
    private static final int MAX_ROUNDS = 4;

    /** Up to these counts an erasure goes ahead at once. Beyond them, a person must confirm it. */
    private static final Map<String, Integer> MAX_WITHOUT_APPROVAL =
            Map.of("memories", 5, "turns", 10, "spans", 50, "items", 10, "experiences", 10, "task_checkpoints", 10);

    private final Database database;
    private final ErasureRequestRepository erasures;
    private final ErasurePlanner erasurePlanner;
    private final ErasureWriter erasureWriter;
    private final ErasableRowRepository boundsRepository;
    private final MemoryErasureRepository memories;
    private final ColumnScanner columnScanner;
    private final CatalogueCoverage catalogueCoverage;
    private final ErasureMarkRepository marks;
    private final ScopeEraser scopeEraser;

    Eraser(
            Database database,
            ErasureRequestRepository erasures,
            ErasurePlanner erasurePlanner,
            ErasureWriter erasureWriter,
            ErasableRowRepository boundsRepository,
            MemoryErasureRepository memories,
            ColumnScanner columnScanner,
            CatalogueCoverage catalogueCoverage,
            ErasureMarkRepository marks,
            ScopeEraser scopeEraser) {
        this.scopeEraser = scopeEraser;
        this.database = database;
        this.erasures = erasures;
        this.erasurePlanner = erasurePlanner;
        this.erasureWriter = erasureWriter;
        this.boundsRepository = boundsRepository;
        this.memories = memories;
        this.columnScanner = columnScanner;
        this.catalogueCoverage = catalogueCoverage;
        this.marks = marks;
    }

    /** Empty when this round erased something, so that another must follow. */
    public Optional<ErasureReceipt> round(Job job, AcceptedErasure erasure) {
        if (!boundsRepository.isStillAllowed(erasure.reach())) {
            throw CairnException.forbidden(
                    "role_required", "You can no longer write to one of this erasure's spaces; send it again.");
        }
        if (erasure.everything()) {
            return scopeEraser.round(job, erasure);
        }
        ErasureProgress done = erasure.done();
        Optional<ErasureReceipt> end =
                done.afterTurn() > 0 ? Optional.empty() : done.rounds() == 0 ? begin(job, erasure) : check(erasure);
        if (end.isPresent()) {
            return end;
        }
        ErasurePlanner.Scan part = erasurePlanner.scanPart(erasure.reach(), erasure.target(), done);
        return database.inTransaction(() -> {
            erase(job, erasure, part);
            return Optional.empty();
        });
    }

    /** The receipt of a preview, if the erasure is one or must wait for a person. Empty if it goes ahead. */
    private Optional<ErasureReceipt> begin(Job job, AcceptedErasure erasure) {
        ErasureTarget target = erasure.target();
        boolean onlyLooks = erasure.dryRun() || target.holdsNothing();
        Optional<ErasureReceipt> preview = Optional.empty();
        if (onlyLooks || erasure.askIfWide() || !erasure.byPerson()) {
            AcceptedErasure shown = erasure.upTo(boundsRepository.now());
            ErasurePlan plan = erasurePlanner.preview(shown.reach(), target);
            ColumnScanner.Found copies = columnScanner.find(shown.reach(), plan.inCopies());
            Map<String, Map<String, Integer>> elsewhere = elsewhere(shown, plan, copies);
            Map<String, Integer> counts = counts(shown.reach(), plan);
            add(counts, copies.work());
            if (!erasure.byPerson()) {
                // Words that are all over a team's memory are no narrow match, however few the personal space holds.
                elsewhere.values().forEach(more -> add(counts, more));
            }
            if (onlyLooks || isWide(counts) || !mayGoAhead(job, erasure, plan)) {
                erasures.save(job, shown);
                preview = Optional.of(preview(shown, plan, copies, elsewhere, !onlyLooks));
            }
        }
        if (!onlyLooks && (preview.isEmpty() || !erasure.byPerson())) {
            mark(job, erasure, preview.isEmpty());
        }
        return preview;
    }

    /**
     * Records the phrases, so that they are also removed from turns that arrive later. The exchange that asked is
     * marked even while approval is pending, since approval covers no turn stored after the preview.
     */
    private void mark(Job job, AcceptedErasure erasure, boolean goesAhead) {
        ErasureTarget target = erasure.target();
        List<String> wordings = erasurePlanner.wordings(erasure.reach(), target);
        PhraseMatcher words = PhraseMatcher.of(target.phrases()).and(PhraseMatcher.of(wordings));
        if (goesAhead) {
            marks.add(job, erasure.reach(), words, target.sessions());
        }
        marks.addForExchange(
                job,
                erasure.reach(),
                erasure.readable().keySet(),
                words.and(PhraseMatcher.of(CopiedSentences.fragments(wordings))));
    }

    private static boolean isWide(Map<String, Integer> counts) {
        return MAX_WITHOUT_APPROVAL.entrySet().stream()
                .anyMatch(most -> counts.getOrDefault(most.getKey(), 0) > most.getValue());
    }

    /** An agent may erase without a person only in its user's personal space. */
    private boolean mayGoAhead(Job job, AcceptedErasure erasure, ErasurePlan plan) {
        requireRights(erasure, plan);
        return erasure.byPerson()
                || (erasure.reach().spaces().equals(List.of(job.spaceId()))
                        && memories.keepTo(job.spaceId(), plan.memories()));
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
        boundsRepository.lock(erasure.reach());
        ErasureProgress done = erasure.done();
        ErasurePlan plan = erasurePlanner.plan(erasure.reach(), erasure.target(), done, part);
        requireRights(erasure, plan);
        Map<String, Integer> counts = counts(erasure.reach(), plan);
        add(counts, done.counts());
        add(counts, erasureWriter.apply(job, erasure.reach(), plan));
        List<MemoryId> gone = Stream.concat(done.memories().stream(), plan.memoriesInOrder().stream())
                .toList();
        erasures.save(
                job,
                erasure.with(new ErasureProgress(
                        done.rounds() + (part.stoppedAt() == 0 ? 1 : 0),
                        part.stoppedAt(),
                        gone,
                        plan.named(),
                        plan.echoes(),
                        counts,
                        done.candidates(),
                        done.note())));
    }

    private ErasureReceipt preview(
            AcceptedErasure erasure,
            ErasurePlan plan,
            ColumnScanner.Found copies,
            Map<String, Map<String, Integer>> elsewhere,
            boolean waits) {
        Map<String, Integer> counts = counts(erasure.reach(), plan);
        add(counts, copies.rows());
        boolean found = !elsewhere.isEmpty() || counts.values().stream().anyMatch(count -> count > 0);
        Status status = (waits && found) || !erasure.done().candidates().isEmpty()
                ? Status.NEEDS_CONFIRMATION
                : waits || erasure.target().holdsNothing() ? Status.NOTHING_FOUND : Status.DRY_RUN;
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
                        erasure.reach(), PhraseMatcher.of(erasure.target().phrases())),
                catalogueCoverage.uncovered(),
                ErasureReceipt.NOT_REACHED,
                waits && found && !erasure.byPerson()
                        ? "Nothing was erased or hidden: an agent erases by itself only a few matches in its user's personal space."
                                + " Ask the user to answer with `cairn forget --pending`, and to run `cairn forget --space` for what is elsewhere."
                        : erasure.done().note());
    }

    /** Scans again to verify the erasure, and returns its receipt. Empty if something is left for another round. */
    private Optional<ErasureReceipt> check(AcceptedErasure erasure) {
        ErasureProgress done = erasure.done();
        ErasurePlan left = left(erasure.reach(), erasure.target(), done);
        ColumnScanner.Found copies = columnScanner.find(erasure.reach(), left.inCopies());
        boolean clean = left.isEmpty() && !copies.any();
        if (!clean && done.rounds() < MAX_ROUNDS) {
            return Optional.empty();
        }
        ErasurePermissions bounds = erasure.reach().upTo(null);
        String note = done.note();
        if (clean && erasure.reach().until() != null) {
            left = left(bounds, erasure.target(), done);
            copies = columnScanner.find(bounds, left.inCopies());
            clean = left.isEmpty() && copies.work().isEmpty();
            note = clean ? note : "What remains arrived or changed after the preview. Erase again to take it too.";
        }
        Map<String, Integer> remaining = counts(bounds, left);
        add(remaining, copies.rows());
        List<Item> candidates = candidates(erasure, left);
        List<String> uncovered = catalogueCoverage.uncovered();
        return Optional.of(new ErasureReceipt(
                candidates.isEmpty() ? Status.ERASED : Status.NEEDS_CONFIRMATION,
                false,
                clean && candidates.isEmpty() && uncovered.isEmpty(),
                done.counts(),
                done.memories(),
                List.of(),
                candidates,
                clean ? Map.of() : remaining,
                elsewhere(erasure, left, copies),
                null,
                columnScanner.names(bounds, PhraseMatcher.of(erasure.target().phrases())),
                uncovered,
                ErasureReceipt.NOT_REACHED,
                note));
    }

    private ErasurePlan left(ErasurePermissions bounds, ErasureTarget target, ErasureProgress done) {
        return erasurePlanner.plan(bounds, target, done, erasurePlanner.scan(bounds, target, done));
    }

    private List<Item> candidates(AcceptedErasure erasure, ErasurePlan plan) {
        Stream<String> nearForms = erasurePlanner
                .nearForms(erasure.reach(), erasure.target().phrases())
                .stream()
                .filter(match -> !(match instanceof ErasureMatch.OfMemory memory
                        && plan.memories().contains(memory.memory())))
                .map(ErasureMatch::id);
        return Stream.concat(erasure.done().candidates().stream(), nearForms)
                .distinct()
                .map(Item::of)
                .toList();
    }

    /** What the same words match in the caller's other spaces and among teammates' words, beyond the plan. */
    private Map<String, Map<String, Integer>> elsewhere(
            AcceptedErasure erasure, ErasurePlan plan, ColumnScanner.Found copies) {
        ErasurePermissions bounds = erasure.reach();
        ErasureTarget words = new ErasureTarget(
                Stream.concat(erasure.target().phrases().stream(), plan.named().stream())
                        .toList(),
                List.of(),
                erasure.target().memories(),
                List.of());
        PhraseMatcher phrases = PhraseMatcher.of(words.phrases());
        Set<Long> planned = Set.copyOf(plan.turns());
        Map<String, Map<String, Integer>> elsewhere = new TreeMap<>();
        erasure.readable().forEach((space, name) -> {
            if (bounds.wholeSpaces().contains(space)
                    || (erasure.target().phrases().isEmpty() && !bounds.spaces().contains(space))) {
                return;
            }
            ErasurePermissions all = ErasurePermissions.of(bounds.userId(), space, bounds.scopes());
            ErasurePlan there = erasurePlanner.preview(all, words);
            Map<String, Integer> counts =
                    new TreeMap<>(columnScanner.find(all, phrases).work());
            if (!counts.isEmpty() && !copies.work().isEmpty()) {
                columnScanner
                        .find(bounds.within(List.of(space)), phrases)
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

    private Map<String, Integer> counts(ErasurePermissions bounds, ErasurePlan plan) {
        Map<String, Integer> counts = new TreeMap<>(memories.count(plan.memories()));
        counts.put("memories", plan.memories().size());
        counts.put("turns", plan.turns().size() + plan.sessionTurns().size());
        counts.put("spans", plan.spans());
        counts.put("sessions", (int) plan.sessions().stream()
                .filter(session ->
                        !boundsRepository.turnsWithText(bounds, session).isEmpty())
                .count());
        return counts;
    }

    private static void add(Map<String, Integer> counts, Map<String, Integer> more) {
        more.forEach((name, count) -> counts.merge(name, count, Integer::sum));
    }
}
