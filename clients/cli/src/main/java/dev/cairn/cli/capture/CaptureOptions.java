package dev.cairn.cli.capture;

import dev.cairn.cli.hosts.AgentProgram;
import dev.cairn.cli.hosts.Host;
import dev.cairn.cli.hosts.HostConnection;
import dev.cairn.formats.settings.Settings;
import java.util.List;
import java.util.function.Predicate;
import picocli.CommandLine.Option;

/** The options that {@code cairn capture} shares with its subcommands. */
final class CaptureOptions {
    @Option(names = "--host", paramLabel = "HOST", description = "Only this host, such as codex or pi. Repeatable.")
    List<String> hosts = List.of();

    @Option(names = "--json", description = "Print the status as JSON.")
    boolean json;

    /** Returns the hosts given with {@code --host}, or without that option those that match the predicate. */
    List<AgentProgram> namedOr(Predicate<AgentProgram> fallback) {
        return hosts.isEmpty()
                ? AgentProgram.all().stream().filter(fallback).toList()
                : hosts.stream()
                        .map(id -> AgentProgram.named(id, AgentProgram.all()))
                        .distinct()
                        .toList();
    }

    static Settings settings(AgentProgram agent) {
        return agent instanceof Host host ? HostConnection.of(host).settings() : Settings.load();
    }
}
