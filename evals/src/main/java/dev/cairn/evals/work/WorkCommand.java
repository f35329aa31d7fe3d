package dev.cairn.evals.work;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import dev.cairn.evals.cairn.Account;
import dev.cairn.evals.cairn.CairnServer;
import dev.cairn.evals.http.Gateways;
import dev.cairn.evals.http.JsonService;
import dev.cairn.evals.measure.BlockText;
import dev.cairn.evals.report.Benchmark;
import dev.cairn.evals.report.Progress;
import dev.cairn.evals.scratch.Backlog;
import dev.cairn.evals.scratch.Checkout;
import dev.cairn.evals.work.WorkHistory.Item;
import dev.cairn.formats.settings.Endpoint;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "work",
        description = "Whether a new coding session is given what it needs from weeks of earlier ones. Use a server"
                + " with default settings and no LLM.")
public final class WorkCommand extends Benchmark {
    private static final int OPENING_CHARS = 5_000;
    private static final int PROMPT_CHARS = 2_500;

    @Parameters(
            paramLabel = "HISTORY",
            description = "A history's file, or the name of a built-in one. Default: all that are built in.")
    List<String> sources = new ArrayList<>();

    @Option(names = "--blocks", paramLabel = "FILE", description = "Write every opening and block, with its verdict.")
    @Nullable
    Path blocks;

    @Mixin
    Account account;

    private record HookRequest(
            String host,
            String sessionId,
            String scope,
            @Nullable String prompt) {}

    @Override
    protected Report measure(Progress progress) {
        List<WorkHistory> histories = sources.isEmpty()
                ? WorkHistory.builtIn()
                : sources.stream().map(WorkHistory::read).toList();
        Endpoint endpoint = account.endpoint();
        CairnServer server = new CairnServer(new JsonService("Cairn", endpoint.api(""), endpoint.token()));
        JsonService root = new JsonService("Cairn", endpoint.url(), endpoint.token());
        LocalDate today = LocalDate.now(ZoneOffset.UTC);
        for (WorkHistory history : histories) {
            int added = ingest(endpoint, history, today);
            if (!Backlog.awaitEmpty(new Gateways(List.of(endpoint.url()), endpoint.token()), Duration.ofMillis(500))) {
                throw CairnException.unavailable("load_failed", "Cairn stopped indexing " + history.name() + ".");
            }
            if (added > 0) {
                server.evolve(history.scope(today));
            }
            progress.say(history.name() + ": " + added + " new turns in " + history.scope(today));
        }
        List<ItemResult> results = new ArrayList<>();
        for (WorkHistory history : histories) {
            String scope = history.scope(today);
            history.prompts().forEach(item -> results.add(prompt(root, history.name(), scope, item)));
            history.searches().forEach(item -> results.add(search(root, history.name(), scope, item)));
            progress.say(history.name() + ": asked");
        }
        if (blocks != null) {
            write(blocks, ItemResult.transcript(results));
        }
        return WorkReport.of(results);
    }

    private static ItemResult prompt(JsonService cairn, String history, String scope, Item item) {
        String session = UUID.randomUUID().toString();
        JsonNode opening = cairn.post("/api/v1/hooks/start", new HookRequest("claude-code", session, scope, null));
        JsonNode block =
                cairn.post("/api/v1/hooks/prompt", new HookRequest("claude-code", session, scope, item.text()));
        return new ItemResult(
                history, true, item, BlockText.cut(opening, OPENING_CHARS), BlockText.cut(block, PROMPT_CHARS));
    }

    private static ItemResult search(JsonService cairn, String history, String scope, Item item) {
        Map<String, Object> call =
                Map.of("name", "memory_search", "arguments", Map.of("query", item.text(), "scope", scope));
        JsonNode reply = cairn.post("/mcp", Map.of("jsonrpc", "2.0", "id", 1, "method", "tools/call", "params", call));
        if (reply.has("error") || reply.at("/result/isError").asBoolean()) {
            throw CairnException.unavailable("refused", "memory_search failed: " + reply);
        }
        JsonNode result = Json.read(reply.at("/result/content/0/text").asText(), JsonNode.class);
        return new ItemResult(history, false, item, "", BlockText.cut(result, BlockText.SEARCH_CHARS));
    }

    /** Runs {@code cairn ingest} in an empty home, so that no capture rule applies. Returns how many turns were new. */
    private static int ingest(Endpoint endpoint, WorkHistory history, LocalDate today) {
        try {
            Path home = Files.createTempDirectory("cairn-work");
            try {
                Path logs = Files.createDirectory(home.resolve("logs-of-sessions"));
                new ClaudeCodeLogWriter(history, today).writeTo(logs);
                String launcher = Checkout.ofLauncher().root().resolve("cairn").toString();
                ProcessBuilder builder = new ProcessBuilder(
                                launcher,
                                "ingest",
                                "--json",
                                "--wait",
                                "3600",
                                "--scope",
                                history.scope(today),
                                logs.toString())
                        .redirectError(home.resolve("errors").toFile());
                builder.environment()
                        .putAll(Map.of(
                                "CAIRN_HOME",
                                home.toString(),
                                "CAIRN_URL",
                                endpoint.url().toString(),
                                "CAIRN_TOKEN",
                                endpoint.token()));
                Process process = builder.start();
                List<JsonNode> jobs = Json.MAPPER
                        .readerFor(JsonNode.class)
                        .<JsonNode>readValues(process.getInputStream())
                        .readAll();
                if (process.onExit().join().exitValue() != 0) {
                    throw CairnException.unavailable(
                            "load_failed",
                            "cairn ingest failed on " + history.name() + ": "
                                    + Files.readString(home.resolve("errors")));
                }
                return jobs.stream()
                        .mapToInt(job -> job.at("/result/added").asInt())
                        .sum();
            } finally {
                try (Stream<Path> files = Files.walk(home)) {
                    files.sorted(Comparator.reverseOrder())
                            .forEach(file -> file.toFile().delete());
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
