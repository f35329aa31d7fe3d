package dev.cairn.cli.archive;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.cli.command.CountFormatter;
import dev.cairn.cli.command.ExitCode;
import dev.cairn.cli.command.ListingCommand;
import dev.cairn.cli.command.TextTable;
import dev.cairn.cli.http.Api;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "sessions", description = "List archived conversations, newest first, or read one.")
public final class SessionsCommand extends ListingCommand {
    @Parameters(arity = "0..1", paramLabel = "SESSION", description = "The id of the conversation to read.")
    @Nullable
    String session;

    @Option(names = "--scope", description = "Exactly this scope; every scope by default.")
    @Nullable
    String scope;

    @Option(names = "--source", description = "Only those of this source, such as claude-code.")
    @Nullable
    String source;

    @Override
    protected ExitCode run(Api api) {
        String query = Api.parameter("scope", scope)
                + Api.parameter("filter", source == null ? null : Json.write(Map.of("source", source)));
        if (session != null) {
            return read(api, find(api, query));
        }
        return list(
                api,
                "/sessions",
                query,
                "No sessions.",
                listed -> List.of(
                        TextTable.day(listed, "last_turn_at"),
                        listed.path("scope").asText(),
                        listed.path("source").asText(),
                        CountFormatter.of(listed.path("turns").asLong(), "turn"),
                        listed.path("session_id").asText()));
    }

    private JsonNode find(Api api, String query) {
        List<JsonNode> found = api.getAll("/sessions?limit=1000" + query + Api.parameter("space", space)).stream()
                .filter(listed -> listed.path("session_id").asText().equals(session))
                .toList();
        if (found.isEmpty()) {
            throw CairnException.notFound("session_not_found", "No session has this id; `cairn sessions` lists them.");
        }
        if (found.size() > 1) {
            throw CairnException.invalid(
                    "ambiguous_session", "Several sessions have this id; add --scope, --source or --space.");
        }
        return found.get(0);
    }

    private ExitCode read(Api api, JsonNode listed) {
        ObjectNode whole = listed.deepCopy();
        ObjectNode request = whole.deepCopy().retain("source", "session_id", "scope", "space");
        ArrayNode records = whole.putArray("records");
        for (int line = 1; line > 0; ) {
            JsonNode part = api.post("/archive/lines", request.put("from_line", line));
            part.path("records").forEach(records::add);
            line = part.at("/meta/next_line").asInt(0);
        }
        return print(
                whole,
                records.valueStream()
                        .map(turn -> turn.path("line") + " " + turn.path("role").asText() + "> "
                                + turn.path("content").asText())
                        .collect(Collectors.joining("\n")));
    }
}
