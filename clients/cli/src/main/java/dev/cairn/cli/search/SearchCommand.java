package dev.cairn.cli.search;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.cli.command.ApiCommand;
import dev.cairn.cli.command.ExitCode;
import dev.cairn.cli.http.Api;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "search", description = "Find memories and what was said.")
public final class SearchCommand extends ApiCommand {

    @Parameters(arity = "1..*", paramLabel = "QUERY", description = "A question, keywords or an identifier.")
    List<String> words;

    @Option(
            names = "--scope",
            defaultValue = "*",
            description = "One scope, plus global. Default: every scope but those of end users.")
    String scope;

    @Option(names = "--space", description = "One space. Default: all of yours.")
    @Nullable
    String space;

    @Option(
            names = {"-k", "--k", "--limit"},
            paramLabel = "N",
            description = "At most this many hits.")
    @Nullable
    Integer limit;

    @Option(names = "--max-chars", paramLabel = "N", description = "At most this much text.")
    @Nullable
    Integer maxChars;

    @Option(names = "--as-of", paramLabel = "TIME", description = "What held, and had been said, by then (ISO 8601).")
    @Nullable
    String asOf;

    @Option(names = "--block", description = "Print the block that an agent would be given.")
    boolean block;

    record Request(
            String query,
            String scope,
            @Nullable String space,
            @Nullable Integer k,
            @Nullable Integer maxChars,
            @Nullable String asOf,
            String timezone) {}

    @Override
    protected ExitCode run(Api api) {
        JsonNode reply = api.post(
                "/search",
                new Request(
                        String.join(" ", words),
                        scope,
                        space,
                        limit,
                        maxChars,
                        asOf,
                        ZoneId.systemDefault().getId()));
        print(reply, block ? reply.path("block").asText() : list(reply.path("hits")));
        warnOfGaps(reply);
        return ExitCode.OK;
    }

    private static String list(JsonNode hits) {
        List<String> entries = new ArrayList<>();
        for (JsonNode hit : hits) {
            entries.add(place(hit) + "\n" + hit.path("text").asText().indent(2).stripTrailing());
        }
        return entries.isEmpty() ? "Nothing found." : String.join("\n\n", entries);
    }

    private static String place(JsonNode hit) {
        String space = hit.path("space").asText("personal");
        String author = hit.has("author") ? " by " + hit.path("author").asText() : "";
        String where = hit.path("scope").asText() + (space.equals("personal") ? "" : " in " + space + author);
        if (hit.path("type").asText().equals("memory")) {
            return "memory " + hit.path("memory_id").asText() + " | " + where;
        }

        return "%s, %s | %s | session %s, line %s"
                .formatted(
                        hit.path("role").asText(),
                        LocalDate.ofInstant(Instant.parse(hit.path("at").asText()), ZoneId.systemDefault()),
                        where,
                        hit.path("session_id").asText(),
                        hit.path("line").asText());
    }

    private void warnOfGaps(JsonNode reply) {
        for (var channel : reply.path("channels").properties()) {
            String state = channel.getValue().asText();
            if (state.equals("failed") || state.equals("partial")) {
                note("The " + channel.getKey() + " channel is " + state + ", so results may be incomplete.");
            }
        }
        if (reply.has("unknown_scope")) {
            note(reply.at("/unknown_scope/message").asText());
        }
        int pending = reply.path("pending_review_count").asInt();
        if (pending > 0) {
            note("Waiting for review: " + pending + ".");
        }
    }
}
