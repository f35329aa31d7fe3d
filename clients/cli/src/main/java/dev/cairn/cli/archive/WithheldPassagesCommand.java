package dev.cairn.cli.archive;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.cli.command.ApiCommand;
import dev.cairn.cli.command.ExitCode;
import dev.cairn.cli.http.Api;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "withheld", description = "Show the passages that are kept from agents as planted instructions.")
final class WithheldPassagesCommand extends ApiCommand {
    @Option(names = "--cursor", defaultValue = "", description = "Where an earlier list ended.")
    String cursor;

    @Override
    protected ExitCode run(Api api) {
        JsonNode page = api.get("/withheld?cursor=" + Api.escape(cursor));
        String turns = page.path("items")
                .valueStream()
                .map(WithheldPassagesCommand::describe)
                .collect(Collectors.joining("\n\n"));
        String more = page.hasNonNull("next_cursor")
                ? "\n\nOlder ones: cairn archive withheld --cursor "
                        + page.path("next_cursor").asText()
                : "";
        return print(page, turns.isEmpty() ? "Nothing is withheld." : turns + more);
    }

    private static String describe(JsonNode turn) {
        int unshown = turn.path("passage_count").asInt() - turn.path("passages").size();
        return "%s, %s, session %s, said by %s:\n%s%s  To release it: cairn archive release %d %d"
                .formatted(
                        turn.path("space").asText(),
                        turn.path("scope").asText(),
                        turn.path("session_id").asText(),
                        turn.path("role").asText(),
                        turn.path("passages")
                                .valueStream()
                                .flatMap(passage -> passage.asText().lines())
                                .map(line -> "  > " + line + "\n")
                                .collect(Collectors.joining()),
                        unshown > 0 ? "  And " + unshown + " more; the console shows the whole turn.\n" : "",
                        turn.path("archive_id").asLong(),
                        turn.path("line").asInt());
    }

    @Command(name = "release", description = "Let a turn's withheld passages be recalled.")
    static final class Release extends ApiCommand {
        @Parameters(index = "0", paramLabel = "ARCHIVE_ID", description = "As `cairn archive withheld` gives it.")
        long archiveId;

        @Parameters(index = "1", paramLabel = "LINE", description = "The turn's number.")
        int line;

        @Override
        protected ExitCode run(Api api) {
            return print(
                    api.post("/withheld/" + archiveId + "/" + line + "/release"),
                    "Nothing of turn " + line + " is withheld any more.");
        }
    }
}
