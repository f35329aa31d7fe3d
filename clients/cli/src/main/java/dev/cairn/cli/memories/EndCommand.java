package dev.cairn.cli.memories;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.cli.command.ApiCommand;
import dev.cairn.cli.command.ExitCode;
import dev.cairn.cli.http.Api;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "end", description = "End a memory that no longer holds. Its history stays.")
public final class EndCommand extends ApiCommand {
    @Parameters(paramLabel = "ID|KEY", description = "The memory.")
    String memory = "";

    @Option(names = "--undo", description = "Make it hold again.")
    boolean undo;

    @Override
    protected ExitCode run(Api api) {
        JsonNode changed = api.post("/memories/" + Api.escape(memory) + (undo ? "/restore" : "/end"));
        String id = changed.path("id").asText();
        return print(
                changed,
                (undo ? "Restored" : "Ended") + " memory " + id + ": "
                        + changed.path("content").asText() + (undo ? "" : "\nTo undo: cairn end --undo " + id));
    }
}
