package dev.cairn.cli.brief;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.cli.command.ApiCommand;
import dev.cairn.cli.command.ExitCode;
import dev.cairn.cli.command.WaitOption;
import dev.cairn.cli.http.Api;
import dev.cairn.cli.http.JobReply;
import dev.cairn.cli.workspace.ScopeResolver;
import dev.cairn.cli.workspace.Workspace;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "brief",
        description = "Print what an agent is told at the start of a session.",
        subcommands = {BriefCommand.Confirm.class, BriefCommand.Dismiss.class})
public final class BriefCommand extends ApiCommand {
    @Mixin
    ScopeOptions where;

    @Option(names = "--ids", description = "List the quoted statements with their ids, to confirm or dismiss them.")
    boolean ids;

    @Override
    protected ExitCode run(Api api) {
        if (where.scope == null) {
            Workspace here = Workspace.of(Path.of(""));
            // Outside a project, show the scope that is named after the working folder, since hooks use that scope too.
            where.scope = here.isProject() ? null : ScopeResolver.of(api).preview(here.project());
        }
        JsonNode brief = api.get("/brief" + where.query(api));
        String statements = brief.path("statements")
                .valueStream()
                .map(said -> "%-10s %s"
                        .formatted(said.path("id").asText(), said.path("text").asText()))
                .collect(Collectors.joining("\n"));
        if (ids) {
            print(brief, statements.isEmpty() ? "The brief quotes no statement." : statements);
        } else {
            print(brief, brief.path("block").asText());
            if (!statements.isEmpty()) {
                note(
                        "To keep or drop a quote: cairn brief --ids, then cairn brief confirm ID or cairn brief dismiss ID.");
            }
        }
        return ExitCode.OK;
    }

    @Command(name = "confirm", description = "Make a memory of a quoted statement.")
    static final class Confirm extends ApiCommand {
        @Parameters(paramLabel = "ID", description = "As `cairn brief --ids` gives it.")
        String id;

        @Option(names = "--content", paramLabel = "TEXT", description = "Better words for it. Default: its own.")
        @Nullable
        String content;

        @Option(names = "--kind", description = "As for `cairn remember`. Default: decision; fact for an open item.")
        @Nullable
        String kind;

        @Mixin
        WaitOption waiting;

        record Request(@Nullable String content, @Nullable String kind) {}

        @Override
        protected ExitCode run(Api api) {
            JobReply job = api.submit(
                    "/statements/" + Api.escape(id) + "/confirmation", new Request(content, kind), waiting.limit());
            ExitCode exit = print(job, Confirm::describe);
            return job.outcome().equals("rejected") ? ExitCode.FAILED : exit;
        }

        private static String describe(JsonNode result) {
            return switch (result.path("outcome").asText()) {
                case "queued_for_review" ->
                    "Held for review: " + result.path("reason").asText();
                case "rejected" -> "Not remembered: " + result.path("reason").asText();
                default -> "Remembered as memory " + result.path("memory_id").asText() + ".";
            };
        }
    }

    @Command(name = "dismiss", description = "Keep a quoted statement out of the brief. It stays in search.")
    static final class Dismiss extends ApiCommand {
        @Parameters(paramLabel = "ID", description = "As `cairn brief --ids` gives it.")
        String id;

        @Override
        protected ExitCode run(Api api) {
            return print(api.post("/statements/" + Api.escape(id) + "/dismissal"), "Dismissed statement " + id + ".");
        }
    }
}
