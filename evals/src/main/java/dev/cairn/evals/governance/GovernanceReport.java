package dev.cairn.evals.governance;

import dev.cairn.evals.report.Benchmark;

/** One section for each thing that decides what an agent gets to see. */
record GovernanceReport(GateSection gate, SurfacingSection surfacing) implements Benchmark.Report {
    @Override
    public String text() {
        return gate.text() + "\n" + surfacing.text();
    }
}
