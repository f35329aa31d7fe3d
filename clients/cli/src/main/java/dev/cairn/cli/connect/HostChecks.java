package dev.cairn.cli.connect;

import dev.cairn.cli.capture.CaptureStatus;
import dev.cairn.cli.doctor.DoctorReport;
import dev.cairn.cli.hosts.Host;
import dev.cairn.core.error.CairnException;
import dev.cairn.formats.settings.InstalledCli;
import dev.cairn.formats.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Checks each connected agent host for {@code cairn doctor}: its configuration files, its token, the installed CLI, the
 * {@code cairn mcp} command that it runs, and the capture of its conversations.
 */
public record HostChecks(Settings settings, DoctorReport report) {
    public void run() {
        List<Host> connected = new ArrayList<>();
        for (Host host : Host.values()) {
            report.attempt(host.id(), () -> {
                Optional<HostRegistration> registration = HostRegistration.read(settings.home(), host);
                if (registration.isPresent()) {
                    connected.add(host);
                    check(host, registration.get());
                }
            });
        }
        if (connected.isEmpty()) {
            report.warn("hosts", "None is connected. Run `cairn connect HOST`.");
        } else {
            report.attempt("installed CLI", this::installedCli);
        }
    }

    private void check(Host host, HostRegistration registration) {
        String again = " Run `cairn connect " + host + "`.";
        report.attempt(host + " files", () -> files(host, registration, again));
        boolean accepted = report.attempt(host + " token", () -> token(host, registration, again));
        if (accepted) {
            report.attempt(host + " MCP", () -> {
                int tools = McpBridgeProbe.countTools(
                        LauncherScript.in(settings.home()).bridge(host, registration.tools()));
                report.ok(host + " MCP", tools + " tools, through the command that the host runs");
            });
        }
        if (!host.events().isEmpty()) {
            capture(host);
        }
    }

    private void files(Host host, HostRegistration registration, String again) throws IOException {
        HostConfigFiles files = new HostConfigFiles(host, settings, registration.tools());
        Map<Boolean, List<ConfigEntry>> byGranting = files.toConnect(registration.plugin()).stream()
                .collect(Collectors.partitioningBy(entry -> entry.what().equals(ConfigEntry.GRANTS)));
        String outdated = outdated(byGranting.getOrDefault(false, List.of()));
        if (outdated.isEmpty()) {
            report.ok(host + " files", registration.plugin() ? "left to the plugin" : "in place");
        } else {
            report.fail(
                    host + " files", "Changed, or written by an earlier version of Cairn: " + outdated + "." + again);
        }
        grants(host, byGranting.getOrDefault(true, List.of()), again);

        if (host == Host.CODEX) {
            CodexHookTrustCheck.check(files.folder(), report);
        } else if (host == Host.CLAUDE_CODE) {
            new ClaudeCodeChecks(files.folder(), registration, report).run();
        }
    }

    private void grants(Host host, List<ConfigEntry> entries, String again) {
        String outdated =
                outdated(entries.stream().filter(entry -> !entry.isRemoval()).toList());
        if (!outdated.isEmpty()) {
            report.fail(
                    host + " grants", "Headless, the host cannot call Cairn's tools without " + outdated + "." + again);
        } else if (!entries.isEmpty()) {
            report.ok(host + " grants", "in place");
        }
    }

    private static String outdated(List<ConfigEntry> entries) {
        return PlannedConfigChange.plan(entries).stream()
                .filter(PlannedConfigChange::isNeeded)
                .map(change -> change.file() + " (" + change.what() + ")")
                .collect(Collectors.joining(", "));
    }

    private void token(Host host, HostRegistration registration, String again) {
        try {
            String user = registration
                    .api(settings.home())
                    .get("/status")
                    .path("user")
                    .asText();
            if (registration.url().equals(settings.url())) {
                report.ok(host + " token", "acts for " + user);
            } else {
                report.warn(
                        host + " token",
                        "It is for " + registration.url() + ", and you use " + settings.url() + "." + again);
            }
        } catch (CairnException failure) {
            throw failure.kind() == CairnException.Kind.UNAUTHENTICATED
                    ? CairnException.unauthenticated(
                            failure.code(), "It has expired, was revoked, or is newer than a restored backup." + again)
                    : failure;
        }
    }

    private void capture(Host host) {
        CaptureStatus status = CaptureStatus.of(settings.home(), host);
        String name = host + " capture";
        if (!status.isHealthy()) {
            report.fail(name, (status.summary() + ". " + String.join(" ", status.problems())).strip());
        } else if (status.paused()) {
            report.warn(name, status.summary());
        } else {
            report.ok(name, status.summary());
        }
    }

    private void installedCli() throws IOException {
        LauncherScript launcher = LauncherScript.in(settings.home());
        String name = "installed CLI";
        if (!Files.isExecutable(launcher.script()) || !Files.exists(InstalledCli.jar(settings.home()))) {
            report.fail(name, launcher.script() + " or its jar is missing. Run `cairn connect HOST`.");
        } else if (InstalledCli.isCopyOf(LauncherScript.runningJar(), settings.home())) {
            report.ok(name, launcher.script().toString());
        } else {
            report.warn(name, "Hooks run another build than this command. `cairn connect HOST` installs this one.");
        }
    }
}
