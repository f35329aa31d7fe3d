package dev.cairn.cli.connect;

import dev.cairn.cli.hosts.Host;
import dev.cairn.cli.hosts.HostConnection;
import dev.cairn.core.error.CairnException;
import dev.cairn.formats.settings.Settings;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The hosts that {@code cairn connect} offers when none is named. They are detected without being started. */
record DetectedHosts(List<DetectedHost> hosts) {
    record DetectedHost(String host, boolean connected) {}

    static DetectedHosts of(Settings settings, boolean removing) {
        List<DetectedHost> hosts = new ArrayList<>();
        for (Host host : Host.values()) {
            boolean connected = HostConnection.exists(settings.home(), host);
            if (connected || (!removing && isInstalled(host, settings))) {
                hosts.add(new DetectedHost(host.id(), connected));
            }
        }
        if (hosts.isEmpty()) {
            throw CairnException.invalid(
                    "no_host",
                    (removing ? "No host is connected." : "No agent host was found on this machine.") + " Name one of: "
                            + Stream.of(Host.values()).map(Host::id).collect(Collectors.joining(", ")) + ".");
        }
        return new DetectedHosts(hosts);
    }

    String text(boolean removing) {
        return hosts.stream()
                .map(found -> "  %-12s %-14s cairn connect %s%s"
                        .formatted(
                                Host.parse(found.host).title(),
                                found.connected ? "connected" : "not connected",
                                found.host,
                                removing ? " --remove" : ""))
                .collect(Collectors.joining("\n", "Found on this machine:\n", "\nNothing was changed."));
    }

    /**
     * Whether the host's command is on the PATH or its settings folder exists. Both are tried, since a newly installed
     * host has no folder yet and an editor extension has no command.
     */
    private static boolean isInstalled(Host host, Settings settings) {
        return host.findProgram().isPresent()
                || Files.isDirectory(new HostConfigFiles(host, settings, HostRegistration.DEFAULT_TOOLS).folder());
    }
}
