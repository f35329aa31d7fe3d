package dev.cairn.cli.memories;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.cli.command.ApiCommand;
import dev.cairn.cli.command.ExitCode;
import dev.cairn.cli.http.Api;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "delete", description = "Delete a memory that is wrong. It can be restored.")
public final class DeleteMemoryCommand extends ApiCommand {
    @Mixin
    MemoryArgument named;

    @Option(names = "--undo", description = "Restore it.")
    boolean undo;

    @Override
    protected ExitCode run(Api api) {
        JsonNode memory = named.read(api);
        String id = memory.path("id").asText();
        String what = " memory " + id + ": " + memory.path("content").asText();
        return undo
                ? print(api.post(MemoryArgument.path(memory) + "/restore"), "Restored" + what)
                : print(
                        api.delete(MemoryArgument.path(memory)),
                        "Deleted" + what + "\nTo undo: cairn delete --undo " + id
                                + "\nTo erase it for good: cairn forget --memory " + id);
    }
}
