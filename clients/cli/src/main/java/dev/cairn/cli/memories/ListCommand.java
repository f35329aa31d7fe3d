package dev.cairn.cli.memories;

import dev.cairn.cli.command.ExitCode;
import dev.cairn.cli.command.ListingCommand;
import dev.cairn.cli.command.TextTable;
import dev.cairn.cli.http.Api;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "list", description = "List memories, newest first.")
public final class ListCommand extends ListingCommand {
    @Option(names = "--scope", description = "Exactly this scope; every scope by default.")
    @Nullable
    String scope;

    @Option(names = "--kind", description = "fact, decision, preference, constraint, profile, procedure or episode.")
    @Nullable
    String kind;

    @Option(names = "--status", description = "active (the default), candidate, archived or deleted.")
    @Nullable
    String status;

    @Option(names = "--filter", paramLabel = "JSON", description = "Such as {\"tags\": [\"infra\"]}.")
    @Nullable
    String filter;

    @Override
    protected ExitCode run(Api api) {
        String query = Api.parameter("scope", scope)
                + Api.parameter("kind", kind)
                + Api.parameter("status", status)
                + Api.parameter("filter", filter);
        return list(
                api,
                "/memories",
                query,
                "No memories.",
                memory -> List.of(
                        memory.path("id").asText(),
                        TextTable.day(memory, "valid_from"),
                        memory.path("scope").asText(),
                        memory.path("kind").asText(),
                        TextTable.excerpt(memory.path("content").asText())));
    }
}
