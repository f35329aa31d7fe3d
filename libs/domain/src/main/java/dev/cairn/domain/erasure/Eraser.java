package dev.cairn.domain.erasure;

import dev.cairn.core.erasure.ErasureBounds;
import dev.cairn.core.erasure.PhraseMatcher;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.domain.erasure.ErasureReceipt.Item;
import dev.cairn.domain.erasure.ErasureReceipt.Status;
import dev.cairn.domain.erasure.ErasureRequestRepository.Done;
import dev.cairn.domain.erasure.ErasureRequestRepository.Order;
import dev.cairn.domain.memories.ErasedMemoryRepository;
import dev.cairn.store.Database;
import dev.cairn.store.archive.LateTurns;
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
    /** A later round finds only what was written during the one before. Past this, someone keeps writing it. */
    private static final int MAX_ROUNDS = 4;

    /** Up to these counts an erasure goes ahead at once. Beyond them, a person must confirm it. */
    private static final Map<String, Integer> MAX_WITHOUT_APPROVAL =
            Map.of("memories", 5, "turns", 10, "spans", 50, "items", 10, "experiences", 10, "task_checkpoints", 10);

    private final Database database;
    private final ErasureRequestRepository orders;
    private final ErasurePlanner erasurePlanner;
    private final ErasureWriter erasureWriter;
    private final ErasureBoundsRepository erasureBoundsRepository;
    private final ErasedMemoryRepository memories;
    private final ColumnScanner columnScanner;
    private final CatalogueCoverage catalogueCoverage;
    private final LateTurns lateTurns;
    private final ScopeEraser scopeEraser;

    Eraser(
            Database database,
            ErasureRequestRepository orders,
            ErasurePlanner erasurePlanner,
            ErasureWriter erasureWriter,
            ErasureBoundsRepository erasureBoundsRepository,
            ErasedMemoryRepository memories,
            ColumnScanner columnScanner,
            CatalogueCoverage catalogueCoverage,
            LateTurns lateTurns,
            ScopeEraser scopeEraser) {
        this.scopeEraser = scopeEraser;
        this.database = database;
        this.orders = orders;
        this.erasurePlanner = erasurePlanner;
        this.erasureWriter = erasureWriter;
        this.erasureBoundsRepository = erasureBoundsRepository;
        this.memories = memories;
        this.columnScanner = columnScanner;
        this.catalogueCoverage = catalogueCoverage;
        this.lateTurns = lateTurns;
    }

    /** Empty when this round erased something, so that another must follow. */
    public Optional<ErasureReceipt> round(Job job, Order order) {
        if (!erasureBoundsRepository.isStillAllowed(order.reach())) {
            throw CairnException.forbidden(
                    "role_required", "You can no longer write to one of this erasure's spaces; send it again.");
        }
        if (order.everything()) {
            return scopeEraser.round(job, order);
        }
        Done done = order.done();
        Optional<ErasureReceipt> end =
                done.afterTurn() > 0 ? Optional.empty() : done.rounds() == 0 ? begin(job, order) : check(order);
        if (end.isPresent()) {
            return end;
        }
        ErasurePlanner.Scan part = erasurePlanner.scanPart(order.reach(), order.target(), done);
        return database.inTransaction(() -> {
            erase(job, order, part);
            return Optional.empty();
        });
    }

    /** The receipt of a preview, if the erasure is one or must wait for a person. Empty if it goes ahead. */
    private Optional<ErasureReceipt> begin(Job job, Order order) {
        ErasureTarget target = order.target();
        boolean onlyLooks = order.dryRun() || target.holdsNothing();
        Optional<ErasureReceipt> preview = Optional.empty();
        if (onlyLooks || order.askIfWide() || !order.byPerson()) {
            Order shown = order.upTo(erasureBoundsRepository.now());
            ErasurePlan plan = erasurePlanner.preview(shown.reach(), target);
            ColumnScanner.Found copies = columnScanner.find(shown.reach(), plan.inCopies());
            Map<String, Map<String, Integer>> elsewhere = elsewhere(shown, plan, copies);
            Map<String, Integer> counts = counts(shown.reach(), plan);
            add(counts, copies.work());
            if (!order.byPerson()) {
                // Words that are all over a team's memory are no narrow match, however few the personal space holds.
                elsewhere.values().forEach(more -> add(counts, more));
            }
            if (onlyLooks || isWide(counts) || !mayGoAhead(job, order, plan)) {
                orders.save(job, shown);
                preview = Optional.of(preview(shown, plan, copies, elsewhere, !onlyLooks));
            }
        }
        if (!onlyLooks && (preview.isEmpty() || !order.byPerson())) {
            mark(job, order, preview.isEmpty());
        }
        return preview;
    }

    /** Mark the asking turns for cleaning even while approval is pending: approval covers no turn stored after the preview. */
    private void mark(Job job, Order order, boolean goesAhead) {
        ErasureTarget target = order.target();
        List<String> wordings = erasurePlanner.wordings(order.reach(), target);
        PhraseMatcher words = PhraseMatcher.of(target.phrases()).and(PhraseMatcher.of(wordings));
        if (goesAhead) {
            lateTurns.mark(job.id(), job.createdAt(), order.reach(), words, target.sessions());
        }
        lateTurns.markExchange(
                job.id(),
                job.createdAt(),
                order.reach(),
                order.readable().keySet(),
                words.and(PhraseMatcher.of(CopiedSentences.fragments(wordings))));
    }

    private static boolean isWide(Map<String, Integer> counts) {
        return MAX_WITHOUT_APPROVAL.entrySet().stream()
                .anyMatch(most -> counts.getOrDefault(most.getKey(), 0) > most.getValue());
    }

    /** An agent may erase without a person only in its user's personal space. */
    private boolean mayGoAhead(Job job, Order order, ErasurePlan plan) {
        requireRights(order, plan);
        return order.byPerson()
                || (order.reach().spaces().equals(List.of(job.spaceId()))
                        && memories.keepTo(job.spaceId(), plan.memories()));
    }

    private void requireRights(Order order, ErasurePlan plan) {
        if (!order.byPerson() && memories.anyDecidedByPerson(plan.memories())) {
            throw CairnException.forbidden(
                    "person_required",
                    "A person decided on a memory that this would erase, so only a person's token can do it."
                            + " Ask the user to run `cairn forget`.");
        }
    }

    private void erase(Job job, Order order, ErasurePlanner.Scan part) {
        erasureBoundsRepository.lock(order.reach());
        Done done = order.done();
        ErasurePlan plan = erasurePlanner.plan(order.reach(), order.target(), done, part);
        requireRights(order, plan);
        Map<String, Integer> counts = counts(order.reach(), plan);
        add(counts, done.counts());
        add(counts, erasureWriter.apply(job, order.reach(), plan));
        List<MemoryId> gone = Stream.concat(done.memories().stream(), plan.memoriesInOrder().stream())
                .toList();
        orders.save(
                job,
                order.with(new Done(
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
            Order order,
            ErasurePlan plan,
            ColumnScanner.Found copies,
            Map<String, Map<String, Integer>> elsewhere,
            boolean waits) {
        Map<String, Integer> counts = counts(order.reach(), plan);
        add(counts, copies.rows());
        boolean found = !elsewhere.isEmpty() || counts.values().stream().anyMatch(count -> count > 0);
        Status status = (waits && found) || !order.done().candidates().isEmpty()
                ? Status.NEEDS_CONFIRMATION
                : waits || order.target().holdsNothing() ? Status.NOTHING_FOUND : Status.DRY_RUN;
        return new ErasureReceipt(
                status,
                order.dryRun() || waits,
                false,
                counts,
                plan.memoriesInOrder(),
                plan.matches(ErasurePlanner.MAX_MATCHES).stream()
                        .map(match -> Item.of(match.id()))
                        .toList(),
                candidates(order, plan),
                Map.of(),
                elsewhere,
                null,
                columnScanner.names(
                        order.reach(), PhraseMatcher.of(order.target().phrases())),
                catalogueCoverage.uncovered(),
                ErasureReceipt.NOT_REACHED,
                waits && found && !order.byPerson()
                        ? "Nothing was erased or hidden: an agent erases by itself only a few matches in its user's personal space."
                                + " Ask the user to answer with `cairn forget --pending`, and to run `cairn forget --space` for what is elsewhere."
                        : order.done().note());
    }

    /** The second scan. Empty if it finds something that another round should take. */
    private Optional<ErasureReceipt> check(Order order) {
        Done done = order.done();
        ErasurePlan left = left(order.reach(), order.target(), done);
        ColumnScanner.Found copies = columnScanner.find(order.reach(), left.inCopies());
        boolean clean = left.isEmpty() && !copies.any();
        if (!clean && done.rounds() < MAX_ROUNDS) {
            return Optional.empty();
        }
        ErasureBounds bounds = order.reach().upTo(null);
        String note = done.note();
        if (clean && order.reach().until() != null) {
            left = left(bounds, order.target(), done);
            copies = columnScanner.find(bounds, left.inCopies());
            clean = left.isEmpty() && copies.work().isEmpty();
            note = clean ? note : "What remains arrived or changed after the preview. Erase again to take it too.";
        }
        Map<String, Integer> remaining = counts(bounds, left);
        add(remaining, copies.rows());
        List<Item> candidates = candidates(order, left);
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
                elsewhere(order, left, copies),
                null,
                columnScanner.names(bounds, PhraseMatcher.of(order.target().phrases())),
                uncovered,
                ErasureReceipt.NOT_REACHED,
                note));
    }

    private ErasurePlan left(ErasureBounds bounds, ErasureTarget target, Done done) {
        return erasurePlanner.plan(bounds, target, done, erasurePlanner.scan(bounds, target, done));
    }

    private List<Item> candidates(Order order, ErasurePlan plan) {
        Stream<String> nearForms = erasurePlanner
                .nearForms(order.reach(), order.target().phrases())
                .stream()
                .filter(match -> !(match instanceof ErasureMatch.OfMemory memory
                        && plan.memories().contains(memory.memory())))
                .map(ErasureMatch::id);
        return Stream.concat(order.done().candidates().stream(), nearForms)
                .distinct()
                .map(Item::of)
                .toList();
    }

    /** What the same words match in the caller's other spaces and among teammates' words, beyond the plan. */
    private Map<String, Map<String, Integer>> elsewhere(Order order, ErasurePlan plan, ColumnScanner.Found copies) {
        ErasureBounds bounds = order.reach();
        ErasureTarget words = new ErasureTarget(
                Stream.concat(order.target().phrases().stream(), plan.named().stream())
                        .toList(),
                List.of(),
                order.target().memories(),
                List.of());
        PhraseMatcher phrases = PhraseMatcher.of(words.phrases());
        Set<Long> planned = Set.copyOf(plan.turns());
        Map<String, Map<String, Integer>> elsewhere = new TreeMap<>();
        order.readable().forEach((space, name) -> {
            if (bounds.wholeSpaces().contains(space)
                    || (order.target().phrases().isEmpty() && !bounds.spaces().contains(space))) {
                return;
            }
            ErasureBounds all = ErasureBounds.of(bounds.userId(), space, bounds.scopes());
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

    private Map<String, Integer> counts(ErasureBounds bounds, ErasurePlan plan) {
        Map<String, Integer> counts = new TreeMap<>(memories.count(plan.memories()));
        counts.put("memories", plan.memories().size());
        counts.put("turns", plan.turns().size() + plan.sessionTurns().size());
        counts.put("spans", plan.spans());
        counts.put("sessions", (int) plan.sessions().stream()
                .filter(session ->
                        !erasureBoundsRepository.turnsWithText(bounds, session).isEmpty())
                .count());
        return counts;
    }

    private static void add(Map<String, Integer> counts, Map<String, Integer> more) {
        more.forEach((name, count) -> counts.merge(name, count, Integer::sum));
    }
}
