package dev.cairn.evals.faults;

import dev.cairn.core.text.Labelled;
import dev.cairn.evals.scratch.StandInLlm.Behaviour;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/**
 * Describes one fault to inject, and builds seeded schedules of faults.
 *
 * @param peer for a network fault, the service at the other end of the link; otherwise empty
 * @param llm how the LLM behaves while the fault lasts
 * @param percentBefore each fault gets its own portion of the run's writes; the fault starts once this percentage of
 *     them has been answered
 */
record Fault(Action action, String process, String peer, Duration lasts, Behaviour llm, int percentBefore) {
    /**
     * The job lease (how long a silent worker keeps a job) that the benchmark configures. Every freeze lasts longer, so
     * a worker that resumes has lost its jobs.
     */
    static final Duration LEASE = Duration.ofSeconds(5);

    /**
     * The length of a long network cut. It outlasts the timeouts of the database and its driver, so that both ends drop
     * their connections.
     */
    private static final Duration LONG_CUT = Duration.ofSeconds(80);

    private static final Map<String, List<String>> LINKS = new TreeMap<>(Map.of(
            "memory-gateway", List.of("postgres", "kafka", "retrieval-service"),
            "ingest-worker", List.of("postgres", "kafka"),
            "retrieval-service", List.of("postgres"),
            "evolve-worker", List.of("postgres", "kafka")));

    enum Action implements Labelled {
        KILL,
        FREEZE,
        /** Kills the process and deletes its data. */
        WIPE,
        TERMINATE,
        /** Drops every packet between the process and its peer. Naming a service cuts off all of its replicas. */
        CUT,
        DELAY
    }

    /**
     * Builds a schedule that kills and freezes each service, Kafka and PostgreSQL once, wipes Kafka and terminates an
     * ingest worker. The seed chooses the replicas, the order and the durations.
     */
    static List<Fault> schedule(long seed) {
        Random random = new Random(seed);
        List<Behaviour> behaviours = new ArrayList<>(
                List.of(Behaviour.HANGS, Behaviour.FAILS, Behaviour.TALKS_NONSENSE, Behaviour.WELL, Behaviour.WELL));
        Collections.shuffle(behaviours, random);
        List<Fault> faults = new ArrayList<>();
        for (String service :
                List.of("memory-gateway", "ingest-worker", "retrieval-service", "evolve-worker", "kafka", "postgres")) {
            faults.add(of(Action.KILL, service, Behaviour.WELL, random));
            // The LLM misbehaves only during the other freezes, because nothing calls it while the database is frozen.
            faults.add(of(
                    Action.FREEZE,
                    service,
                    service.equals("postgres") ? Behaviour.WELL : behaviours.remove(0),
                    random));
        }
        faults.add(of(Action.WIPE, "kafka", Behaviour.WELL, random));
        faults.add(of(Action.TERMINATE, "ingest-worker", Behaviour.WELL, random));
        Collections.shuffle(faults, random);
        return faults;
    }

    /**
     * Builds the {@link #schedule} with network faults added. Each link between two services is cut once and delayed
     * once, and two replicas lose the database for a long time.
     */
    static List<Fault> scheduleWithLinks(long seed) {
        Random random = new Random(seed);
        List<Fault> faults = new ArrayList<>(schedule(seed));
        LINKS.forEach((service, peers) -> {
            for (String peer : peers) {
                faults.add(ofLink(Action.CUT, service, peer, LEASE, random));
                faults.add(ofLink(Action.DELAY, service, peer, LEASE, random));
            }
        });
        // The basic schedule kills only the first retrieval replica, which the gateways may not be using. So the second
        // is killed too.
        faults.add(new Fault(Action.KILL, "retrieval-service-2", "", Duration.ZERO, Behaviour.WELL, 50));
        faults.add(ofLink(Action.CUT, "memory-gateway-2", "postgres", LONG_CUT, random));
        faults.add(ofLink(Action.CUT, "ingest-worker-2", "postgres", LONG_CUT, random));
        Collections.shuffle(faults, random);
        return faults;
    }

    private static Fault ofLink(Action action, String process, String peer, Duration atLeast, Random random) {
        Duration lasts = atLeast.plusMillis(1_000 + random.nextInt(2_000));
        return new Fault(action, process, peer, lasts, Behaviour.WELL, 20 + random.nextInt(40));
    }

    private static Fault of(Action action, String service, Behaviour llm, Random random) {
        boolean second = service.matches("memory-gateway|ingest-worker") && random.nextBoolean();
        Duration lasts = Duration.ofMillis(1_000 + random.nextInt(2_000));
        return new Fault(
                action,
                second ? service + "-2" : service,
                "",
                action == Action.FREEZE ? lasts.plus(LEASE) : lasts,
                llm,
                20 + random.nextInt(40));
    }

    @Override
    public String toString() {
        return action.label() + " " + process + (peer.isEmpty() ? "" : " to " + peer)
                + (llm == Behaviour.WELL ? "" : ", LLM " + llm.label().replace('_', ' '));
    }
}
