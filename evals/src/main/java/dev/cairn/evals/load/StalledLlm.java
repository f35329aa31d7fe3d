package dev.cairn.evals.load;

import dev.cairn.core.error.CairnException;
import dev.cairn.evals.http.Answer;
import dev.cairn.evals.measure.Statistics;
import dev.cairn.evals.report.Progress;
import dev.cairn.evals.scratch.Pause;
import dev.cairn.evals.scratch.ScratchServer;
import dev.cairn.evals.scratch.StandInLlm;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** How long accepting a write takes on a server whose LLM never answers, against one with no LLM. */
record StalledLlm(Percentiles withNoLlmMs, Percentiles stalledMs, double p95Ratio) {
    private static final int WARM_UP = 200;
    private static final int WRITES = 600;

    /** Time for a write to be indexed, so that the next, on the other server, does not compete with that. */
    private static final Duration BETWEEN_WRITES = Duration.ofMillis(25);

    /** The two servers run side by side and take turns, so whatever else the machine does slows both alike. */
    static StalledLlm measure(Bench bench, Progress progress) {
        try (ScratchServer plain = bench.start();
                StandInLlm llm = new StandInLlm(Duration.ZERO);
                ScratchServer stalled = bench.with(llm.settings()).start()) {
            llm.become(StandInLlm.Mood.HANGS);
            List<Agent> agents = List.of(Agent.numbered(plain.gateways(), 0), Agent.numbered(stalled.gateways(), 0));
            List<List<Double>> millis = List.of(new ArrayList<>(), new ArrayList<>());
            for (int write = 0; write < WARM_UP + WRITES; write++) {
                for (int turn = 0; turn < agents.size(); turn++) {
                    int server = (write + turn) % agents.size();
                    Answer accepted = agents.get(server).converse("repo:load", 2);
                    accepted.text();
                    if (write >= WARM_UP) {
                        millis.get(server).add(accepted.millis());
                    }
                    Pause.of(BETWEEN_WRITES);
                }
                progress.step("writes to each server", write + 1, WARM_UP + WRITES);
            }
            if (llm.calls(StandInLlm.Mood.HANGS) == 0) {
                throw CairnException.unavailable("llm_unused", "The server never called the stalled LLM.");
            }
            Percentiles none = Percentiles.of(millis.get(0));
            Percentiles hung = Percentiles.of(millis.get(1));
            return new StalledLlm(none, hung, Statistics.rounded(hung.p95() / none.p95()));
        }
    }

    String text() {
        return "Accepting a write (p50 / p95 / p99 ms): " + withNoLlmMs + " with no LLM, " + stalledMs
                + " with the LLM stalled.\nThe p95 is " + p95Ratio + " times as long; the target is at most 1.5.\n";
    }
}
