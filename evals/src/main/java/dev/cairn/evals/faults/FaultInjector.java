package dev.cairn.evals.faults;

import dev.cairn.core.error.CairnException;
import dev.cairn.evals.http.HttpReply;
import dev.cairn.evals.measure.Stopwatch;
import dev.cairn.evals.scratch.BreakableCluster;
import dev.cairn.evals.scratch.ComposeCluster;
import dev.cairn.evals.scratch.Pause;
import dev.cairn.evals.scratch.ServerProcess;
import dev.cairn.evals.scratch.StandInLlm;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * Injects faults into the benchmark's temporary cluster, and records how requests are answered during and after each
 * fault.
 */
final class FaultInjector {
    /**
     * The timeout for probe requests, which is above the gateway's own timeouts and far below the database driver's.
     */
    private static final Duration PROBE_TIMEOUT = Duration.ofSeconds(20);

    private static final Duration RECOVERY = Duration.ofSeconds(60);
    private static final Duration FAILOVER = Duration.ofSeconds(10);
    private static final Duration BETWEEN_TRIES = Duration.ofMillis(250);
    private static final int SEARCHES_IN_A_ROW = 6;

    /**
     * Records a test request made during or after a fault, with the expected ({@code promised}) and actual HTTP status.
     */
    record Probe(String fault, String request, int promised, int status, long millis) {}

    private final BreakableCluster cluster;
    private final StandInLlm llm;
    private final CanaryMemory canary;
    private final List<Probe> probes = new ArrayList<>();
    private List<ServerProcess> processes;

    FaultInjector(BreakableCluster cluster, StandInLlm llm, CanaryMemory canary) {
        this.cluster = cluster;
        this.llm = llm;
        this.canary = canary;
        processes = cluster.processes();
    }

    void inject(Fault fault) {
        switch (fault.action()) {
            case CUT, DELAY -> {
                ComposeCluster.link(fault.action().label(), fault.process(), fault.peer());
                probeUntilFaultEnds(fault);
                ComposeCluster.link("mend");
            }
            case FREEZE -> {
                try (ServerProcess.FrozenProcess unused = victim(fault).freeze()) {
                    probeUntilFaultEnds(fault);
                }
            }
            case TERMINATE, KILL, WIPE -> {
                ServerProcess victim = victim(fault);
                if (fault.action() == Fault.Action.TERMINATE) {
                    victim.terminate();
                } else {
                    victim.kill();
                }
                if (fault.action() == Fault.Action.WIPE) {
                    cluster.wipeKafka();
                }
                probeUntilFaultEnds(fault);
                restart(victim);
            }
        }
        awaitSearches(fault, "searches afterwards", RECOVERY);
    }

    /** Fails if a process has ended by itself. */
    void checkNoProcessCrashed() {
        if (!cluster.processes().containsAll(processes)) {
            throw CairnException.unavailable("crashed", "A process ended without being told to.");
        }
    }

    List<Probe> probes() {
        return probes;
    }

    /**
     * Restarts the stopped process. {@code cairn up} also restarts any process that has crashed, so this method fails
     * if another process was replaced too.
     */
    private void restart(ServerProcess victim) {
        List<ServerProcess> before = processes;
        cluster.up();
        processes = cluster.processes();
        for (ServerProcess process : before) {
            if (!process.equals(victim) && !processes.contains(process)) {
                throw CairnException.unavailable("crashed", process.name() + " ended without being told to.");
            }
        }
    }

    private ServerProcess victim(Fault fault) {
        return processes.stream()
                .filter(process -> process.name().equals(fault.process()))
                .findFirst()
                .orElseThrow();
    }

    private void probeUntilFaultEnds(Fault fault) {
        Instant end = Instant.now().plus(fault.lasts());
        llm.setBehaviour(fault.llm());
        if (fault.action() != Fault.Action.DELAY) {
            probeDuring(fault);
        }
        Pause.of(Duration.between(Instant.now(), end));
        llm.setBehaviour(StandInLlm.Behaviour.WELL);
    }

    private void probeDuring(Fault fault) {
        boolean hasTwin = processes.stream().anyMatch(process -> process.name().equals("retrieval-service-2"));
        switch ((fault.process() + " " + fault.peer()).strip()) {
            case "kafka", "memory-gateway kafka", "ingest-worker kafka", "ingest-worker postgres" ->
                probe(fault, 202, canary.write(PROBE_TIMEOUT));
            case "retrieval-service",
                    "retrieval-service-2",
                    "memory-gateway retrieval-service",
                    "retrieval-service postgres" -> {
                if (fault.action() == Fault.Action.CUT || !hasTwin) {
                    probe(fault, 503, canary.search(PROBE_TIMEOUT));
                } else if (fault.action() == Fault.Action.KILL) {
                    awaitSearches(fault, "searches through the other replica", FAILOVER);
                }
                probe(fault, 202, canary.write(PROBE_TIMEOUT));
            }
            case "postgres", "memory-gateway postgres" -> {
                probe(fault, 503, canary.search(PROBE_TIMEOUT));
                probe(fault, 503, canary.write(PROBE_TIMEOUT));
            }
            default -> {}
        }
    }

    /**
     * Waits until several searches in a row succeed, so that every replica has answered one, and records the outcome.
     */
    private void awaitSearches(Fault fault, String what, Duration timeout) {
        Stopwatch watch = new Stopwatch();
        int inARow = 0;
        while (inARow < SEARCHES_IN_A_ROW && watch.millis() < timeout.toMillis()) {
            inARow = canary.search(PROBE_TIMEOUT).succeeded() ? inARow + 1 : 0;
            Pause.of(inARow == 0 ? BETWEEN_TRIES : Duration.ZERO);
        }
        int status = inARow == SEARCHES_IN_A_ROW ? 200 : 503;
        probes.add(new Probe(fault.toString(), what, 200, status, Math.round(watch.millis())));
    }

    private void probe(Fault fault, int promised, HttpReply answer) {
        probes.add(
                new Probe(fault.toString(), answer.request(), promised, answer.status(), Math.round(answer.millis())));
    }
}
