package dev.cairn.evals.load;

import dev.cairn.core.error.CairnException;
import dev.cairn.evals.measure.Statistics;
import dev.cairn.evals.measure.Stopwatch;
import dev.cairn.evals.report.ProgressLog;
import dev.cairn.evals.scratch.LlmScript;
import dev.cairn.evals.scratch.MadeUpWords;
import dev.cairn.evals.scratch.ScratchServer;
import dev.cairn.evals.scratch.ServerSetup;
import dev.cairn.evals.scratch.StandInLlm;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/**
 * Measures how much faster two ingest workers clear a backlog of sessions than one, when each LLM call takes a second.
 */
record TwoWorkersScenario(int sessions, double oneWorkerSeconds, double twoWorkersSeconds, double speedUp) {
    private static final int SESSIONS = 160;
    private static final int WARM_UP = 24;
    private static final Duration POLL = Duration.ofMillis(250);

    static TwoWorkersScenario measure(ServerSetup setup, ProgressLog progress) throws IOException {
        try (StandInLlm llm = new StandInLlm(Duration.ofSeconds(1));
                ScratchServer cluster = new ServerSetup(true, setup.settings())
                        .with(llm.settings())
                        .start()) {
            List<SimulatedUser> users = SimulatedUser.createUsers(cluster.admin(), 4);
            progress.say("One ingest worker");
            drain(users.get(0), WARM_UP, llm);
            double one = drain(users.get(1), SESSIONS, llm);
            cluster.change("CAIRN_REPLICAS_INGEST", "2");
            progress.say("Two ingest workers");
            drain(users.get(2), WARM_UP, llm);
            double two = drain(users.get(3), SESSIONS, llm);
            return new TwoWorkersScenario(SESSIONS, one, two, Statistics.rounded(one / two));
        }
    }

    /**
     * Queues the sessions while the LLM hangs, then releases the LLM and returns the seconds until the backlog is
     * empty. Each session produces one memory, in a separate scope.
     */
    private static double drain(SimulatedUser agent, int sessions, StandInLlm llm) {
        llm.setBehaviour(StandInLlm.Behaviour.HANGS);
        for (int session = 0; session < sessions; session++) {
            String said = "The team " + LlmScript.WORTH_KEEPING + " " + MadeUpWords.prose(agent.random(), 6) + ".";
            agent.converse("repo:load-" + session, List.of(said)).text();
        }
        Stopwatch watch = new Stopwatch();
        llm.setBehaviour(StandInLlm.Behaviour.WELL);
        agent.api().awaitIdle(POLL);
        double seconds = Statistics.rounded(watch.seconds());
        long memories = agent.api().get("/status").at("/counts/memories").asLong();
        if (memories != sessions) {
            throw CairnException.unavailable("not_distilled", sessions + " sessions gave " + memories + " memories.");
        }
        return seconds;
    }
}
