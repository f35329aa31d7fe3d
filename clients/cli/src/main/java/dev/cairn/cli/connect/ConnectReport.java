package dev.cairn.cli.connect;

import dev.cairn.cli.capture.CaptureRules;
import dev.cairn.cli.hosts.Host;
import dev.cairn.cli.hosts.HostConnection;
import dev.cairn.formats.settings.Settings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The report of what {@code cairn connect} did, or would do in a dry run.
 *
 * @param capture sentences that describe what will be sent to the server
 * @param steps what the user must still do
 */
record ConnectReport(
        String host, boolean dryRun, String summary, List<Outcome> files, List<String> capture, List<String> steps) {

    /** What happened to one file. {@code action} is {@code written}, {@code removed} or {@code unchanged}. */
    record Outcome(
            String file,
            String what,
            String action,
            @Nullable String backup) {
        static Outcome of(PlannedConfigChange change, @Nullable Path backup) {
            String action = !change.isNeeded() ? "unchanged" : change.onlyRemoves() ? "removed" : "written";
            return new Outcome(
                    change.file().toString(), change.what(), action, backup == null ? null : backup.toString());
        }
    }

    static ConnectReport connected(
            Host host, Settings settings, boolean dryRun, List<Outcome> files, List<String> capture, boolean plugin) {
        String summary = host.title() + (dryRun ? " would be" : " is") + " connected to " + settings.url()
                + ", with an agent's token in " + HostConnection.file(settings.home(), host) + ".";
        return new ConnectReport(host.id(), dryRun, summary, files, capture, steps(host, plugin));
    }

    static ConnectReport removed(Host host, boolean dryRun, List<Outcome> files, List<String> steps) {
        String summary = host.title() + (dryRun ? " would be" : " is") + " disconnected. What Cairn has stored stays.";
        return new ConnectReport(host.id(), dryRun, summary, files, List.of(), steps);
    }

    String text() {
        List<String> lines = new ArrayList<>(List.of(summary));
        for (Outcome outcome : files) {
            lines.add("  %-9s  %s (%s)".formatted(outcome.action, outcome.file, outcome.what));
            if (outcome.backup != null) {
                lines.add("             backup: " + outcome.backup);
            }
        }
        section(lines, "Captured:", capture);
        section(lines, "Still to do:", steps);
        if (dryRun) {
            lines.add("This was a dry run: nothing was changed.");
        }
        return String.join("\n", lines);
    }

    private static void section(List<String> lines, String title, List<String> items) {
        if (!items.isEmpty()) {
            lines.add(title);
            items.forEach(item -> lines.add("  " + item));
        }
    }

    /** Describes what will be captured from the host under these rules. */
    static List<String> describeCapture(Host host, CaptureRules rules) {
        if (host.events().isEmpty()) {
            return List.of("Only what the agent saves with a tool: Cairn has no hooks for " + host.title() + ".");
        }
        List<String> lines = new ArrayList<>();
        lines.add("Your prompts and the agent's replies" + (host.hasLog() ? ", with shortened tool output" : "")
                + ". Secrets are redacted on this machine, and the rest goes to your personal space.");
        lines.add((rules.only().isEmpty() ? "In every folder" : "Only in " + listed(rules.only()))
                + (rules.exclude().isEmpty() ? "." : ", and never in " + listed(rules.exclude()) + "."));
        lines.add(
                rules.isPaused()
                        ? "Capture is paused; `cairn capture resume` starts it."
                        : "--only and --exclude narrow this; `cairn capture pause` stops it all.");
        return lines;
    }

    private static List<String> steps(Host host, boolean plugin) {
        List<String> steps = new ArrayList<>();
        if (plugin) {
            steps.add("In Claude Code, run /plugin marketplace add with the address or folder of Cairn's repository,"
                    + " then /plugin install cairn@cairn.");
        }
        steps.add("Restart " + host.title() + ".");
        switch (host) {
            case CODEX -> steps.add("In Codex, run /hooks and trust Cairn's hooks. Until then Codex skips them.");
            case VSCODE -> steps.add("When VS Code asks whether to trust the server cairn, say yes.");
            case CLAUDE_CODE, KIMI_CODE, OPENCODE, CURSOR, GEMINI_CLI -> {}
        }
        steps.add("`cairn doctor` checks the connection; `cairn ingest` loads past conversations.");
        return steps;
    }

    private static String listed(List<Path> folders) {
        return folders.stream().map(Path::toString).collect(Collectors.joining(", "));
    }
}
