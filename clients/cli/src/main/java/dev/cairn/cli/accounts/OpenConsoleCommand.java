package dev.cairn.cli.accounts;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.cli.command.ApiCommand;
import dev.cairn.cli.command.ExitCode;
import dev.cairn.cli.http.Api;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "open", description = "Print a link that signs you in to the console. It works once.")
public final class OpenConsoleCommand extends ApiCommand {
    @Option(names = "--space", paramLabel = "NAME", description = "The space to show first.")
    @Nullable
    String space;

    @Override
    protected ExitCode run(Api api) {
        JsonNode link = api.post("/sign-in-links?" + Api.parameter("space", space));
        return print(link, link.path("url").asText());
    }
}
