package dev.cairn.evals.faults;

import dev.cairn.core.error.CairnException;
import dev.cairn.evals.http.HttpReply;
import dev.cairn.evals.scratch.Pause;
import dev.cairn.evals.scratch.ScratchServer;
import dev.cairn.evals.scratch.ServerProcess;
import dev.cairn.evals.scratch.StandInLlm;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Carries out faults on the run's own cluster, and sees what a caller is told meanwhile. */
final class FaultInjector {
    /** Above the gateway's own time-outs, and far below the database driver's. */
    private static final Duration QUICK = Duration.ofSeconds(20);

    /** A request during a fault, with the status that is promised. */
    record Probe(String fault, String request, int promised, int status, long millis) {}

    private final ScratchServer cluster;
    private final StandInLlm llm;
    private final CanaryMemory canary;
    private final List<Probe> probes = new ArrayList<>();
    private List<ServerProcess> processes;

    FaultInjector(ScratchServer cluster, StandInLlm llm, CanaryMemory canary) {
        this.cluster = cluster;
        this.llm = llm;
        this.canary = canary;
        processes = cluster.processes();
    }

    void strike(Fault fault) {
        ServerProcess victim = processes.stream()
                .filter(process -> process.name().equals(fault.process()))
                .findFirst()
                .orElseThrow();
        switch (fault.action()) {
            case FREEZE -> {
                try (ServerProcess.Thaw unused = victim.freeze()) {
                    endure(fault);
                }
                return;
            }
            case TERMINATE -> victim.terminate();
            case KILL, WIPE -> victim.kill();
        }
        if (fault.action() == Fault.Action.WIPE) {
            cluster.wipeKafka();
        }
        endure(fault);
        restart(victim);
    }

    List<Probe> probes() {
        return probes;
    }

    /** `up` would also start a process that had crashed, and so hide the crash. */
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

    private void endure(Fault fault) {
        Instant end = Instant.now().plus(fault.lasts());
        llm.become(fault.llm());
        switch (fault.process()) {
            case "kafka" -> probe(fault, 202, canary.write(QUICK));
            case "retrieval-service" -> {
                probe(fault, 503, canary.search(QUICK));
                probe(fault, 202, canary.write(QUICK));
            }
            case "postgres" -> {
                probe(fault, 503, canary.search(QUICK));
                probe(fault, 503, canary.write(QUICK));
            }
            default -> {}
        }
        Pause.of(Duration.between(Instant.now(), end));
        llm.become(StandInLlm.Mood.WELL);
    }

    private void probe(Fault fault, int promised, HttpReply answer) {
        probes.add(
                new Probe(fault.toString(), answer.request(), promised, answer.status(), Math.round(answer.millis())));
    }
}
