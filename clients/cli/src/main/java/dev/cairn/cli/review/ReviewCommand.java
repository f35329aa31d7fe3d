package dev.cairn.cli.review;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.cli.command.ApiCommand;
import dev.cairn.cli.command.ExitCode;
import dev.cairn.cli.http.Api;
import dev.cairn.core.error.CairnException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "review",
        description = "List the memories that wait for a decision, or decide on one.",
        subcommands = {ReviewBatchCommand.class, ReviewCommand.Gate.class})
public final class ReviewCommand extends ApiCommand {
    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "ACTION",
            description = "list (the default), approve, modify, supersede or discard.")
    String action = "list";

    @Parameters(index = "1", arity = "0..1", paramLabel = "ID", description = "The item's number.")
    @Nullable
    String id;

    @Parameters(index = "2..*", paramLabel = "TEXT", description = "The corrected text, for modify.")
    List<String> text = List.of();

    @Option(names = "--scope", description = "List one scope only.")
    String scope = "*";

    record Resolution(String action, @Nullable String newContent) {}

    @Override
    protected ExitCode run(Api api) {
        if (action.equals("list")) {
            JsonNode page = api.get("/reviews?scope=" + Api.escape(scope));
            JsonNode items = page.path("items");
            return print(
                    page,
                    items.isEmpty()
                            ? "Nothing waits for review."
                            : ReviewItemFormatter.of(items) + "\n\n"
                                    + (page.hasNonNull("next_cursor") ? "More wait behind these. " : "")
                                    + "Answer with: cairn review approve|supersede|discard ID, or cairn review modify ID TEXT");
        }
        if (id == null) {
            throw CairnException.invalid(
                    "missing_id", "Name the action and the item, such as: cairn review approve 12");
        }
        JsonNode item = api.post(
                "/reviews/" + Api.escape(id.replaceFirst("^#", "")) + "/resolution",
                new Resolution(action, text.isEmpty() ? null : String.join(" ", text)));
        return print(
                item,
                "Item " + item.path("id") + " is " + item.path("status").asText() + " (memory " + item.path("memory_id")
                        + ").");
    }

    @Command(name = "gate", description = "Show or set whether waiting items hold reads back.")
    static final class Gate extends ApiCommand {
        @Parameters(arity = "0..1", paramLabel = "MODE", description = "off, ask or strict.")
        @Nullable
        String mode;

        record Setting(String mode) {}

        @Override
        protected ExitCode run(Api api) {
            JsonNode gate = mode == null ? api.get("/reviews/gate") : api.put("/reviews/gate", new Setting(mode));
            return print(gate, "The review gate is " + gate.path("mode").asText() + ".");
        }
    }
}
