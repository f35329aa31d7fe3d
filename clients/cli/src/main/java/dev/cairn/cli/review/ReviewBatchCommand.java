package dev.cairn.cli.review;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.cli.command.ApiCommand;
import dev.cairn.cli.command.CountFormatter;
import dev.cairn.cli.command.ExitCode;
import dev.cairn.cli.http.Api;
import dev.cairn.core.json.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "batch", description = "Preview up to 100 matching items, then answer them all.")
final class ReviewBatchCommand extends ApiCommand {
    @Parameters(paramLabel = "ACTION", description = "approve or discard.")
    String action;

    @Option(names = "--scope", description = "Only this scope.")
    @Nullable
    String scope;

    @Option(names = "--code", description = "Only this kind of doubt, such as near_miss or low_confidence.")
    @Nullable
    String code;

    @Option(names = "--session", description = "Only items from this session.")
    @Nullable
    String session;

    @Option(names = "--phrase", description = "Only items that hold this phrase.")
    @Nullable
    String phrase;

    @Option(names = "--except", description = "Leave out items that hold this phrase.")
    List<String> exceptions = List.of();

    @Option(names = "--save", description = "Answer later items with the phrase the same way.")
    boolean save;

    @Option(names = "--apply", paramLabel = "TOKEN", description = "Carry out the preview that printed this token.")
    @Nullable
    String token;

    @Override
    protected ExitCode run(Api api) {
        ObjectNode request = Json.MAPPER
                .createObjectNode()
                .put("action", action)
                .put("scope", scope)
                .put("code", code)
                .put("session_id", session)
                .put("phrase", phrase)
                .put("save_as_guidance", save)
                .put("preview_token", token);
        JsonNode batch = api.post("/reviews/batch", request.set("exceptions", Json.tree(exceptions)));
        String counts = "%s; %d left out, %d more beyond these."
                .formatted(
                        CountFormatter.of(batch.path("items").size(), "item"),
                        batch.path("excluded").size(),
                        batch.path("more").asInt());
        return print(
                batch,
                token != null
                        ? "Answered " + counts
                        : ReviewItemFormatter.of(batch.path("items")) + "\n\nThis would " + action + " " + counts
                                + "\nTo go ahead, add: --apply "
                                + batch.path("preview_token").asText());
    }
}
