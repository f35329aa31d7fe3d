package dev.cairn.cli.distil;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.cli.command.ExitCode;
import dev.cairn.cli.command.PrintingCommand;
import dev.cairn.cli.hosts.Host;
import dev.cairn.cli.hosts.HostConnection;
import dev.cairn.cli.http.Api;
import dev.cairn.core.error.CairnException;
import dev.cairn.formats.settings.Settings;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "distill", description = "Make memories from archived conversations that the LLM has not seen.")
public final class DistillCommand extends PrintingCommand {
    private static final String ROUTE = "/distillations";

    @Option(names = "--since", paramLabel = "DATE", description = "Turns said since then (ISO 8601).")
    @Nullable
    String since;

    @Option(
            names = "--host",
            description = "Instead, do now all that waits for a host that was connected with --distill.")
    @Nullable
    String host;

    @Option(names = "--scope", description = "Only this scope. Default: every scope.")
    @Nullable
    String scope;

    @Option(names = "--space", description = "A team space. Default: your own.")
    @Nullable
    String space;

    @Option(names = "--dry-run", description = "Show the estimate and send nothing.")
    boolean dryRun;

    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask first. It never asks without a terminal.")
    boolean yes;

    record Request(
            String since, @Nullable String scope, @Nullable String space, boolean dryRun) {}

    @Override
    protected ExitCode run() throws IOException {
        if (since != null && host == null) {
            return history(Api.of(Settings.load()), since);
        }
        if (host == null || since != null || scope != null || space != null || dryRun) {
            throw CairnException.invalid("usage", "Give --since DATE, or else --host HOST by itself.");
        }
        return throughHost(HostConnection.of(Host.parse(host)));
    }

    private ExitCode throughHost(HostConnection connection) throws IOException {
        if (!DistilSettings.isOn(connection.home(), connection.host())) {
            throw CairnException.conflict(
                    "own_model_off", "Run `cairn connect " + connection.host() + " --distill` first.");
        }
        int calls = new DistilWorker(connection).inForeground();
        JsonNode status = new Api(connection.endpoint()).get("/status").at("/llm/own_model");
        status.path("hosts").forEach(each -> note(each.path("detail").asText()));
        long waiting = status.path("sessions_waiting").asLong();
        return print(
                Map.of("calls", calls, "sessions_waiting", waiting),
                "Calls made: " + calls + ". Sessions that still wait: " + waiting + ".");
    }

    private ExitCode history(Api api, String since) {
        JsonNode estimate = api.post(ROUTE, new Request(since, scope, space, true));
        if (dryRun || estimate.path("turns").asLong() == 0) {
            return print(estimate, describe(estimate));
        }
        note(describe(estimate));
        if (!yes && hasTerminal() && !agrees("Send them to the LLM?")) {
            return print(estimate, "Nothing was sent.");
        }
        return print(
                api.post(ROUTE, new Request(since, scope, space, false)),
                "Distilling in the background, behind new conversations. `--dry-run` shows what is left.");
    }

    private String describe(JsonNode estimate) {
        if (estimate.path("turns").asLong() == 0) {
            return "No turn since " + since + " is left to distil.";
        }
        return String.format(
                Locale.ROOT,
                "Turns to distil: %,d. Sessions: %,d. Estimated tokens: %,d, under a cap of %,d a day.",
                estimate.path("turns").asLong(),
                estimate.path("sessions").asLong(),
                estimate.path("estimated_tokens").asLong(),
                estimate.path("daily_tokens").asLong());
    }
}
