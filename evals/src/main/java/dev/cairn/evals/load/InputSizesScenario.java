package dev.cairn.evals.load;

import dev.cairn.evals.measure.InterleavedRounds;
import dev.cairn.evals.measure.Statistics;
import dev.cairn.evals.measure.Stopwatch;
import dev.cairn.evals.report.ProgressLog;
import dev.cairn.evals.scratch.ScratchServer;
import dev.cairn.evals.scratch.ServerSetup;
import dev.cairn.evals.scratch.TemporaryHome;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Measures the time and memory that a request takes at its usual size, at ten times that size, and at a hundred times,
 * which is near the API's limit.
 */
final class InputSizesScenario {
    private static final List<Integer> FACTORS = List.of(1, 10, 100);
    private static final int WARM_UP = 3;
    private static final double MEBIBYTE = 1 << 20;

    /** Holds the median cost at each size, measured from sending the request until its job ends. */
    record Growth(
            String input,
            List<Integer> sizes,
            List<Double> millis,
            List<Double> timeRatios,
            List<Double> allocatedMebibytes,
            List<Double> memoryRatios) {}

    private record Cost(double millis, double mebibytes) {}

    private InputSizesScenario() {}

    static List<Growth> measure(ServerSetup setup, ProgressLog progress) throws IOException {
        try (TemporaryHome logs = new TemporaryHome(Map.of());
                ScratchServer server = ServerSetup.STANDALONE
                        .with(setup.settings())
                        .with(Map.of(
                                "CAIRN_TRANSCRIPT_ROOTS", logs.resolve("").toString(), "CAIRN_EVOLVE_EVERY", "off"))
                        .start();
                AllocationCounter heap =
                        new AllocationCounter(server.servicePids().get(0))) {
            List<SizedRequestFactory.Kind> kinds = new SizedRequestFactory(server.admin(), logs).kinds();
            kinds.forEach(kind ->
                    IntStream.range(0, WARM_UP).forEach(round -> cost(kind, FACTORS.get(1) * kind.usual(), heap)));
            return kinds.stream().map(kind -> growth(kind, heap, progress)).toList();
        }
    }

    private static Growth growth(SizedRequestFactory.Kind kind, AllocationCounter heap, ProgressLog progress) {
        List<Integer> sizes =
                FACTORS.stream().map(factor -> factor * kind.usual()).toList();
        List<List<Cost>> costs = new InterleavedRounds(kind.name() + ":", 0, kind.rounds(), progress)
                .run(sizes, (size, round) -> cost(kind, size, heap));
        List<Double> millis = medians(costs, Cost::millis);
        List<Double> mebibytes = medians(costs, Cost::mebibytes);
        return new Growth(kind.name(), sizes, millis, ratios(millis), mebibytes, ratios(mebibytes));
    }

    private static Cost cost(SizedRequestFactory.Kind kind, int size, AllocationCounter heap) {
        Runnable request = kind.prepare().apply(size);
        heap.bytesSinceLastAsked();
        return new Cost(Stopwatch.millisOf(request), heap.bytesSinceLastAsked() / MEBIBYTE);
    }

    private static List<Double> medians(List<List<Cost>> costs, Function<Cost, Double> part) {
        return costs.stream()
                .map(rounds -> Statistics.median(rounds.stream().map(part).toList()))
                .toList();
    }

    private static List<Double> ratios(List<Double> values) {
        return IntStream.range(1, values.size())
                .mapToObj(at -> Statistics.rounded(values.get(at) / values.get(at - 1)))
                .toList();
    }
}
