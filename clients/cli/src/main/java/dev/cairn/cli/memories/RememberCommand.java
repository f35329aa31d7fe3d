package dev.cairn.cli.memories;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.cli.command.ApiCommand;
import dev.cairn.cli.command.ExitCode;
import dev.cairn.cli.command.TextInput;
import dev.cairn.cli.command.WaitOption;
import dev.cairn.cli.http.Api;
import dev.cairn.cli.http.JobReply;
import dev.cairn.cli.workspace.ScopeResolver;
import dev.cairn.core.scope.Scope;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "remember", description = "Save one fact, decision or preference.")
public final class RememberCommand extends ApiCommand {
    @Parameters(arity = "1..*", paramLabel = "TEXT", description = "What to remember; - reads standard input.")
    List<String> words;

    @Option(
            names = "--scope",
            description = "global, repo:NAME, agent:NAME or user:ID. Default: this checkout's, else global.")
    @Nullable
    String scope;

    @Option(names = "--space", description = "A team space to write to.")
    @Nullable
    String space;

    @Option(names = "--key", description = "A stable name. Writing under it again makes a new version.")
    @Nullable
    String key;

    @Mixin
    MemoryOptions options;

    @Option(names = "--valid-from", paramLabel = "TIME", description = "When it became true (ISO 8601).")
    @Nullable
    String validFrom;

    @Option(
            names = "--supersedes",
            paramLabel = "ID|KEY",
            description = "A memory that this one ends. May be repeated.")
    @Nullable
    List<String> supersedes;

    @Mixin
    WaitOption waiting;

    record Request(
            Scope scope,
            @Nullable String space,
            String content,
            @Nullable String key,
            @JsonUnwrapped MemoryOptions options,
            @Nullable String validFrom,

            @Nullable List<String> supersedes) {}

    @Override
    protected ExitCode run(Api api) {
        Scope target = Scope.parse(scope == null ? scopeHere(api) : scope);
        String content =
                words.equals(List.of("-")) ? TextInput.STANDARD.readAll().strip() : String.join(" ", words);
        JobReply job = api.submit(
                "/memories", new Request(target, space, content, key, options, validFrom, supersedes), waiting.limit());
        print(
                job.json(),
                (job.succeeded() ? describe(job.result(), target) + describeRelated(job.result()) : job.progress())
                        + job.redactions());
        return job.failed() || job.outcome().equals("rejected") ? ExitCode.FAILED : ExitCode.OK;
    }

    private String scopeHere(Api api) {
        String own = ScopeResolver.of(api).workingFolderScope();
        if (own == null) {
            return Scope.GLOBAL.name();
        }
        note("Using this checkout's scope, " + own + ". For every project, add --scope global.");
        return own;
    }

    private static String describeRelated(JsonNode result) {
        StringBuilder text = new StringBuilder();
        result.path("superseded")
                .forEach(id -> text.append("\nEnded memory " + id + ". To undo: cairn end --undo " + id));
        if (!result.path("related").isEmpty()) {
            text.append("\nRelated; if one no longer holds, run `cairn end ID`:");
        }
        result.path("related")
                .forEach(memory -> text.append(
                        "\n  " + memory.path("id") + "  " + memory.path("date").asText() + "  "
                                + memory.path("text").asText().replaceAll("\\s+", " ")));
        return text.toString();
    }

    private static String describe(JsonNode result, Scope scope) {
        String memory = "memory " + result.path("memory_id").asText() + " in " + scope + ".";
        String reason = result.path("reason").asText("no reason was given");
        return switch (result.path("outcome").asText()) {
            case "added" -> "Remembered as " + memory;
            case "updated" -> "Updated " + memory;
            case "unchanged" -> "Already known as " + memory;
            case "queued_for_review" -> "Held for review: " + reason;
            default -> "Not remembered: " + reason;
        };
    }
}
