package dev.cairn.cli.command;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.cli.http.Api;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A subcommand that prints one page of a list as a table. */
public abstract class ListingCommand extends ApiCommand {
    @Option(names = "--space", description = "One space; all of yours by default.")
    protected @Nullable String space;

    @Option(names = "--limit", paramLabel = "N", description = "How many to list; 50 by default, at most 1000.")
    int limit = 50;

    @Option(names = "--cursor", description = "Where an earlier list ended.")
    @Nullable
    String cursor;

    /** Fetches and prints one page. {@code query} holds further parameters, made by {@link Api#parameter}. */
    protected final ExitCode list(
            Api api, String path, String query, String whenEmpty, Function<JsonNode, List<String>> cells) {
        JsonNode page = api.get(
                path + "?limit=" + limit + query + Api.parameter("space", space) + Api.parameter("cursor", cursor));
        printTable(page, whenEmpty, cells);
        if (page.hasNonNull("next_cursor")) {
            note("There are more: add --cursor " + page.path("next_cursor").asText());
        }
        return ExitCode.OK;
    }
}
