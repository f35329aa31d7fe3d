package dev.cairn.evals.console;

import dev.cairn.evals.cairn.AccountOptions;
import dev.cairn.evals.cairn.CairnClient;
import dev.cairn.evals.http.JsonClient;
import dev.cairn.evals.measure.InterleavedRounds;
import dev.cairn.evals.measure.Statistics;
import dev.cairn.evals.report.Benchmark;
import dev.cairn.evals.report.ProgressLog;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Measures how much longer the web console's pages take to load in a large space than in a small one. */
@Command(
        name = "console",
        description = "How much longer the console's pages take in a large space than in a small one.")
public final class ConsoleBenchmark extends Benchmark {
    private static final double TARGET = 2;
    private static final int WARM_UP = 10;

    /** The overview page aggregates the whole space, so its time is reported but the target does not apply to it. */
    private static final String OVERVIEW = "/?";

    @Mixin
    AccountOptions account;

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

    /** Holds the median time to download one page's HTML in the small space and in the large space. */
    record Timing(String page, double smallMs, double largeMs, double ratio) {}

    record ConsoleReport(int small, int large, List<Timing> lists, Timing overview, double worstRatio, boolean met) {}

    @Override
    protected Record measure(ProgressLog progress) {
        require(
                small >= 1 && large > small && rounds >= 1,
                "--small and --rounds must be at least 1, and --large above --small.");
        CairnClient api = account.open();
        List<SeededSpace> spaces = List.of(SeededSpace.of(api, small, progress), SeededSpace.of(api, large, progress));
        ToDoubleFunction<String> fetch = signIn(api);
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
                .map(page -> time(fetch, page, spaces, progress))
                .toList();
        double worst = lists.stream().mapToDouble(Timing::ratio).max().orElseThrow();
        note("Times are medians. The target for a list is a ratio of at most " + TARGET + ".");
        return new ConsoleReport(small, large, lists, time(fetch, OVERVIEW, spaces, progress), worst, worst <= TARGET);
    }

    /**
     * Signs in to the console as a browser does. Returns a function that fetches a page with the session's cookies and
     * gives the time taken in milliseconds.
     */
    private static ToDoubleFunction<String> signIn(CairnClient api) {
        JsonClient console = new JsonClient("The console", List.of(api.url()), null);
        URI link = URI.create(api.post("/sign-in-links", Map.of()).path("url").asText());
        String cookies = console
                .send(
                        "GET",
                        link.getRawPath() + "?" + link.getRawQuery(),
                        null,
                        CairnClient.TIMEOUT,
                        "Sec-Fetch-Site",
                        "none")
                .headers()
                .allValues("Set-Cookie")
                .stream()
                .map(cookie -> cookie.split(";", -1)[0])
                .collect(Collectors.joining("; "));
        return path -> console.send("GET", path, null, CairnClient.TIMEOUT, "Sec-Fetch-Site", "none", "Cookie", cookies)
                .successMillis();
    }

    private Timing time(ToDoubleFunction<String> fetch, String page, List<SeededSpace> spaces, ProgressLog progress) {
        List<List<Double>> millis = new InterleavedRounds(page, WARM_UP, rounds, progress)
                .run(
                        spaces,
                        (space, round) ->
                                fetch.applyAsDouble(page.replace("MIDDLE", space.middle()) + "space=" + space.name()));
        double first = Statistics.median(millis.get(0));
        double second = Statistics.median(millis.get(1));
        return new Timing(page, first, second, Statistics.rounded(second / first));
    }
}
