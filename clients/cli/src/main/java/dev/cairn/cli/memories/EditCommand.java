package dev.cairn.cli.memories;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.cli.command.ApiCommand;
import dev.cairn.cli.command.ExitCode;
import dev.cairn.cli.command.TextInput;
import dev.cairn.cli.http.Api;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "edit", description = "Change a memory, as a new version.")
public final class EditCommand extends ApiCommand {
    @Mixin
    MemoryArgument named;

    @Parameters(
            index = "1..*",
            paramLabel = "TEXT",
            description = "The new text; - reads standard input. With no text and no option, $VISUAL or $EDITOR opens.")
    List<String> words = new ArrayList<>();

    @Mixin
    MemoryOptions options;

    record Request(@Nullable String content, @JsonUnwrapped MemoryOptions options, int expectedVersion) {}

    @Override
    protected ExitCode run(Api api) {
        JsonNode memory = named.read(api);
        JsonNode edited = api.patch(
                MemoryArgument.path(memory),
                new Request(content(memory), options, memory.path("version").asInt()));
        String id = edited.path("id").asText();
        return print(
                edited,
                switch (edited.path("outcome").asText()) {
                    case "unchanged" -> "Memory " + id + " is unchanged.";
                    case "queued_for_review" ->
                        "The change to memory " + id + " is held for review; see `cairn review`.";
                    default ->
                        "Updated memory " + id + ": " + edited.path("content").asText();
                });
    }

    private @Nullable String content(JsonNode memory) {
        if (words.equals(List.of("-"))) {
            return TextInput.STANDARD.readAll().strip();
        }
        if (!words.isEmpty()) {
            return String.join(" ", words);
        }
        return options.noneGiven() ? ExternalEditor.edit(memory.path("content").asText()) : null;
    }
}
