package dev.cairn.evals.load;

import dev.cairn.core.error.CairnException;
import dev.cairn.evals.measure.InterleavedRounds;
import dev.cairn.evals.measure.Statistics;
import dev.cairn.evals.measure.Statistics.Latency;
import dev.cairn.evals.report.ProgressLog;
import dev.cairn.evals.scratch.Pause;
import dev.cairn.evals.scratch.ScratchServer;
import dev.cairn.evals.scratch.ServerSetup;
import dev.cairn.evals.scratch.StandInLlm;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Measures how long a server takes to accept a write while its LLM hangs, compared with a server that has no LLM. */
record StalledLlmScenario(Latency withNoLlmMs, Latency stalledMs, double p95Ratio) {
    private static final int WARM_UP = 200;
    private static final int WRITES = 600;

    /** This pause lets one write be indexed before the next write is sent. */
    private static final Duration BETWEEN_WRITES = Duration.ofMillis(25);

    /** Runs both servers at once and interleaves their writes, so that other load on the machine slows both equally. */
    static StalledLlmScenario measure(ServerSetup setup, ProgressLog progress) throws IOException {
        try (ScratchServer plain = setup.start();
                StandInLlm llm = new StandInLlm(Duration.ZERO);
                ScratchServer stalled = setup.with(llm.settings()).start()) {
            llm.setBehaviour(StandInLlm.Behaviour.HANGS);
            List<SimulatedUser> users = Stream.of(plain, stalled)
                    .map(server -> SimulatedUser.createUsers(server.admin(), 1).get(0))
                    .toList();
            List<List<Double>> millis = new InterleavedRounds("writes to each server", WARM_UP, WRITES, progress)
                    .run(users, (user, round) -> {
                        Pause.of(BETWEEN_WRITES);
                        return user.converse("repo:load", 2).successMillis();
                    });
            if (llm.calls(StandInLlm.Behaviour.HANGS) == 0) {
                throw CairnException.unavailable("llm_unused", "The server never called the stalled LLM.");
            }
            Latency none = Latency.of(millis.get(0));
            Latency hung = Latency.of(millis.get(1));
            return new StalledLlmScenario(none, hung, Statistics.rounded(hung.p95() / none.p95()));
        }
    }
}
