package dev.cairn.cli.ingest;

import dev.cairn.cli.command.ApiCommand;
import dev.cairn.cli.command.ExitCode;
import dev.cairn.cli.command.WaitOption;
import dev.cairn.cli.http.Api;
import dev.cairn.core.error.CairnException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "ingest", description = "Archive conversations and hosts' logs, and make them searchable.")
public final class IngestCommand extends ApiCommand {

    @Parameters(
            arity = "0..*",
            paramLabel = "PATH",
            defaultValue = "-",
            description = "Files, or folders to search. Default: standard input.")
    List<String> paths;

    @Mixin
    IngestOptions options;

    @Option(
            names = "--git",
            description = "Load a checkout's commit messages and decision records. PATH defaults to this one.")
    boolean git;

    @Option(
            names = "--commits",
            paramLabel = "N",
            description = "With --git, how many of the latest to load. Default: 2000.")
    int commits = 2_000;

    @Mixin
    WaitOption waiting;

    @Override
    protected ExitCode run(Api api) {
        if (!git) {
            return new ConversationIngest(api, options, this, IngestFileFinder.of(paths)).run(waiting.limit());
        }
        if (commits < 0
                || Stream.of(options.sessionId, options.source, options.occurredAt, options.adapter)
                        .anyMatch(Objects::nonNull)) {
            throw CairnException.invalid(
                    "invalid_git_option",
                    "--git takes --commits of 0 or more, and no --session-id, --source, --occurred-at or --adapter.");
        }
        GitIngest ingest = new GitIngest(api, options, this, waiting.limit());
        List<ExitCode> exits =
                paths.stream().map(path -> ingest.run(path, commits)).toList();
        return exits.contains(ExitCode.FAILED) ? ExitCode.FAILED : ExitCode.OK;
    }
}
