package dev.cairn.evals.faults;

import dev.cairn.core.text.Labelled;
import dev.cairn.evals.scratch.StandInLlm.Mood;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * One step of a schedule.
 *
 * @param llm how the LLM behaves while the fault lasts
 * @param percentBefore how much of this step's writes is answered before it strikes
 */
record Fault(Action action, String process, Duration lasts, Mood llm, int percentBefore) {
    /** The run's workers hold a job for this long, and every freeze is longer, so a thawed worker has lost its jobs. */
    static final Duration LEASE = Duration.ofSeconds(5);

    enum Action implements Labelled {
        KILL,
        FREEZE,
        /** Kill, and delete the data. */
        WIPE,
        TERMINATE
    }

    /** Each service, Kafka and PostgreSQL is killed once and frozen once. The seed picks replicas, order and times. */
    static List<Fault> schedule(long seed) {
        Random random = new Random(seed);
        List<Mood> moods = new ArrayList<>(List.of(Mood.HANGS, Mood.FAILS, Mood.TALKS_NONSENSE, Mood.WELL, Mood.WELL));
        Collections.shuffle(moods, random);
        List<Fault> faults = new ArrayList<>();
        for (String service :
                List.of("memory-gateway", "ingest-worker", "retrieval-service", "evolve-worker", "kafka", "postgres")) {
            faults.add(of(Action.KILL, service, Mood.WELL, random));
            // Nothing calls the LLM while the database is frozen.
            faults.add(of(Action.FREEZE, service, service.equals("postgres") ? Mood.WELL : moods.remove(0), random));
        }
        faults.add(of(Action.WIPE, "kafka", Mood.WELL, random));
        faults.add(of(Action.TERMINATE, "ingest-worker", Mood.WELL, random));
        Collections.shuffle(faults, random);
        return faults;
    }

    private static Fault of(Action action, String service, Mood llm, Random random) {
        boolean second = service.matches("memory-gateway|ingest-worker") && random.nextBoolean();
        Duration lasts = Duration.ofMillis(1_000 + random.nextInt(2_000));
        return new Fault(
                action,
                second ? service + "-2" : service,
                action == Action.FREEZE ? lasts.plus(LEASE) : lasts,
                llm,
                20 + random.nextInt(40));
    }

    @Override
    public String toString() {
        return action.label() + " " + process
                + (llm == Mood.WELL ? "" : ", LLM " + llm.label().replace('_', ' '));
    }
}
