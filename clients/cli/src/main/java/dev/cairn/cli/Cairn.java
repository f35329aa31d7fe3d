package dev.cairn.cli;

import dev.cairn.cli.accounts.AuditCommand;
import dev.cairn.cli.accounts.LoginCommand;
import dev.cairn.cli.accounts.OpenCommand;
import dev.cairn.cli.accounts.SpaceCommand;
import dev.cairn.cli.accounts.TokenCommand;
import dev.cairn.cli.accounts.UserCommand;
import dev.cairn.cli.archive.ArchiveCommand;
import dev.cairn.cli.brief.BriefCommand;
import dev.cairn.cli.brief.TimelineCommand;
import dev.cairn.cli.capture.CaptureCommand;
import dev.cairn.cli.command.ErrorReporter;
import dev.cairn.cli.connect.ConnectCommand;
import dev.cairn.cli.demo.DemoCommand;
import dev.cairn.cli.distil.DistillCommand;
import dev.cairn.cli.doctor.DoctorCommand;
import dev.cairn.cli.erasure.ForgetCommand;
import dev.cairn.cli.evolve.EvolveCommand;
import dev.cairn.cli.hook.HookCommand;
import dev.cairn.cli.index.ReindexCommand;
import dev.cairn.cli.ingest.IngestCommand;
import dev.cairn.cli.mcp.McpCommand;
import dev.cairn.cli.memories.EndCommand;
import dev.cairn.cli.memories.RememberCommand;
import dev.cairn.cli.review.ReviewCommand;
import dev.cairn.cli.search.SearchCommand;
import dev.cairn.cli.sharing.ShareCommand;
import dev.cairn.cli.transcript.TranscriptCommand;
import dev.cairn.cli.transfer.ExportCommand;
import dev.cairn.cli.transfer.ImportCommand;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The {@code cairn} command. A new subcommand is one class, named in {@link #COMMANDS}. */
@Command(
        name = "cairn",
        description = "Memory for LLM agents and their teams.",
        footer = "%nRun `cairn login`, or set CAIRN_URL and CAIRN_TOKEN, to use a remote server.")
public final class Cairn {
    /** In the order that the help lists them. */
    private static final List<Class<?>> COMMANDS = List.of(
            ConnectCommand.class,
            DoctorCommand.class,
            DemoCommand.class,
            OpenCommand.class,
            RememberCommand.class,
            EndCommand.class,
            SearchCommand.class,
            BriefCommand.class,
            TimelineCommand.class,
            IngestCommand.class,
            ForgetCommand.class,
            TranscriptCommand.class,
            CaptureCommand.class,
            HookCommand.class,
            McpCommand.class,
            ReviewCommand.class,
            EvolveCommand.class,
            ExportCommand.class,
            ImportCommand.class,
            ReindexCommand.class,
            ArchiveCommand.class,
            ShareCommand.class,
            DistillCommand.class,
            LoginCommand.class,
            UserCommand.class,
            SpaceCommand.class,
            AuditCommand.class,
            TokenCommand.class);

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    private Cairn() {}

    public static void main(String[] args) {
        CommandLine cairn = new CommandLine(new Cairn());
        commandsFor(args).forEach(cairn::addSubcommand);
        cairn.setOut(utf8(System.out))
                .setErr(utf8(System.err))
                // "@alice owns the pager" is a fact to remember, not a file of arguments.
                .setExpandAtFiles(false)
                .setExecutionStrategy(ErrorReporter::runIfReadable)
                .setParameterExceptionHandler(ErrorReporter::misuse)
                .setExecutionExceptionHandler(ErrorReporter::report);
        System.exit(cairn.execute(args));
    }

    /** Modelling a command is most of picocli's start-up time, so only the one that was named is modelled. */
    private static List<Class<?>> commandsFor(String[] args) {
        for (Class<?> command : COMMANDS) {
            if (args.length > 0 && command.getAnnotation(Command.class).name().equals(args[0])) {
                return List.of(command);
            }
        }
        return COMMANDS;
    }

    private static PrintWriter utf8(OutputStream stream) {
        return new PrintWriter(stream, true, StandardCharsets.UTF_8);
    }
}
