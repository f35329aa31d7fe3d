package dev.cairn.cli.evolve;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.cli.command.ApiCommand;
import dev.cairn.cli.command.ExitCode;
import dev.cairn.cli.http.Api;
import dev.cairn.cli.http.JobReply;
import dev.cairn.core.error.CairnException;
import java.time.Duration;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "evolve", description = "Merge duplicates, retire what is unused and write summaries; or undo that.")
public final class EvolveCommand extends ApiCommand {
    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "ACTION",
            description = "run (the default), list, show, promote, reject, rollback or policy.")
    String action = "run";

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "ID",
            description = "The proposal's number; for policy, automatic or manual.")
    @Nullable
    String argument;

    @Option(names = "--scope", description = "One scope. Default: all.")
    String scope = "*";

    @Option(names = "--space", description = "The space. Default: the one you write to; for list, all of yours.")
    @Nullable
    String space;

    @Option(names = "--dry-run", description = "Propose and check, but change nothing.")
    boolean dryRun;

    @Option(names = "--status", description = "List only those with this status, such as needs_review.")
    @Nullable
    String status;

    @Option(
            names = "--wait",
            paramLabel = "SECONDS",
            description = "How long to wait for the result. Default: ${DEFAULT-VALUE}.")
    int seconds = 3600;

    record Run(@Nullable String space, String scope, boolean dryRun) {}

    record Setting(@Nullable String space, String policy) {}

    @Override
    protected ExitCode run(Api api) {
        if (dryRun && !action.equals("run")) {
            throw CairnException.invalid("invalid_option", "--dry-run applies to a run only.");
        }
        return switch (action) {
            case "run" -> follow(api, "/evolve/runs", new Run(space, scope, dryRun), ProposalFormatter::ofRun);
            case "list" ->
                show(
                        api.get("/proposals?scope=" + Api.escape(scope) + Api.parameter("space", space)
                                + Api.parameter("status", status)),
                        ProposalFormatter::ofPage);
            case "show" -> show(api.get(proposal()), ProposalFormatter::of);
            case "promote" -> follow(api, proposal() + "/promotion", Map.of(), ProposalFormatter::ofOutcome);
            case "reject" -> show(api.post(proposal() + "/rejection"), ProposalFormatter::ofOutcome);
            case "rollback" -> follow(api, proposal() + "/rollback", Map.of(), ProposalFormatter::ofOutcome);
            case "policy" ->
                show(
                        argument == null
                                ? api.get("/evolve/policy?" + Api.parameter("space", space))
                                : api.put("/evolve/policy", new Setting(space, argument)),
                        setting -> "Promotion is " + setting.path("policy").asText() + ".");
            default ->
                throw CairnException.invalid(
                        "invalid_action", "The action must be run, list, show, promote, reject, rollback or policy.");
        };
    }

    private ExitCode follow(Api api, String path, Object body, Function<JsonNode, String> wording) {
        JobReply job = api.submit(path, body, Duration.ofSeconds(seconds));
        ExitCode exit = print(job, wording);
        return job.result().path("status").asText().equals("vetoed") ? ExitCode.FAILED : exit;
    }

    private ExitCode show(JsonNode reply, Function<JsonNode, String> wording) {
        return print(reply, wording.apply(reply));
    }

    private String proposal() {
        if (argument == null) {
            throw CairnException.invalid("missing_id", "Name the proposal, such as: cairn evolve " + action + " 12");
        }
        return "/proposals/" + Api.escape(argument.replaceFirst("^#", ""));
    }
}
