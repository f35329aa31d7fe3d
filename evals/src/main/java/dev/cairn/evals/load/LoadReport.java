package dev.cairn.evals.load;

import dev.cairn.evals.report.Benchmark.Report;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The parts that were not asked for are empty or absent. */
record LoadReport(
        String conditions,
        List<MixedClients.Level> clients,
        @Nullable StalledLlm stall,
        @Nullable TwoWorkers workers,
        List<ManyScopes.Step> growth,
        List<InputSizes.Growth> sizes)
        implements Report {

    @Override
    public String text() {
        StringJoiner text = new StringJoiner("\n").add(conditions + "\n");
        if (!clients.isEmpty()) {
            text.add(MixedClients.text(clients));
        }
        if (stall != null) {
            text.add(stall.text());
        }
        if (workers != null) {
            text.add(workers.text());
        }
        if (!growth.isEmpty()) {
            text.add(ManyScopes.text(growth));
        }
        if (!sizes.isEmpty()) {
            text.add(InputSizes.text(sizes));
        }
        return text.toString();
    }
}
