package dev.cairn.cli.transcript;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.cairn.cli.command.ExitCode;
import dev.cairn.cli.command.PrintingCommand;
import dev.cairn.core.archive.Role;
import dev.cairn.formats.transcript.LogTurn;
import dev.cairn.formats.transcript.Transcript;
import dev.cairn.formats.transcript.TranscriptFormat;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "transcript", description = "Show the turns that Cairn reads from a log. Nothing is sent.")
public final class TranscriptCommand extends PrintingCommand {
    @Parameters(
            paramLabel = "FILE",
            description = "A host's log, a list of turns, text or Markdown; - for standard input.")
    String file;

    @Option(names = "--adapter", description = "The format. Default: found from the content.")
    @Nullable
    String adapter;

    @Option(
            names = "--session-id",
            paramLabel = "ID",
            description = "A session in opencode's database. Default: the latest.")
    @Nullable
    String sessionId;

    record PrintedTranscript(
            TranscriptFormat adapter,
            @Nullable String sessionId,
            @Nullable String cwd,
            boolean subAgent,
            int badLines,
            List<String> warnings,
            List<PrintedTurn> turns) {}

    record PrintedTurn(
            Role role,
            String content,

            @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable
            Instant at,

            @Nullable String id,
            @Nullable String name) {}

    @Override
    protected ExitCode run() {
        Transcript transcript = TranscriptInput.one(file, TranscriptFormat.parse(adapter), sessionId);
        StringBuilder text = new StringBuilder();
        for (LogTurn turn : transcript.turns()) {
            String name = turn.name() == null ? "" : " " + turn.name();
            String at = turn.at() == null ? "" : "  " + turn.at();
            text.append("[" + turn.role().label() + name + "]" + at + "\n" + turn.content() + "\n\n");
        }
        print(
                shown(transcript),
                text + transcript.adapter().id() + ": " + transcript.turns().size() + " turns.");
        transcript.remarks().forEach(this::note);
        return ExitCode.OK;
    }

    private static PrintedTranscript shown(Transcript transcript) {
        return new PrintedTranscript(
                transcript.adapter(),
                transcript.facts().sessionId(),
                transcript.facts().workingDirectory(),
                transcript.facts().subAgent(),
                transcript.badLines(),
                transcript.warnings(),
                transcript.turns().stream()
                        .map(turn -> new PrintedTurn(turn.role(), turn.content(), turn.at(), turn.id(), turn.name()))
                        .toList());
    }
}
