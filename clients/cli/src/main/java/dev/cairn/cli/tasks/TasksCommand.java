package dev.cairn.cli.tasks;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.cli.command.ExitCode;
import dev.cairn.cli.command.ListingCommand;
import dev.cairn.cli.command.TextTable;
import dev.cairn.cli.http.Api;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "tasks", description = "List the agents' tasks, newest first, or show where one stands.")
public final class TasksCommand extends ListingCommand {
    @Parameters(arity = "0..1", paramLabel = "ID", description = "The task to show.")
    String task = "";

    @Option(names = "--project", description = "One project; all by default.")
    @Nullable
    String project;

    @Option(names = "--status", description = "open, paused, blocked, completed or cancelled.")
    @Nullable
    String status;

    @Override
    protected ExitCode run(Api api) {
        if (!task.isBlank()) {
            JsonNode detailed = api.get("/tasks/" + Api.escape(task) + "?" + Api.parameter("space", space));
            return print(detailed, detailed.path("l1").asText());
        }
        return list(
                api,
                "/tasks",
                Api.parameter("project", project) + Api.parameter("status", status),
                "No tasks.",
                listed -> List.of(
                        listed.path("workstream_id").asText(),
                        TextTable.day(listed, "updated_at"),
                        listed.path("project").asText(),
                        listed.path("status").asText(),
                        TextTable.excerpt(listed.path("l0").asText())));
    }
}
