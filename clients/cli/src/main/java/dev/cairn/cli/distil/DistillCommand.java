package dev.cairn.cli.distil;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.cli.command.ApiCommand;
import dev.cairn.cli.command.ExitCode;
import dev.cairn.cli.http.Api;
import java.io.Console;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "distill", description = "Make memories from archived conversations that the LLM has not seen.")
public final class DistillCommand extends ApiCommand {
    private static final String ROUTE = "/distillations";

    @Option(names = "--since", required = true, paramLabel = "DATE", description = "Turns said since then (ISO 8601).")
    String since;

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
    protected ExitCode run(Api api) {
        JsonNode estimate = api.post(ROUTE, new Request(since, scope, space, true));
        if (dryRun || estimate.path("turns").asLong() == 0) {
            return print(estimate, describe(estimate));
        }
        note(describe(estimate));
        if (!yes && !confirmed()) {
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

    @SuppressWarnings("SystemConsoleNull") // Null without a terminal on the JDKs before 22, and again from 25.
    private static boolean confirmed() {
        Console terminal = System.console();
        return terminal == null || agrees(terminal, "Send them to the LLM?");
    }
}
