package dev.cairn.evals.work;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.error.CairnException;
import dev.cairn.evals.cairn.AccountOptions;
import dev.cairn.evals.cairn.CairnClient;
import dev.cairn.evals.measure.BlockText;
import dev.cairn.evals.report.Benchmark;
import dev.cairn.evals.report.ProgressLog;
import dev.cairn.evals.scratch.TemporaryHome;
import dev.cairn.evals.work.WorkHistory.Item;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Measures whether Cairn gives a new coding session what it needs from weeks of earlier sessions. */
@Command(
        name = "work",
        description = "Whether a new coding session is given what it needs from weeks of earlier ones. Use a server"
                + " with default settings and no LLM.")
public final class WorkBenchmark extends Benchmark {
    private static final int OPENING_CHARS = 5_000;
    static final int PROMPT_CHARS = 2_500;

    @Parameters(
            paramLabel = "HISTORY",
            description = "A history's file, or the name of a built-in one. Default: all that are built in.")
    List<String> sources = new ArrayList<>();

    @Option(names = "--blocks", paramLabel = "FILE", description = "Write every opening and block, with its verdict.")
    @Nullable
    Path blocks;

    @Mixin
    AccountOptions account;

    private record HookRequest(
            String host,
            String sessionId,
            String scope,
            @Nullable String prompt) {}

    @Override
    protected Record measure(ProgressLog progress) throws IOException {
        List<WorkHistory> histories = WorkHistory.read(sources);
        CairnClient cairn = account.open();
        List<WorkItemResult> results = ask(cairn, histories, progress);
        ToolCallReplay actions = new ToolCallReplay(cairn, LocalDate.now(ZoneOffset.UTC));
        histories.forEach(actions::run);
        if (blocks != null) {
            write(blocks, WorkItemResult.transcript(results) + actions.transcript());
        }
        note("The built-in histories are model-written and model-labelled.");
        return WorkReport.of(results, actions.figures());
    }

    /**
     * Loads each {@link WorkHistory} unless Cairn has it already. Then sends its test prompts and searches, and returns
     * what an agent would have been shown for each.
     */
    static List<WorkItemResult> ask(CairnClient cairn, List<WorkHistory> histories, ProgressLog progress)
            throws IOException {
        LocalDate today = LocalDate.now(ZoneOffset.UTC);
        for (WorkHistory history : histories) {
            progress.say(history.name() + ": " + load(cairn, history, today) + " new turns in " + history.scope(today));
        }
        List<WorkItemResult> results = new ArrayList<>();
        for (WorkHistory history : histories) {
            String scope = history.scope(today);
            history.prompts().forEach(item -> results.add(prompt(cairn, history.name(), scope, item)));
            history.searches().forEach(item -> results.add(search(cairn, history.name(), scope, item)));
            progress.say(history.name() + ": asked");
        }
        return results;
    }

    private static WorkItemResult prompt(CairnClient cairn, String history, String scope, Item item) {
        String session = UUID.randomUUID().toString();
        JsonNode opening = cairn.post("/hooks/start", new HookRequest("claude-code", session, scope, null));
        JsonNode block = cairn.post("/hooks/prompt", new HookRequest("claude-code", session, scope, item.text()));
        return new WorkItemResult(
                history, true, item, BlockText.cut(opening, OPENING_CHARS), BlockText.cut(block, PROMPT_CHARS));
    }

    private static WorkItemResult search(CairnClient cairn, String history, String scope, Item item) {
        JsonNode result = cairn.callTool("/mcp", "memory_search", Map.of("query", item.text(), "scope", scope));
        return new WorkItemResult(history, false, item, "", BlockText.cut(result, BlockText.SEARCH_CHARS));
    }

    /**
     * Ingests a history with {@code cairn ingest}, and returns the number of new turns. The command runs with an empty
     * CAIRN_HOME, so that the caller's own settings on what to capture do not apply.
     */
    private static int load(CairnClient cairn, WorkHistory history, LocalDate today) throws IOException {
        String scope = history.scope(today);
        int before = cairn.get("/status").at("/counts/turns").asInt();
        try (TemporaryHome home = new TemporaryHome(cairn.settings())) {
            Path logs = Files.createDirectory(home.resolve("projects"));
            new ClaudeCodeLogWriter(history, today).writeTo(logs);
            TemporaryHome.run(home.command(
                            TemporaryHome.launcher(), "ingest", "--wait", "3600", "--scope", scope, logs.toString())
                    .redirectErrorStream(true));
        }
        if (!cairn.awaitIdle(Duration.ofMillis(500))) {
            throw CairnException.unavailable("load_failed", "Cairn stopped indexing " + history.name() + ".");
        }
        int added = cairn.get("/status").at("/counts/turns").asInt() - before;
        if (added > 0) {
            cairn.evolve(scope);
        }
        return added;
    }
}
