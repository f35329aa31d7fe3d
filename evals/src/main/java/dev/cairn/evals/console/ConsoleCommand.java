package dev.cairn.evals.console;

import dev.cairn.core.error.CairnException;
import dev.cairn.evals.cairn.Account;
import dev.cairn.evals.http.JsonService;
import dev.cairn.evals.measure.Statistics;
import dev.cairn.evals.report.Benchmark;
import dev.cairn.evals.report.Progress;
import dev.cairn.evals.report.Table;
import dev.cairn.formats.settings.Endpoint;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "console",
        description = "How much longer the console's pages take in a large space than in a small one.")
public final class ConsoleCommand extends Benchmark {
    private static final double TARGET = 2;
    private static final int WARM_UP = 10;

    /** The overview counts and charts the whole space, so it is measured and not held to the target. */
    private static final String OVERVIEW = "/?";

    @Mixin
    Account account;

    @Option(
            names = "--small",
            paramLabel = "N",
            description = "Memories in the smaller space. Default: ${DEFAULT-VALUE}.")
    int small = 1_000;

    @Option(
            names = "--large",
            paramLabel = "N",
            description = "Memories in the larger space. Default: ${DEFAULT-VALUE}.")
    int large = 100_000;

    @Option(
            names = "--rounds",
            paramLabel = "N",
            description = "Timed requests for each page and space. Default: ${DEFAULT-VALUE}.")
    int rounds = 30;

    /** Median milliseconds for the whole HTML. */
    record Timing(String page, double smallMs, double largeMs, double ratio) {}

    record Timings(int small, int large, List<Timing> lists, Timing overview, double worstRatio, boolean met)
            implements Report {
        @Override
        public String text() {
            Table table = new Table(List.of("Page", small + " (ms)", large + " (ms)", "Ratio"));
            Stream.concat(lists.stream(), Stream.of(overview))
                    .forEach(row -> table.add(
                            List.of(row.page().replaceFirst("[?&]$", ""), row.smallMs(), row.largeMs(), row.ratio())));
            return table + "\nThe worst ratio of a list is " + worstRatio + "; the target is at most " + TARGET + ".";
        }
    }

    @Override
    protected Report measure(Progress progress) {
        if (small < 1 || large <= small || rounds < 1) {
            throw CairnException.invalid(
                    "invalid_sizes", "--small and --rounds must be at least 1, and --large above --small.");
        }
        Endpoint endpoint = account.endpoint();
        JsonService api = new JsonService("Cairn", endpoint.api(""), endpoint.token());
        List<FilledSpace> spaces = List.of(FilledSpace.of(api, small, progress), FilledSpace.of(api, large, progress));
        Visitor visitor = new Visitor(endpoint.url(), api);
        List<Timing> lists = Stream.of(
                        "/memories?",
                        "/memories?scope=repo:service-1&",
                        "/memories?kind=decision&",
                        "/memories?kind=episode&",
                        "/memories?pinned=on&",
                        "/memories?status=archived&",
                        "/memories?cursor=MIDDLE&",
                        "/review?",
                        "/conversations?",
                        "/projects?",
                        "/projects/service-1?",
                        "/jobs?",
                        "/jobs?status=failed&")
                .map(page -> time(visitor, page, spaces))
                .toList();
        double worst = lists.stream().mapToDouble(Timing::ratio).max().orElseThrow();
        return new Timings(small, large, lists, time(visitor, OVERVIEW, spaces), worst, worst <= TARGET);
    }

    /** The two spaces take turns, so that a busy moment slows both. */
    private Timing time(Visitor visitor, String page, List<FilledSpace> spaces) {
        double[][] millis = new double[2][rounds];
        for (int round = -WARM_UP; round < rounds; round++) {
            for (int side = 0; side < 2; side++) {
                FilledSpace space = spaces.get(side);
                millis[side][Math.max(round, 0)] =
                        visitor.millis(page.replace("MIDDLE", space.middle()) + "space=" + space.name());
            }
        }
        double first = Statistics.percentile(millis[0], 50);
        double second = Statistics.percentile(millis[1], 50);
        return new Timing(
                page, Statistics.rounded(first), Statistics.rounded(second), Statistics.rounded(second / first));
    }
}
