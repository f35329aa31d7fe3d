package dev.cairn.evals.faults;

import dev.cairn.evals.report.Benchmark.Report;
import dev.cairn.evals.report.Table;
import dev.cairn.evals.scratch.HashedEmbedder;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * @param acknowledged by kind of write
 * @param repeats requests that were sent again under the same idempotency key
 * @param jobs by status, and the failed ones by cause
 * @param llmCalls by how the LLM behaved
 */
record FaultsReport(
        long seed,
        long seconds,
        List<String> faults,
        Map<String, Long> acknowledged,
        int repeats,
        Map<String, Long> jobs,
        Map<String, Integer> llmCalls,
        List<Saboteur.Probe> probes,
        List<Violation> violations)
        implements Report {
    private static final int VIOLATIONS_SHOWN = 30;

    @Override
    public boolean passed() {
        return violations.isEmpty();
    }

    @Override
    public String text() {
        Table answers = new Table(List.of("during", "request", "promised", "answered", "ms"));
        probes.forEach(probe ->
                answers.add(List.of(probe.fault(), probe.request(), probe.promised(), probe.status(), probe.millis())));
        long writes = acknowledged.values().stream().mapToLong(count -> count).sum();
        StringJoiner text = new StringJoiner("\n")
                .add("Seed " + seed + ": " + faults.size() + " faults in " + seconds + " s. " + HashedEmbedder.NOTICE)
                .add("Acknowledged: " + writes + " " + acknowledged + "; " + repeats + " requests were sent again.")
                .add("Jobs: " + jobs)
                .add("Calls to the scripted LLM: " + llmCalls)
                .add("\n" + answers);
        violations.stream().limit(VIOLATIONS_SHOWN).forEach(violation -> text.add(violation.toString()));
        return text.add(passed() ? "PASSED" : "FAILED with " + violations.size() + " violations")
                .toString();
    }
}
