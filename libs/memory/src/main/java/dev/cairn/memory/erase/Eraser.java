package dev.cairn.memory.erase;

import dev.cairn.core.erasure.Match;
import dev.cairn.core.erasure.Phrases;
import dev.cairn.core.erasure.Reach;
import dev.cairn.core.erasure.Target;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.memory.erase.Receipt.Item;
import dev.cairn.memory.erase.Receipt.Status;
import dev.cairn.store.Database;
import dev.cairn.store.archive.LateTurns;
import dev.cairn.store.erasure.Coverage;
import dev.cairn.store.erasure.ErasedMemories;
import dev.cairn.store.erasure.ErasureOrders;
import dev.cairn.store.erasure.ErasureOrders.Done;
import dev.cairn.store.erasure.ErasureOrders.Order;
import dev.cairn.store.erasure.Reaches;
import dev.cairn.store.erasure.Sweep;
import dev.cairn.store.jobs.Job;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Carries out an erasure in rounds. Each scans everything in reach and erases what it finds, a part to a transaction; a
 * round that finds nothing is the proof. Running one twice does no harm. Call it with no transaction open.
 */
@Singleton
public class Eraser {
    /** A later round finds only what was written during the one before. Past this, someone keeps writing it. */
    private static final int MAX_ROUNDS = 4;

    /** A match is narrow up to these counts. Beyond them, a person sees it before it goes. */
    private static final Map<String, Integer> NARROW =
            Map.of("memories", 5, "turns", 10, "spans", 50, "items", 10, "experiences", 10, "task_checkpoints", 10);

    private final Database database;
    private final ErasureOrders orders;
    private final Planner planner;
    private final Removal removal;
    private final Reaches reaches;
    private final ErasedMemories memories;
    private final Sweep sweep;
    private final Coverage coverage;
    private final LateTurns lateTurns;

    Eraser(
            Database database,
            ErasureOrders orders,
            Planner planner,
            Removal removal,
            Reaches reaches,
            ErasedMemories memories,
            Sweep sweep,
            Coverage coverage,
            LateTurns lateTurns) {
        this.database = database;
        this.orders = orders;
        this.planner = planner;
        this.removal = removal;
        this.reaches = reaches;
        this.memories = memories;
        this.sweep = sweep;
        this.coverage = coverage;
        this.lateTurns = lateTurns;
    }

    /** Empty when this round erased something, so that another must follow. */
    public Optional<Receipt> round(Job job, Order order) {
        if (!reaches.isStillAllowed(order.reach())) {
            throw CairnException.forbidden(
                    "role_required", "You can no longer write to one of this erasure's spaces; send it again.");
        }
        Done done = order.done();
        Optional<Receipt> end =
                done.afterTurn() > 0 ? Optional.empty() : done.rounds() == 0 ? begin(job, order) : check(order);
        if (end.isPresent()) {
            return end;
        }
        Planner.Scan part = planner.scanPart(order.reach(), order.target(), done);
        return database.inTransaction(() -> {
            erase(job, order, part);
            return Optional.empty();
        });
    }

    /** The receipt of a preview, if the erasure is one or must wait for a person. Empty if it goes ahead. */
    private Optional<Receipt> begin(Job job, Order order) {
        Target target = order.target();
        boolean onlyLooks = order.dryRun() || target.holdsNothing();
        Optional<Receipt> preview = Optional.empty();
        if (onlyLooks || order.askIfWide() || !order.byPerson()) {
            Order shown = order.upTo(reaches.now());
            Plan plan = planner.preview(shown.reach(), target);
            Sweep.Found copies = sweep.find(shown.reach(), plan.inCopies());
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

    /** The exchange that asks is cleaned even if the erasure waits, since confirming it takes no later arrival. */
    private void mark(Job job, Order order, boolean goesAhead) {
        Target target = order.target();
        List<String> wordings = planner.wordings(order.reach(), target);
        Phrases words = Phrases.of(target.phrases()).and(Phrases.of(wordings));
        if (goesAhead) {
            lateTurns.mark(job.id(), job.createdAt(), order.reach(), words, target.sessions());
        }
        lateTurns.markExchange(
                job.id(),
                job.createdAt(),
                order.reach(),
                order.readable().keySet(),
                words.and(Phrases.of(Echoes.fragments(wordings))));
    }

    private static boolean isWide(Map<String, Integer> counts) {
        return NARROW.entrySet().stream().anyMatch(most -> counts.getOrDefault(most.getKey(), 0) > most.getValue());
    }

    /** An agent keeps to its user's personal space, which is where the job is kept. */
    private boolean mayGoAhead(Job job, Order order, Plan plan) {
        requireRights(order, plan);
        return order.byPerson()
                || (order.reach().spaces().equals(List.of(job.spaceId()))
                        && memories.keepTo(job.spaceId(), plan.memories()));
    }

    private void requireRights(Order order, Plan plan) {
        if (!order.byPerson() && memories.anyDecidedByPerson(plan.memories())) {
            throw CairnException.forbidden(
                    "person_required",
                    "A person decided on a memory that this would erase, so only a person's token can do it."
                            + " Ask the user to run `cairn forget`.");
        }
    }

    private void erase(Job job, Order order, Planner.Scan part) {
        reaches.lock(order.reach());
        Done done = order.done();
        Plan plan = planner.plan(order.reach(), order.target(), done, part);
        requireRights(order, plan);
        Map<String, Integer> counts = counts(order.reach(), plan);
        add(counts, done.counts());
        add(counts, removal.apply(job, order.reach(), plan));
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

    private Receipt preview(
            Order order, Plan plan, Sweep.Found copies, Map<String, Map<String, Integer>> elsewhere, boolean waits) {
        Map<String, Integer> counts = counts(order.reach(), plan);
        add(counts, copies.rows());
        boolean found = !elsewhere.isEmpty() || counts.values().stream().anyMatch(count -> count > 0);
        Status status = (waits && found) || !order.done().candidates().isEmpty()
                ? Status.NEEDS_CONFIRMATION
                : waits || order.target().holdsNothing() ? Status.NOTHING_FOUND : Status.DRY_RUN;
        return new Receipt(
                status,
                order.dryRun() || waits,
                false,
                counts,
                plan.memoriesInOrder(),
                plan.matches(Planner.MAX_MATCHES).stream()
                        .map(match -> Item.of(match.id()))
                        .toList(),
                candidates(order, plan),
                Map.of(),
                elsewhere,
                null,
                sweep.names(order.reach(), Phrases.of(order.target().phrases())),
                coverage.uncovered(),
                Receipt.NOT_REACHED,
                waits && found && !order.byPerson()
                        ? "Nothing was erased or hidden: an agent erases by itself only a few matches in its user's personal space."
                                + " Ask the user to answer with `cairn forget --pending`, and to run `cairn forget --space` for what is elsewhere."
                        : order.done().note());
    }

    /** The second scan. Empty if it finds something that another round should take. */
    private Optional<Receipt> check(Order order) {
        Done done = order.done();
        Plan left = left(order.reach(), order.target(), done);
        Sweep.Found copies = sweep.find(order.reach(), left.inCopies());
        boolean clean = left.isEmpty() && !copies.any();
        if (!clean && done.rounds() < MAX_ROUNDS) {
            return Optional.empty();
        }
        Reach reach = order.reach().upTo(null);
        String note = done.note();
        if (clean && order.reach().until() != null) {
            left = left(reach, order.target(), done);
            copies = sweep.find(reach, left.inCopies());
            clean = left.isEmpty() && copies.work().isEmpty();
            note = clean ? note : "What remains arrived or changed after the preview. Erase again to take it too.";
        }
        Map<String, Integer> remaining = counts(reach, left);
        add(remaining, copies.rows());
        List<Item> candidates = candidates(order, left);
        List<String> uncovered = coverage.uncovered();
        return Optional.of(new Receipt(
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
                sweep.names(reach, Phrases.of(order.target().phrases())),
                uncovered,
                Receipt.NOT_REACHED,
                note));
    }

    private Plan left(Reach reach, Target target, Done done) {
        return planner.plan(reach, target, done, planner.scan(reach, target, done));
    }

    private List<Item> candidates(Order order, Plan plan) {
        Stream<String> nearForms = planner
                .nearForms(order.reach(), order.target().phrases())
                .stream()
                .filter(match -> !(match instanceof Match.OfMemory memory
                        && plan.memories().contains(memory.memory())))
                .map(Match::id);
        return Stream.concat(order.done().candidates().stream(), nearForms)
                .distinct()
                .map(Item::of)
                .toList();
    }

    /** What the same words match in the caller's other spaces and among teammates' words, beyond the plan. */
    private Map<String, Map<String, Integer>> elsewhere(Order order, Plan plan, Sweep.Found copies) {
        Reach reach = order.reach();
        Target words = new Target(
                Stream.concat(order.target().phrases().stream(), plan.named().stream())
                        .toList(),
                List.of(),
                order.target().memories(),
                List.of());
        Phrases phrases = Phrases.of(words.phrases());
        Set<Long> planned = Set.copyOf(plan.turns());
        Map<String, Map<String, Integer>> elsewhere = new TreeMap<>();
        order.readable().forEach((space, name) -> {
            if (reach.wholeSpaces().contains(space)
                    || (order.target().phrases().isEmpty() && !reach.spaces().contains(space))) {
                return;
            }
            Reach all = Reach.of(reach.userId(), space, reach.scopes());
            Plan there = planner.preview(all, words);
            Map<String, Integer> counts = new TreeMap<>(sweep.find(all, phrases).work());
            if (!counts.isEmpty() && !copies.work().isEmpty()) {
                sweep.find(reach.within(List.of(space)), phrases)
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

    private Map<String, Integer> counts(Reach reach, Plan plan) {
        Map<String, Integer> counts = new TreeMap<>(memories.count(plan.memories()));
        counts.put("memories", plan.memories().size());
        counts.put("turns", plan.turns().size() + plan.sessionTurns().size());
        counts.put("spans", plan.spans());
        counts.put("sessions", (int) plan.sessions().stream()
                .filter(session -> !reaches.turnsWithText(reach, session).isEmpty())
                .count());
        return counts;
    }

    private static void add(Map<String, Integer> counts, Map<String, Integer> more) {
        more.forEach((name, count) -> counts.merge(name, count, Integer::sum));
    }
}
