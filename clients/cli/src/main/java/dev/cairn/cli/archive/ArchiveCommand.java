package dev.cairn.cli.archive;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.cli.command.ApiCommand;
import dev.cairn.cli.command.CountFormatter;
import dev.cairn.cli.command.ExitCode;
import dev.cairn.cli.command.WaitOption;
import dev.cairn.cli.http.Api;
import dev.cairn.core.error.CairnException;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "archive",
        description = "Show how conversations are kept, seal them, limit for how long, or release a withheld passage.",
        subcommands = {
            ArchiveCommand.SealAll.class,
            ArchiveCommand.Retain.class,
            ArchiveCommand.Sweep.class,
            ArchiveCommand.Purge.class,
            WithheldPassagesCommand.class,
            WithheldPassagesCommand.Release.class
        })
public final class ArchiveCommand extends ApiCommand {
    record Request(
            @Nullable String space,
            @Nullable String scope,
            @Nullable Integer days) {}

    @Override
    protected ExitCode run(Api api) {
        JsonNode state = api.get("/archive");
        String sealing = state.path("sealing").asBoolean()
                ? "New turns are sealed."
                : "Turns are not sealed: the server has no CAIRN_ARCHIVE_KEY.";
        return print(state, sealing + "\n" + spaces(state));
    }

    private static String spaces(JsonNode state) {
        return state.path("spaces")
                .valueStream()
                .map(space -> "%s: %s (%d not sealed), %d purged; kept %s."
                        .formatted(
                                space.path("space").asText(),
                                CountFormatter.of(space.path("turns").asLong(), "turn"),
                                space.path("unsealed_turns").asLong(),
                                space.path("purged_turns").asLong(),
                                space.has("retention_days")
                                        ? CountFormatter.of(
                                                space.path("retention_days").asLong(), "day")
                                        : "for ever"))
                .collect(Collectors.joining("\n"));
    }

    /** A subcommand that starts a job, waits for it and prints its result. */
    abstract static class JobCommand extends ApiCommand {
        @Mixin
        WaitOption waiting;

        final ExitCode follow(Api api, String path, Object request) {
            return print(api.submit(path, request, waiting.limit()), this::outcome);
        }

        String outcome(JsonNode result) {
            String purged = "Purged %s of %s; their memories stay."
                    .formatted(
                            CountFormatter.of(result.path("turns").asLong(), "turn"),
                            CountFormatter.of(result.path("purged").asLong(), "conversation"));
            long busy = result.path("failed").asLong();
            return busy == 0
                    ? purged
                    : purged + " " + busy + " are still being indexed or distilled; run this again for those.";
        }
    }

    @Command(
            name = "seal",
            description = "Seal what was stored before CAIRN_ARCHIVE_KEY was set. Needs an admin's token.",
            footer =
                    "%nThe server does the work, and search goes on meanwhile; it is safe to interrupt or repeat this.")
    static final class SealAll extends JobCommand {
        @Override
        protected ExitCode run(Api api) {
            return follow(api, "/archive/seal", Map.of());
        }

        @Override
        String outcome(JsonNode result) {
            return "Sealed %s and %s. `cairn forget --compact` clears their old bytes from disk."
                    .formatted(
                            CountFormatter.of(result.path("turns").asLong(), "turn"),
                            CountFormatter.of(result.path("queries").asLong(), "logged query"));
        }
    }

    @Command(name = "retain", description = "Set how long a space keeps its turns. Memories made from them stay.")
    static final class Retain extends ApiCommand {
        @Parameters(paramLabel = "DAYS", description = "A number of days, or forever.")
        String days;

        @Option(names = "--space", description = "Default: personal.")
        @Nullable
        String space;

        @Override
        protected ExitCode run(Api api) {
            // Refuse 0: the server takes it as "keep for ever", but a person who types it may mean "keep nothing".
            if (!days.matches("forever|[1-9][0-9]{0,8}")) {
                throw CairnException.invalid("invalid_days", "DAYS must be a whole number from 1, or forever.");
            }
            JsonNode state = api.put(
                    "/archive/retention",
                    new Request(space, null, days.equals("forever") ? 0 : Integer.parseInt(days)));
            return print(state, spaces(state));
        }
    }

    @Command(name = "sweep", description = "Purge now the turns that have outlived a space's retention.")
    static final class Sweep extends JobCommand {
        @Option(names = "--space", description = "Default: personal.")
        @Nullable
        String space;

        @Override
        protected ExitCode run(Api api) {
            return follow(api, "/archive/sweeps", new Request(space, null, null));
        }
    }

    @Command(name = "purge", description = "Purge all the turns of one scope for good. Memories made from them stay.")
    static final class Purge extends JobCommand {
        @Parameters(paramLabel = "SCOPE", description = "Such as repo:billing.")
        String scope;

        @Option(names = "--space", description = "Default: personal.")
        @Nullable
        String space;

        @Override
        protected ExitCode run(Api api) {
            return follow(api, "/archive/purges", new Request(space, scope, null));
        }
    }
}
