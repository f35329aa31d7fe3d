package dev.cairn.cli;

import dev.cairn.cli.accounts.AuditCommand;
import dev.cairn.cli.accounts.LoginCommand;
import dev.cairn.cli.accounts.OpenConsoleCommand;
import dev.cairn.cli.accounts.SpaceCommand;
import dev.cairn.cli.accounts.TokenCommand;
import dev.cairn.cli.accounts.UserCommand;
import dev.cairn.cli.archive.ArchiveCommand;
import dev.cairn.cli.archive.SessionsCommand;
import dev.cairn.cli.brief.BriefCommand;
import dev.cairn.cli.brief.TimelineCommand;
import dev.cairn.cli.capture.CaptureCommand;
import dev.cairn.cli.command.CompletionCommand;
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
import dev.cairn.cli.memories.DeleteMemoryCommand;
import dev.cairn.cli.memories.EditCommand;
import dev.cairn.cli.memories.EndCommand;
import dev.cairn.cli.memories.ListCommand;
import dev.cairn.cli.memories.RememberCommand;
import dev.cairn.cli.memories.ShowCommand;
import dev.cairn.cli.review.ReviewCommand;
import dev.cairn.cli.search.SearchCommand;
import dev.cairn.cli.sharing.ShareCommand;
import dev.cairn.cli.tasks.TasksCommand;
import dev.cairn.cli.transcript.TranscriptCommand;
import dev.cairn.cli.transfer.ExportCommand;
import dev.cairn.cli.transfer.ImportCommand;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.UsageMessageSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The {@code cairn} command. A new subcommand is one class, named in {@link #GROUPS}. */
@Command(
        name = "cairn",
        description = "Memory for LLM agents and their teams.",
        footer = "%nRun `cairn login`, or set CAIRN_URL and CAIRN_TOKEN, to use a remote server.")
public final class Cairn {
    private record Group(String heading, List<Class<?>> commands) {}

    /** The subcommands, grouped and ordered as the help lists them. */
    private static final List<Group> GROUPS = List.of(
            new Group(
                    "Get started",
                    List.of(
                            ConnectCommand.class,
                            DoctorCommand.class,
                            DemoCommand.class,
                            OpenConsoleCommand.class,
                            CompletionCommand.class)),
            new Group(
                    "Save and correct",
                    List.of(
                            RememberCommand.class,
                            EditCommand.class,
                            EndCommand.class,
                            DeleteMemoryCommand.class,
                            ForgetCommand.class,
                            ReviewCommand.class)),
            new Group(
                    "Look something up",
                    List.of(
                            SearchCommand.class,
                            ListCommand.class,
                            ShowCommand.class,
                            BriefCommand.class,
                            TimelineCommand.class,
                            SessionsCommand.class,
                            TasksCommand.class)),
            new Group(
                    "Move data in and out",
                    List.of(
                            IngestCommand.class,
                            TranscriptCommand.class,
                            CaptureCommand.class,
                            ImportCommand.class,
                            ExportCommand.class)),
            new Group(
                    "Work with a team",
                    List.of(
                            LoginCommand.class,
                            SpaceCommand.class,
                            ShareCommand.class,
                            UserCommand.class,
                            TokenCommand.class,
                            AuditCommand.class)),
            new Group(
                    "Keep memory in shape",
                    List.of(EvolveCommand.class, DistillCommand.class, ArchiveCommand.class, ReindexCommand.class)),
            new Group("For agent hosts to run", List.of(HookCommand.class, McpCommand.class)));

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    private Cairn() {}

    public static void main(String[] args) {
        System.exit(commandLine(args).execute(args));
    }

    /**
     * Builds the parser for these arguments. With no arguments, the parser holds every subcommand; the manual is
     * generated from that parser.
     */
    public static CommandLine commandLine(String[] args) {
        CommandLine cairn = new CommandLine(new Cairn());
        commandsFor(args).forEach(cairn::addSubcommand);
        cairn.getHelpSectionMap().remove(UsageMessageSpec.SECTION_KEY_COMMAND_LIST_HEADING);
        cairn.getHelpSectionMap().put(UsageMessageSpec.SECTION_KEY_COMMAND_LIST, Cairn::groupedCommands);
        return cairn.setOut(utf8(System.out))
                .setErr(utf8(System.err))
                // Argument files are off, because a text to remember may start with @, as in "@alice owns the pager".
                .setExpandAtFiles(false)
                .setExecutionStrategy(ErrorReporter::runIfReadable)
                .setParameterExceptionHandler(ErrorReporter::reportUsageError)
                .setExecutionExceptionHandler(ErrorReporter::report);
    }

    /**
     * Returns only the subcommand that was named, because reading subcommands' annotations is most of picocli's
     * start-up time. Help and shell completion get them all.
     */
    private static List<Class<?>> commandsFor(String[] args) {
        List<Class<?>> all =
                GROUPS.stream().flatMap(group -> group.commands().stream()).toList();
        for (Class<?> command : all) {
            if (args.length > 0
                    && command != CompletionCommand.class
                    && name(command).equals(args[0])) {
                return List.of(command);
            }
        }
        return all;
    }

    private static String groupedCommands(Help help) {
        StringBuilder text = new StringBuilder();
        for (Group group : GROUPS) {
            Map<String, Help> commands = new LinkedHashMap<>();
            group.commands()
                    .forEach(command ->
                            commands.put(name(command), help.subcommands().get(name(command))));
            text.append(help.createHeading("%n%s:%n", group.heading())).append(help.commandList(commands));
        }
        return text.toString();
    }

    private static String name(Class<?> command) {
        return command.getAnnotation(Command.class).name();
    }

    private static PrintWriter utf8(OutputStream stream) {
        return new PrintWriter(stream, true, StandardCharsets.UTF_8);
    }
}
