package dev.cairn.cli.accounts;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.cli.command.ApiCommand;
import dev.cairn.cli.command.ExitCode;
import dev.cairn.cli.command.TextTable;
import dev.cairn.cli.http.Api;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "audit", description = "Show who did what, newest first.")
public final class AuditCommand extends ApiCommand {
    @Option(
            names = "--space",
            description = "One space that you administer. Default: all of them, and the server's log.")
    String space = "";

    @Option(names = "--action", description = "Only actions that start with this, such as member.")
    String action = "";

    @Option(names = "--limit", description = "The most entries to show, up to 1000. Default: 50.")
    int limit = 50;

    @Override
    protected ExitCode run(Api api) {
        JsonNode page =
                api.get("/audit?space=" + Api.escape(space) + "&action=" + Api.escape(action) + "&limit=" + limit);
        return printTable(page, "Nothing has been logged.", AuditCommand::row);
    }

    private static List<String> row(JsonNode entry) {
        String unnamed = entry.has("user_id") ? "deleted user " + entry.path("user_id") : "Cairn";
        return List.of(
                TextTable.time(entry, "at"),
                entry.path("space").asText("-"),
                entry.path("user").asText(unnamed),
                entry.path("action").asText(),
                entry.path("subject_name").asText(entry.path("subject").asText()));
    }
}
