package dev.cairn.evals.load;

import dev.cairn.evals.http.JsonService;
import dev.cairn.evals.measure.Statistics;
import dev.cairn.evals.report.Progress;
import dev.cairn.evals.report.Table;
import dev.cairn.evals.scratch.ScratchServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What one request costs at its usual size, at ten times that, and at a hundred times, which is near its limit. */
final class InputSizes {
    private static final List<Integer> FACTORS = List.of(1, 10, 100);
    private static final int WARM_UP = 3;
    private static final double MEBIBYTE = 1 << 20;

    /** Medians for each size, from sending the request to the end of its job. */
    record Growth(String input, List<Integer> sizes, List<Double> millis, List<Double> allocatedMebibytes) {}

    private record Cost(double millis, double mebibytes) {}

    private InputSizes() {}

    static List<Growth> measure(Bench bench, Progress progress) {
        String token = "cairn_" + UUID.randomUUID();
        try {
            Path logs = Files.createTempDirectory("cairn-sizes");
            logs.toFile().deleteOnExit();
            Map<String, String> settings = Map.of(
                    "CAIRN_ADMIN_TOKEN", token, "CAIRN_TRANSCRIPT_ROOTS", logs.toString(), "CAIRN_EVOLVE_EVERY", "off");
            try (ScratchServer server = ScratchServer.start(bench.with(settings).settings());
                    Allocations heap = new Allocations(server.services().get(0).pid())) {
                URI url = URI.create(
                        "http://127.0.0.1:" + server.services().get(0).port());
                List<SizedRequests.Kind> kinds =
                        new SizedRequests(server.gateways(), new JsonService("Cairn", url, token), logs).kinds();
                kinds.forEach(kind -> IntStream.range(0, WARM_UP).forEach(round -> cost(kind, FACTORS.get(1), heap)));
                List<Growth> growth = new ArrayList<>();
                for (SizedRequests.Kind kind : kinds) {
                    progress.say("Measuring " + kind.name());
                    growth.add(growth(kind, heap));
                }
                return growth;
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String text(List<Growth> growth) {
        Table table = new Table(List.of("Input", "Sizes", "ms", "Time ratios", "MiB allocated", "Memory ratios"));
        growth.forEach(row -> table.add(List.of(
                row.input(),
                joined(row.sizes()),
                joined(row.millis()),
                ratios(row.millis()),
                joined(row.allocatedMebibytes()),
                ratios(row.allocatedMebibytes()))));
        return table
                + "Each size is ten times the one before, so work in step with it gives a ratio of at most about 10, and quadratic work 100.\n";
    }

    /** The sizes take turns, so that a busy moment of the machine falls on all of them. */
    private static Growth growth(SizedRequests.Kind kind, Allocations heap) {
        List<List<Cost>> rounds = IntStream.range(0, kind.rounds())
                .mapToObj(round ->
                        FACTORS.stream().map(factor -> cost(kind, factor, heap)).toList())
                .toList();
        List<Double> millis = new ArrayList<>();
        List<Double> mebibytes = new ArrayList<>();
        for (int size = 0; size < FACTORS.size(); size++) {
            int column = size;
            List<Cost> costs = rounds.stream().map(round -> round.get(column)).toList();
            millis.add(median(costs.stream().mapToDouble(Cost::millis).toArray()));
            mebibytes.add(median(costs.stream().mapToDouble(Cost::mebibytes).toArray()));
        }
        return new Growth(
                kind.name(),
                FACTORS.stream().map(factor -> factor * kind.usual()).toList(),
                millis,
                mebibytes);
    }

    private static Cost cost(SizedRequests.Kind kind, int factor, Allocations heap) {
        Runnable request = kind.prepare().apply(factor * kind.usual());
        heap.bytesSinceLastAsked();
        long start = System.nanoTime();
        request.run();
        return new Cost((System.nanoTime() - start) / 1e6, heap.bytesSinceLastAsked() / MEBIBYTE);
    }

    private static double median(double[] values) {
        return tenths(Statistics.percentile(values, 50));
    }

    private static String ratios(List<Double> values) {
        return joined(IntStream.range(1, values.size())
                .mapToObj(at -> tenths(values.get(at) / values.get(at - 1)))
                .toList());
    }

    private static double tenths(double value) {
        return Math.round(value * 10) / 10.0;
    }

    private static String joined(List<?> values) {
        return values.stream().map(Object::toString).collect(Collectors.joining(" / "));
    }
}
