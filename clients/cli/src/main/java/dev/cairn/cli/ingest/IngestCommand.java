package dev.cairn.cli.ingest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.cli.command.ApiCommand;
import dev.cairn.cli.command.Exit;
import dev.cairn.cli.command.TextInput;
import dev.cairn.cli.command.Waiting;
import dev.cairn.cli.http.Api;
import dev.cairn.cli.http.Job;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.scope.Scope;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "ingest", description = "Archive conversations and make them searchable.")
public final class IngestCommand extends ApiCommand {
    @Parameters(
            arity = "0..*",
            paramLabel = "FILE",
            defaultValue = "-",
            description = "One conversation each. Default: standard input.")
    List<String> files;

    @Option(names = "--scope", description = "Default: the file's own, else global.")
    @Nullable
    String scope;

    @Option(names = "--space", description = "A team space to write to.")
    @Nullable
    String space;

    @Option(names = "--session-id", paramLabel = "ID", description = "Names the conversation, so that it can grow.")
    @Nullable
    String sessionId;

    @Option(names = "--source", description = "Where the conversation took place, such as claude-code.")
    @Nullable
    String source;

    @Option(names = "--occurred-at", paramLabel = "TIME", description = "The time of turns that have none (ISO 8601).")
    @Nullable
    String occurredAt;

    @Mixin
    Waiting waiting;

    @Override
    protected Exit run(Api api) {
        if (sessionId != null && files.size() > 1) {
            throw CairnException.invalid(
                    "one_session_many_files", "--session-id names one conversation, so give it one file.");
        }
        Exit exit = Exit.OK;
        for (String file : files) {
            TextInput input = new TextInput(file);
            Job job = api.submit("/conversations", withOptions(ConversationFiles.read(input)), waiting.limit());
            print(job.json(), input.label() + ": " + (job.succeeded() ? describe(job.result()) : job.progress()));
            exit = job.failed() ? Exit.FAILED : exit;
        }
        return exit;
    }

    private ObjectNode withOptions(ObjectNode body) {
        if (!body.hasNonNull("scope")) {
            body.put("scope", Scope.GLOBAL.name());
        }
        override(body, "scope", scope);
        override(body, "space", space);
        override(body, "session_id", sessionId);
        override(body, "source", source);
        override(body, "occurred_at", occurredAt);
        return body;
    }

    private static void override(ObjectNode body, String field, @Nullable String value) {
        if (value != null) {
            body.put(field, value);
        }
    }

    private static String describe(JsonNode result) {
        int added = result.path("added").asInt();
        String distillation = switch (result.path("distillation").asText()) {
            case "archived_only" -> " No memories were distilled, as no LLM is set.";
            case "deferred" -> " Memories will be distilled later.";
            default -> "";
        };
        return "%d %s added to session %s, %d skipped.%s"
                .formatted(
                        added,
                        added == 1 ? "turn" : "turns",
                        result.path("session_id").asText(),
                        result.path("skipped").asInt(),
                        added == 0 ? "" : distillation);
    }
}
