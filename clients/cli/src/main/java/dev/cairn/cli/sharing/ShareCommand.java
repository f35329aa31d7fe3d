package dev.cairn.cli.sharing;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.cli.command.ApiCommand;
import dev.cairn.cli.command.CountFormatter;
import dev.cairn.cli.command.ExitCode;
import dev.cairn.cli.command.TextTable;
import dev.cairn.cli.command.WaitOption;
import dev.cairn.cli.http.Api;
import dev.cairn.cli.http.JobReply;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.AccountNames;
import dev.cairn.core.scope.Scope;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "share",
        description = "Give a team a scope's present and future decisions, constraints and procedures.",
        footer = "%nWith no SCOPE, lists your shares. Conversations and other memories stay personal.")
public final class ShareCommand extends ApiCommand {
    @Parameters(
            arity = "0..1",
            paramLabel = "SCOPE",
            description = "A scope of your personal space, such as repo:billing.")
    @Nullable
    String scope;

    @Option(names = "--to", paramLabel = "SPACE", description = "The team space.")
    @Nullable
    String to;

    @Option(
            names = {"-y", "--yes"},
            description = "Share without asking.")
    boolean yes;

    @Option(names = "--dry-run", description = "Only show the preview.")
    boolean dryRun;

    @Option(names = "--stop", description = "Stop sharing. The team keeps its copies.")
    boolean stop;

    @Option(names = "--withdraw", description = "Stop sharing, and delete the team's copies.")
    boolean withdraw;

    @Mixin
    WaitOption waiting;

    @Override
    protected ExitCode run(Api api) {
        if (scope == null && to == null && !stop && !withdraw) {
            return list(api);
        }
        if (scope == null || to == null) {
            throw CairnException.invalid("missing_field", "Name a scope and a team: cairn share SCOPE --to SPACE.");
        }
        if (dryRun && (stop || withdraw)) {
            throw CairnException.invalid(
                    "invalid_field", "--dry-run previews a new share, and cannot go with stopping one.");
        }
        return stop || withdraw ? stop(api, Scope.parse(scope), to) : start(api, Scope.parse(scope), to);
    }

    private ExitCode list(Api api) {
        JsonNode shares = api.get("/shares");
        String lines = shares.path("items")
                .valueStream()
                .map(share -> "%s to %s: %s"
                        .formatted(
                                share.path("scope").asText(),
                                share.path("to").asText(),
                                CountFormatter.of(share.path("copies").asLong(), "copy")))
                .collect(Collectors.joining("\n"));
        return print(shares, lines.isEmpty() ? "You share nothing." : lines);
    }

    private ExitCode start(Api api, Scope shared, String team) {
        List<JsonNode> offered =
                api.getAll("/shares/preview?scope=" + Api.escape(shared.name()) + "&to=" + Api.escape(team));
        String preview = offered.stream().map(ShareCommand::line).collect(Collectors.joining())
                + "%s would get %s of %s now, and its later decisions, constraints and procedures as they come."
                        .formatted(team, CountFormatter.of(offered.size(), "memory"), shared)
                + "\nQuotes from your conversations are not shared until you confirm them, in the console or with:"
                + "\n  cairn brief --scope " + shared + " --ids\n  cairn brief confirm ID";

        if (dryRun || (!yes && !hasTerminal())) {
            print(Map.of("shared", false, "items", offered), preview);
            note("Nothing was shared. To share, run this with --yes" + (dryRun ? " in place of --dry-run." : "."));
            return ExitCode.OK;
        }
        note(preview);
        if (!yes && !agrees("Share them?")) {
            note("Nothing was shared.");
            return ExitCode.OK;
        }
        JobReply job = api.submit("/shares", Map.of("scope", shared, "to", team), waiting.limit());
        return print(job, result -> outcome(result.path("outcomes"), team));
    }

    private ExitCode stop(Api api, Scope shared, String team) {
        JsonNode share = api.get("/shares")
                .path("items")
                .valueStream()
                .filter(each -> each.path("scope").asText().equals(shared.name())
                        && each.path("to").asText().equals(AccountNames.fold(team)))
                .findFirst()
                .orElseThrow(() -> CairnException.notFound(
                        "share_not_found",
                        "You do not share " + shared + " with " + team + "; `cairn share` lists your shares."));
        JsonNode stopped = api.delete("/shares/" + share.path("id").asLong() + "?withdraw=" + withdraw);
        String copies = CountFormatter.of(stopped.path("withdrawn").asLong(), "copy");
        return print(stopped, withdraw ? "Stopped. Deleted " + copies + "." : "Stopped. The team keeps its copies.");
    }

    private static String line(JsonNode memory) {
        String tags = TextTable.joined(memory.path("tags"), ", ");
        return "%s %s | %s%s\n%s%s"
                .formatted(
                        memory.path("kind").asText(),
                        memory.path("id").asText(),
                        memory.path("key").asText(),
                        tags.isEmpty() ? "" : " | " + tags,
                        memory.path("content").asText().indent(2),
                        memory.path("detail").asText().indent(2));
    }

    private static String outcome(JsonNode outcomes, String team) {
        return "Shared with %s: %d copied, %d updated, %d already there, %d in its review queue, %d refused by its rules."
                .formatted(
                        team,
                        outcomes.path("copied").asInt(),
                        outcomes.path("updated").asInt(),
                        outcomes.path("unchanged").asInt(),
                        outcomes.path("queued_for_review").asInt(),
                        outcomes.path("rejected").asInt());
    }
}
