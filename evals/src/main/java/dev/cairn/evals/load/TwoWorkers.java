package dev.cairn.evals.load;

import dev.cairn.core.error.CairnException;
import dev.cairn.evals.http.Gateways;
import dev.cairn.evals.measure.Statistics;
import dev.cairn.evals.report.Progress;
import dev.cairn.evals.scratch.Backlog;
import dev.cairn.evals.scratch.LlmScript;
import dev.cairn.evals.scratch.ScratchServer;
import dev.cairn.evals.scratch.StandInLlm;
import dev.cairn.evals.scratch.Words;
import java.time.Duration;
import java.util.List;

/** How long one ingest worker, and then two, take over a backlog of sessions when the LLM takes a second a call. */
record TwoWorkers(int sessions, double oneWorkerSeconds, double twoWorkersSeconds, double speedUp) {
    private static final int SESSIONS = 160;
    private static final int WARM_UP = 24;
    private static final Duration POLL = Duration.ofMillis(250);

    static TwoWorkers measure(Bench bench, Progress progress) {
        try (StandInLlm llm = new StandInLlm(Duration.ofSeconds(1));
                ScratchServer cluster = bench.asCluster().with(llm.settings()).start()) {
            Gateways admin = cluster.gateways();
            progress.say("One ingest worker");
            drain(Agent.numbered(admin, 0), WARM_UP, llm);
            double one = drain(Agent.numbered(admin, 1), SESSIONS, llm);
            cluster.change("CAIRN_REPLICAS_INGEST", "2");
            progress.say("Two ingest workers");
            drain(Agent.numbered(admin, 2), WARM_UP, llm);
            double two = drain(Agent.numbered(admin, 3), SESSIONS, llm);
            return new TwoWorkers(SESSIONS, one, two, Statistics.rounded(one / two));
        }
    }

    /** The LLM is held back until the whole backlog is there. Each session yields one memory, in a scope of its own. */
    private static double drain(Agent agent, int sessions, StandInLlm llm) {
        llm.become(StandInLlm.Mood.HANGS);
        for (int session = 0; session < sessions; session++) {
            String said = "The team " + LlmScript.WORTH_KEEPING + " " + Words.prose(agent.random(), 6) + ".";
            agent.converse("repo:load-" + session, List.of(said)).text();
        }
        long start = System.nanoTime();
        llm.become(StandInLlm.Mood.WELL);
        Backlog.awaitEmpty(agent.api(), POLL);
        double seconds = Statistics.rounded((System.nanoTime() - start) / 1e9);
        long memories = agent.api().get("/status").json().at("/counts/memories").asLong();
        if (memories != sessions) {
            throw CairnException.unavailable("not_distilled", sessions + " sessions gave " + memories + " memories.");
        }
        return seconds;
    }

    String text() {
        return "A backlog of " + sessions + " sessions took one ingest worker " + oneWorkerSeconds + " s, and two "
                + twoWorkersSeconds + " s.\nThat is " + speedUp + " times as fast; the target is at least 1.7.\n";
    }
}
