package dev.cairn.cli.capture;

import dev.cairn.cli.command.ExitCode;
import dev.cairn.cli.command.TerminalTextSanitizer;
import dev.cairn.cli.hosts.AgentProgram;
import dev.cairn.cli.hosts.HostConnection;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import dev.cairn.core.text.Times;
import dev.cairn.formats.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "capture",
        description =
                "Follow the agent hosts' logs, and send their new turns, redacted. It follows the connected hosts,"
                        + " or with none connected every host whose log folder exists.")
public final class CaptureCommand implements Callable<Integer> {
    private static final Duration POLL = Duration.ofSeconds(3);

    @Spec
    CommandSpec spec;

    @Mixin
    CaptureOptions options = new CaptureOptions();

    @Option(
            names = "--since",
            paramLabel = "DATE",
            description = "Take turns from this ISO date or time on. Default: as last time, or else now.")
    @Nullable
    String since;

    @Option(names = "--only", paramLabel = "PATH", description = "From now on, capture only work in these folders.")
    List<Path> only = List.of();

    @Option(names = "--exclude", paramLabel = "PATH", description = "From now on, also keep this folder's work out.")
    List<Path> exclude = List.of();

    @Option(names = "--once", description = "Send what is there now, and exit.")
    boolean once;

    private final Path home = Settings.load().home();

    @Override
    public Integer call() throws InterruptedException {
        Instant start = Times.parse("--since", since);
        List<AgentProgram> agents = followedHosts();
        change(agents, rules -> withOptions(rules, start));
        if (once) {
            return send(agents, true, false);
        }
        spec.commandLine()
                .getErr()
                .println("Following " + agents.stream().map(AgentProgram::id).collect(Collectors.joining(", "))
                        + ". Ctrl-C stops it; nothing is lost meanwhile.");
        List<CaptureStatus> shown = List.of();
        while (true) {
            agents.forEach(agent -> sendRound(agent, true, false));
            List<CaptureStatus> now = statuses(agents);
            if (!now.equals(shown)) {
                print(now);
                shown = now;
            }
            Thread.sleep(POLL.toMillis());
        }
    }

    @Command(
            name = "pause",
            description = "Stop hooks, capture and the agents' tools. What is said until `resume` is never sent.")
    int pause(@Mixin CaptureOptions given) {
        change(mergedOptions(given).namedOr(agent -> true), rules -> rules.pausedAt(Instant.now()));
        return confirm(given, "Paused. Hooks, capture and `cairn mcp` send nothing until `cairn capture resume`.");
    }

    @Command(name = "resume", description = "End a pause.")
    int resume(@Mixin CaptureOptions given) {
        change(mergedOptions(given).namedOr(agent -> true), rules -> rules.resumedAt(Instant.now()));
        return confirm(given, "Resumed. What was said during the pause stays on this machine.");
    }

    @Command(name = "status", description = "Show what is captured, what waits and what is failing.")
    int status(@Mixin CaptureOptions given) {
        print(statuses(mergedOptions(given).namedOr(this::isInUse)));
        return ExitCode.OK.code();
    }

    @Command(name = "retry", description = "Send what waits, and what the server refused earlier.")
    int retry(@Mixin CaptureOptions given) {
        return send(mergedOptions(given).namedOr(this::isInUse), false, true);
    }

    /** Merges the options given before and after the subcommand. */
    private CaptureOptions mergedOptions(CaptureOptions given) {
        if (since != null || !only.isEmpty() || !exclude.isEmpty()) {
            throw CairnException.invalid(
                    "usage", "Give --since, --only and --exclude without a subcommand. Nothing was done.");
        }
        options.hosts = given.hosts == null || given.hosts.isEmpty() ? options.hosts : given.hosts;
        options.json |= given.json;
        return options;
    }

    private List<AgentProgram> followedHosts() {
        boolean anyConnected = AgentProgram.all().stream().anyMatch(agent -> HostConnection.exists(home, agent));
        List<AgentProgram> agents = options.namedOr(agent -> anyConnected
                ? HostConnection.exists(home, agent)
                : new HostLogFinder(agent, CaptureOptions.settings(agent)).isPresent()
                        || CaptureFolder.of(home, agent).hasBacklog());
        if (agents.isEmpty()) {
            throw CairnException.notFound(
                    "no_hosts",
                    "No host is connected, and none has logs here. Run `cairn connect HOST`, or give --host.");
        }
        return agents;
    }

    private boolean isInUse(AgentProgram agent) {
        return HostConnection.exists(home, agent)
                || Files.exists(CaptureFolder.of(home, agent).root());
    }

    /**
     * Returns the capture rules with this command's options applied. New exclusions are added to the saved ones, so
     * that omitting {@code --exclude} never lets excluded work be sent.
     */
    private CaptureRules withOptions(CaptureRules rules, @Nullable Instant start) {
        List<Path> excluded = new ArrayList<>(rules.exclude());
        excluded.addAll(exclude);
        return rules.withPaths(only.isEmpty() ? rules.only() : only, excluded)
                .withSince(start != null ? start : Objects.requireNonNullElseGet(rules.since(), Instant::now));
    }

    /**
     * Changes each host's capture rules. A failure is thrown only at the end, so that one damaged file cannot keep the
     * other hosts from being paused.
     */
    private void change(List<AgentProgram> agents, UnaryOperator<CaptureRules> change) {
        CairnException failure = null;
        for (AgentProgram agent : agents) {
            try {
                CaptureRules rules = CaptureRules.load(home, agent);
                CaptureRules changed = change.apply(rules);
                if (!changed.equals(rules)) {
                    changed.save(home, agent);
                }
            } catch (IOException e) {
                failure = unwritable(e);
            } catch (CairnException damaged) {
                failure = damaged;
            }
        }
        if (failure != null) {
            throw failure;
        }
    }

    private int send(List<AgentProgram> agents, boolean follow, boolean refusedToo) {
        boolean reached = true;
        for (AgentProgram agent : agents) {
            reached &= sendRound(agent, follow, refusedToo);
        }
        List<CaptureStatus> statuses = statuses(agents);
        print(statuses);
        ExitCode exit = statuses.stream().allMatch(CaptureStatus::isHealthy) ? ExitCode.OK : ExitCode.FAILED;
        return (reached ? exit : ExitCode.UNAVAILABLE).code();
    }

    private boolean sendRound(AgentProgram agent, boolean follow, boolean refusedToo) {
        try {
            return new CaptureSender(agent, CaptureOptions.settings(agent))
                    .send(follow ? CaptureRules.load(home, agent).since() : null, refusedToo);
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    private int confirm(CaptureOptions given, String message) {
        if (options.json) {
            return status(given);
        }
        spec.commandLine().getOut().println(message);
        return ExitCode.OK.code();
    }

    private List<CaptureStatus> statuses(List<AgentProgram> agents) {
        return agents.stream().map(agent -> CaptureStatus.of(home, agent)).toList();
    }

    private void print(List<CaptureStatus> statuses) {
        String text = statuses.isEmpty()
                ? "Nothing is captured yet. Run `cairn connect HOST`."
                : statuses.stream().map(CaptureCommand::describe).collect(Collectors.joining("\n"));
        spec.commandLine()
                .getOut()
                .println(options.json ? Json.write(Map.of("items", statuses)) : TerminalTextSanitizer.printable(text));
    }

    private static String describe(CaptureStatus status) {
        StringBuilder text = new StringBuilder(status.host() + ": " + status.summary());
        if (status.since() != null) {
            text.append("\n  logs since ").append(status.since());
        }
        status.only().forEach(path -> text.append("\n  only ").append(path));
        status.exclude().forEach(path -> text.append("\n  never ").append(path));
        status.problems().forEach(problem -> text.append("\n  ").append(problem));
        return text.toString();
    }

    private CairnException unwritable(IOException failure) {
        return CairnException.invalid(
                "unwritable_home",
                "Cannot keep capture's files in " + home + " ("
                        + failure.getClass().getSimpleName()
                        + "). Check that CAIRN_HOME is yours and that its disk has room.");
    }
}
