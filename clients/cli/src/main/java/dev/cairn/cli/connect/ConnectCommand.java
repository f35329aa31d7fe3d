package dev.cairn.cli.connect;

import dev.cairn.cli.capture.CaptureRules;
import dev.cairn.cli.capture.CaptureStatus;
import dev.cairn.cli.command.ExitCode;
import dev.cairn.cli.command.PrintingCommand;
import dev.cairn.cli.distil.DistilOptions;
import dev.cairn.cli.distil.DistilSettings;
import dev.cairn.cli.hosts.Host;
import dev.cairn.cli.hosts.HostConnection;
import dev.cairn.core.error.CairnException;
import dev.cairn.formats.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "connect", description = "Give an agent host memory: its MCP server, hooks and instructions.")
public final class ConnectCommand extends PrintingCommand {

    @Parameters(
            paramLabel = "HOST",
            arity = "0..1",
            description = "claude-code, codex, kimi-code, opencode, cursor, vscode or gemini-cli."
                    + " Without one, those that are installed are offered.")
    @Nullable
    String hostName;

    @Option(names = "--only", paramLabel = "PATH", description = "Capture work in this folder alone. Repeatable.")
    List<Path> only = new ArrayList<>();

    @Option(names = "--exclude", paramLabel = "PATH", description = "Never capture work in this folder. Repeatable.")
    List<Path> exclude = new ArrayList<>();

    @Option(names = "--everywhere", description = "Drop the --only and --exclude paths given before.")
    boolean everywhere;

    @Option(names = "--tools", paramLabel = "SET", description = "core (the default), standard, readonly or all.")
    @Nullable
    String tools;

    @Option(
            names = "--plugin",
            negatable = true,
            description = "Leave Claude Code's files to the Cairn plugin; make only the token and the tool grants.")
    @Nullable
    Boolean plugin;

    @Mixin
    DistilOptions distilOptions = new DistilOptions();

    @Option(names = "--dry-run", description = "Show what would change, and change nothing.")
    boolean dryRun;

    @Option(names = "--remove", description = "Take Cairn out of the host's files, and revoke its token.")
    boolean remove;

    @Override
    protected ExitCode run() throws IOException {
        Settings settings = Settings.load();
        return hostName == null ? offer(settings) : run(Host.parse(hostName), settings);
    }

    /**
     * Asks, for each detected host, whether to connect it (or to disconnect it, with {@code --remove}). Without a
     * terminal, or with {@code --json}, it only lists the hosts, since connecting starts to send conversations.
     */
    private ExitCode offer(Settings settings) throws IOException {
        DetectedHosts offer = DetectedHosts.of(settings, remove);
        if (!hasTerminal() || wantsJson()) {
            return print(offer, offer.text(remove));
        }
        for (DetectedHosts.DetectedHost found : offer.hosts()) {
            Host host = Host.parse(found.host());
            String again = found.connected() && !remove ? " again" : "";
            if (agrees((remove ? "Disconnect " : "Connect ") + host.title() + again + "?")) {
                run(host, settings);
            }
        }
        return ExitCode.OK;
    }

    private ExitCode run(Host host, Settings settings) throws IOException {
        ConnectReport report = remove ? disconnect(host, settings) : connect(host, settings);
        return print(report, report.text());
    }

    private ConnectReport connect(Host host, Settings settings) throws IOException {
        Path home = settings.home();
        Optional<HostRegistration> earlier = HostRegistration.read(home, host);
        String toolSet =
                tools != null ? tools : earlier.map(HostRegistration::tools).orElse(HostRegistration.DEFAULT_TOOLS);
        boolean byPlugin =
                plugin != null ? plugin : earlier.map(HostRegistration::plugin).orElse(false);
        HostConnection.checkToolSet(toolSet);
        if (byPlugin && host != Host.CLAUDE_CODE) {
            throw CairnException.invalid("no_plugin", "Only claude-code has a plugin. Leave out --plugin.");
        }
        Optional<DistilSettings> distilling = distilOptions.choose(home, host);
        List<PlannedConfigChange> changes =
                PlannedConfigChange.plan(new HostConfigFiles(host, settings, toolSet).toConnect(byPlugin));
        CaptureRules before = CaptureRules.load(home, host);
        CaptureRules rules = withPaths(before);
        noteStricterHosts(home, host, rules);
        if (!dryRun) {
            // Save the capture rules first, so that no hook runs without them.
            if (!rules.equals(before)) {
                rules.save(home, host);
            }
            register(host, settings, earlier, toolSet, byPlugin);
            LauncherScript.in(home).install();
        }
        List<ConnectReport.Outcome> outcomes = apply(changes);
        if (!dryRun) {
            DistilOptions.apply(
                    distilling,
                    settings,
                    host,
                    HostRegistration.read(home, host).orElseThrow().tokenId());
        }
        List<String> capture = new ArrayList<>(ConnectReport.describeCapture(host, rules));
        capture.addAll(DistilOptions.describe(distilling, host));
        return ConnectReport.connected(host, settings, dryRun, outcomes, capture, byPlugin);
    }

    private static void register(
            Host host, Settings settings, Optional<HostRegistration> earlier, String toolSet, boolean byPlugin)
            throws IOException {
        HostTokenService tokens = new HostTokenService(settings);
        Optional<HostRegistration> current = earlier.filter(tokens::isCurrent);
        HostRegistration wanted = current.orElseGet(() -> tokens.issue(host)).with(toolSet, byPlugin);
        if (!earlier.equals(Optional.of(wanted))) {
            wanted.write(settings.home(), host);
        }
        if (current.isEmpty()) {
            earlier.ifPresent(tokens::revoke);
        }
    }

    private ConnectReport disconnect(Host host, Settings settings) throws IOException {
        Path home = settings.home();
        HostConfigFiles files = new HostConfigFiles(host, settings, HostRegistration.DEFAULT_TOOLS);
        List<ConnectReport.Outcome> outcomes = apply(PlannedConfigChange.plan(files.toDisconnect()));
        Optional<HostRegistration> earlier = HostRegistration.read(home, host);
        List<String> steps = new ArrayList<>();
        if (earlier.isPresent() && !dryRun) {
            CaptureRules.load(home, host).withSince(null).save(home, host);
            if (!new HostTokenService(settings).revoke(earlier.get())) {
                steps.add("The server did not revoke the host's token. Run `cairn token revoke "
                        + earlier.get().tokenId() + "` when it is up.");
            }
            DistilOptions.remove(home, host);
            Files.delete(HostConnection.file(home, host));
        }
        if (earlier.filter(HostRegistration::plugin).isPresent()) {
            steps.add("In Claude Code, run /plugin uninstall cairn@cairn.");
        }
        return ConnectReport.removed(host, dryRun, outcomes, steps);
    }

    private List<ConnectReport.Outcome> apply(List<PlannedConfigChange> changes) throws IOException {
        List<ConnectReport.Outcome> outcomes = new ArrayList<>();
        for (PlannedConfigChange change : changes) {
            if (change.isNeeded() || !change.onlyRemoves()) {
                outcomes.add(ConnectReport.Outcome.of(change, dryRun ? null : change.apply()));
            }
        }
        return outcomes;
    }

    /**
     * Returns the capture rules with the {@code --only} and {@code --exclude} folders added. The saved folders are kept
     * unless {@code --everywhere} is given, so that running the command again never drops one by accident.
     */
    private CaptureRules withPaths(CaptureRules before) {
        List<Path> inside = new ArrayList<>(everywhere ? List.of() : before.only());
        List<Path> outside = new ArrayList<>(everywhere ? List.of() : before.exclude());
        inside.addAll(only);
        outside.addAll(exclude);
        for (Path path : List.of(only, exclude).stream().flatMap(List::stream).toList()) {
            if (!Files.isDirectory(CaptureRules.folder(path))) {
                note("Note: there is no folder " + CaptureRules.folder(path) + " now. Check its spelling.");
            }
        }
        return before.withPaths(inside, outside);
    }

    /** Warns if another host excludes folders that this one captures, because each host has its own rules. */
    private void noteStricterHosts(Path home, Host host, CaptureRules rules) {
        for (Host other : Host.values()) {
            if (other == host || !HostConnection.exists(home, other)) {
                continue;
            }
            CaptureStatus theirs = CaptureStatus.of(home, other);
            if ((rules.only().isEmpty() && !theirs.only().isEmpty())
                    || theirs.exclude().stream().map(Path::of).anyMatch(rules::allows)) {
                note("Note: the folders kept out for " + other + " are not kept out for " + host
                        + ". `cairn capture status` lists them; give them here too, with --only or --exclude.");
            }
        }
    }
}
