package dev.cairn.memory.erase;

import dev.cairn.core.erasure.Phrases;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.memory.erase.Plan.Rewrite;
import dev.cairn.memory.erase.Receipt.Item;
import dev.cairn.memory.erase.Receipt.Status;
import dev.cairn.store.Database;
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
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Carries out an erasure in rounds. Each scans everything in reach and erases what it finds in one transaction; a
 * round that finds nothing is the proof. Running one twice does no harm. Call it with no transaction open.
 */
@Singleton
public class Eraser {
    /** A later round finds only what was written during the one before. Past this, someone keeps writing it. */
    private static final int MAX_ROUNDS = 4;

    /** Keeps a transaction, and the wait of the space's other jobs, to seconds. The rest go in further rounds. */
    private static final int TURNS_PER_ROUND = 1_000;

    private static final int MAX_MATCHES_SHOWN = 100;

    private final Database database;
    private final ErasureOrders orders;
    private final Planner planner;
    private final Removal removal;
    private final Reaches reaches;
    private final ErasedMemories memories;
    private final Sweep sweep;
    private final Coverage coverage;

    Eraser(
            Database database,
            ErasureOrders orders,
            Planner planner,
            Removal removal,
            Reaches reaches,
            ErasedMemories memories,
            Sweep sweep,
            Coverage coverage) {
        this.database = database;
        this.orders = orders;
        this.planner = planner;
        this.removal = removal;
        this.reaches = reaches;
        this.memories = memories;
        this.sweep = sweep;
        this.coverage = coverage;
    }

    /** Empty when this round erased something, so that another must follow. */
    public Optional<Receipt> round(Job job, Order order) {
        if (!reaches.isStillAllowed(order.reach())) {
            throw CairnException.forbidden(
                    "role_required", "You can no longer write to one of this erasure's spaces; send it again.");
        }
        Done done = order.done();
        List<Long> scanned = planner.scanArchive(order.reach(), order.target(), done);
        boolean mayBeLast = done.rounds() > 0 && scanned.size() <= TURNS_PER_ROUND;
        if (order.dryRun() || mayBeLast || order.target().holdsNothing()) {
            Optional<Receipt> receipt = database.inTransaction(() -> check(order, scanned));
            if (receipt.isPresent()) {
                return receipt;
            }
        }
        return database.inTransaction(() -> {
            erase(job, order, scanned);
            return Optional.empty();
        });
    }

    private void erase(Job job, Order order, List<Long> scanned) {
        reaches.lock(order.reach());
        Done done = order.done();
        boolean partial = scanned.size() > TURNS_PER_ROUND;
        Plan plan = plan(order, partial ? scanned.subList(0, TURNS_PER_ROUND) : scanned);
        Map<String, Integer> counts = counts(plan);
        add(counts, done.counts());
        add(counts, removal.apply(job, order.reach(), plan));
        List<MemoryId> gone = Stream.concat(done.memories().stream(), plan.memoriesInOrder().stream())
                .toList();
        orders.save(
                job,
                order.with(new Done(
                        done.rounds() + (partial ? 0 : 1),
                        gone,
                        plan.named(),
                        plan.echoes(),
                        counts,
                        done.candidates(),
                        done.note())));
    }

    private Optional<Receipt> check(Order order, List<Long> scanned) {
        Done done = order.done();
        Plan plan = plan(order, scanned);
        Sweep.Found copies = sweep.find(order.reach(), plan.inCopies());
        boolean clean = plan.isEmpty() && !copies.any();
        if (!clean && !order.dryRun() && done.rounds() < MAX_ROUNDS) {
            return Optional.empty();
        }
        Map<String, Integer> found = counts(plan);
        add(found, copies.rows());
        List<String> uncovered = coverage.uncovered();
        Status status = status(order);
        return Optional.of(new Receipt(
                status,
                order.dryRun(),
                status == Status.ERASED && clean && uncovered.isEmpty(),
                done.rounds() == 0 ? found : done.counts(),
                done.rounds() == 0 ? plan.memoriesInOrder() : done.memories(),
                plan.matches()
                        .limit(MAX_MATCHES_SHOWN)
                        .map(match -> Item.of(match.id()))
                        .toList(),
                done.candidates().stream().map(Item::of).toList(),
                clean || order.dryRun() ? Map.of() : found,
                sweep.names(order.reach(), Phrases.of(order.target().phrases())),
                uncovered,
                Receipt.NOT_REACHED,
                done.note()));
    }

    private Plan plan(Order order, List<Long> scanned) {
        Plan plan = planner.plan(order.reach(), order.target(), order.done(), scanned);
        if (!order.byPerson() && !order.dryRun() && memories.anyDecidedByPerson(plan.memories())) {
            throw CairnException.forbidden(
                    "person_required",
                    "A person decided on a memory that this would erase, so only a person's token can do it."
                            + " Ask the user to run `cairn forget`.");
        }
        return plan;
    }

    private static Status status(Order order) {
        if (!order.done().candidates().isEmpty()) {
            return Status.NEEDS_CONFIRMATION;
        }
        if (order.target().holdsNothing()) {
            return Status.NOTHING_FOUND;
        }
        return order.dryRun() ? Status.DRY_RUN : Status.ERASED;
    }

    private Map<String, Integer> counts(Plan plan) {
        Map<String, Integer> counts = new TreeMap<>(memories.count(plan.memories()));
        counts.put("memories", plan.memories().size());
        counts.put("turns", plan.rewrites().size() + plan.sessionTurns().size());
        counts.put(
                "spans",
                plan.rewrites().stream()
                        .map(Rewrite::spans)
                        .mapToInt(List::size)
                        .sum());
        counts.put("sessions", (int) plan.sessions().stream()
                .filter(session -> !reaches.turnsWithText(session).isEmpty())
                .count());
        return counts;
    }

    private static void add(Map<String, Integer> counts, Map<String, Integer> more) {
        more.forEach((name, count) -> counts.merge(name, count, Integer::sum));
    }
}
