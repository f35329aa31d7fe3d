package dev.cairn.evals.hooks;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import dev.cairn.evals.cairn.Account;
import dev.cairn.evals.cairn.CairnServer;
import dev.cairn.evals.hooks.Bench.Timed;
import dev.cairn.evals.http.JsonService;
import dev.cairn.evals.measure.Statistics;
import dev.cairn.evals.report.Benchmark;
import dev.cairn.evals.report.Progress;
import dev.cairn.formats.settings.Endpoint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "hooks",
        description = "A hook's median time, against an empty `java -jar` plus the same request by curl. It connects"
                + " Claude Code in a temporary home. Use a server with no LLM.")
public final class HooksCommand extends Benchmark {
    private static final String HOST = "claude-code";
    private static final int WARM_UP = 3;
    private static final String RULE = "Never deploy to production on Fridays, because nobody is on call.";
    private static final String PROMPT = "Let's deploy to production this Friday.";
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    /** {@code expected} must be in the output, so that a hook which fails fast does not count as fast. */
    private record Event(String name, String route, String expected) {}

    private static final List<Event> EVENTS = List.of(
            new Event("SessionStart", "/hooks/start", RULE),
            new Event("UserPromptSubmit", "/hooks/prompt", RULE),
            new Event("Stop", "/hooks/stop", ""));

    @Option(names = "--runs", description = "Timed runs of each command. Default 21.")
    int runs = 21;

    @Mixin
    Account account = new Account();

    @Override
    protected Report measure(Progress progress) {
        String root = System.getProperty("cairn.root");
        if (root == null || runs < 1) {
            throw CairnException.invalid("usage", "Run it as ./cairn eval hooks, with --runs of 1 or more.");
        }
        Endpoint endpoint = account.endpoint();
        new CairnServer(new JsonService("Cairn", endpoint.api(""), endpoint.token()))
                .remember(Bench.SCOPE, "fridays", "decision", RULE);
        try (Bench bench = new Bench(endpoint)) {
            Path launcher = Path.of(root, "cairn");
            bench.run(List.of(launcher.toString(), "connect", HOST), Map.of());
            List<HooksReport.Row> rows = new ArrayList<>();
            for (Event event : EVENTS) {
                rows.add(time(bench, event, "installed", bench.cairnHome().resolve("bin/cairn")));
                rows.add(time(bench, event, "./cairn", launcher));
                progress.step("Hooks timed", rows.size(), 2 * EVENTS.size());
            }
            bench.run(List.of(launcher.toString(), "connect", HOST, "--remove"), Map.of());
            return new HooksReport(runs, rows);
        } catch (IOException e) {
            throw CairnException.unavailable("cannot_run", "This needs curl and a temporary folder: " + e.getMessage());
        }
    }

    /** The three commands take turns, so that a change in the machine's load meets all alike. */
    private HooksReport.Row time(Bench bench, Event event, String through, Path cairn) throws IOException {
        double[][] millis = new double[3][runs];
        for (int run = -WARM_UP; run < runs; run++) {
            String session = UUID.randomUUID().toString();
            double empty = bench.emptyJar().millis();
            Timed hook = bench.run(
                    List.of(cairn.toString(), "hook", event.name(), "--host", HOST), input(bench, event, session));
            awaitSender(bench);
            Timed curl = bench.curl(event.route(), request(bench, session + "-curl"));
            if (!hook.output().contains(event.expected()) || !curl.output().contains(event.expected())) {
                throw CairnException.unavailable(
                        "hook_silent",
                        event.name() + " did not bring the memory up. Is the server overloaded, or using an LLM?");
            }
            if (run >= 0) {
                millis[0][run] = hook.millis();
                millis[1][run] = empty;
                millis[2][run] = curl.millis();
            }
        }
        double hook = median(millis[0]);
        double empty = median(millis[1]);
        double curl = median(millis[2]);
        return new HooksReport.Row(event.name(), through, hook, empty, curl, Statistics.rounded(hook / (empty + curl)));
    }

    private static Map<String, String> input(Bench bench, Event event, String session) throws IOException {
        Map<String, Object> line = Map.of(
                "type",
                "user",
                "uuid",
                session,
                "message",
                Map.of("role", "user", "content", "Say hello to " + session));
        Files.writeString(bench.log(), Json.write(line) + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        return Map.of(
                "hook_event_name", event.name(),
                "session_id", session,
                "cwd", bench.repository().toString(),
                "transcript_path", bench.log().toString(),
                "prompt", PROMPT);
    }

    /** Each route reads its own fields of this. */
    private static Map<String, Object> request(Bench bench, String session) {
        return Map.of(
                "host",
                HOST,
                "session_id",
                session,
                "scope",
                Bench.SCOPE,
                "workspace_path",
                bench.repository().toString(),
                "remote",
                Bench.REMOTE,
                "prompt",
                PROMPT,
                "turns",
                List.of(Map.of("id", session, "role", "user", "content", "Say hello to " + session)));
    }

    /** The sender that a stop leaves behind must not slow the next command, and must deliver. */
    private static void awaitSender(Bench bench) {
        Path capture = bench.cairnHome().resolve("capture").resolve(HOST);
        Instant end = Instant.now().plus(PATIENCE);
        while (holdsFiles(capture.resolve("notes")) || holdsFiles(capture.resolve("spool"))) {
            if (Instant.now().isAfter(end)) {
                throw CairnException.unavailable("not_captured", "The turns of a stop hook did not reach the server.");
            }
            LockSupport.parkNanos(Duration.ofMillis(400).toNanos());
        }
    }

    private static boolean holdsFiles(Path folder) {
        String[] names = folder.toFile().list();
        return names != null && names.length > 0;
    }

    private static double median(double[] millis) {
        return Statistics.rounded(Statistics.percentile(millis, 50));
    }
}
