package dev.cairn.cli.capture;

import dev.cairn.cli.hosts.AgentProgram;
import dev.cairn.cli.hosts.Host;
import dev.cairn.cli.transcript.OpencodeDatabase;
import dev.cairn.formats.settings.Settings;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds a host's logs of its main conversations, without those of sub-agents. */
final class HostLogFinder {
    private static final String ANY = "[^/]+";
    private static final Pattern VERSIONED = Pattern.compile("session(\\.v\\d+)?\\.jsonl(\\.zstd)?");

    /** An opencode session that was updated this recently counts as active: a reply may still be being written. */
    private static final Duration ACTIVE = Duration.ofHours(1);

    /** Describes where logs lie. {@code steps} has a name pattern for each folder level from the root down to a log. */
    private record Layout(Path root, List<String> steps) {
        Layout(Path root, String... steps) {
            this(root, List.of(steps));
        }
    }

    private final AgentProgram agent;
    private final Settings settings;
    private final Layout layout;

    HostLogFinder(AgentProgram agent, Settings settings) {
        this.agent = agent;
        this.settings = settings;
        layout = agent instanceof Host host ? layout(host) : layout((AgentProgram.LogOnly) agent);
    }

    boolean hostKeepsLogs() {
        return !(agent instanceof Host host) || host.hasLog();
    }

    boolean isPresent() {
        return hostKeepsLogs() && Files.exists(root());
    }

    Path root() {
        return layout.root();
    }

    /** Lists the logs changed since a time, oldest first, so that conversations reach the server in order. */
    List<HostLog> changedSince(Instant since) {
        if (agent == Host.OPENCODE) {
            return sessions().stream()
                    .filter(session -> !session.updated().isBefore(since))
                    .map(this::log)
                    .toList();
        }
        return files().stream()
                .filter(file -> file.lastModified() >= since.toEpochMilli())
                .map(file -> HostLog.of(file.toPath()))
                .toList();
    }

    /**
     * Finds the log file that the request names, or else searches for a log by the request's session id. Returns empty
     * if there is none, as for a session that has no turn yet.
     */
    Optional<HostLog> of(CaptureRequest request) {
        if (request.log() != null) {
            return Optional.of(request.log()).filter(Files::exists).map(HostLog::of);
        }
        String id = request.session();
        if (id == null) {
            return Optional.empty();
        }
        if (agent == Host.OPENCODE) {
            return sessions().stream()
                    .filter(session -> session.id().equals(id))
                    .findFirst()
                    .map(this::log);
        }
        Pattern named = Pattern.compile("[/\\\\-]" + Pattern.quote(id) + "[/\\\\._]");
        return files().stream()
                .filter(file -> named.matcher(file.getPath()).find())
                .reduce((older, newer) -> newer)
                .map(file -> HostLog.of(file.toPath()));
    }

    private Layout layout(Host host) {
        return switch (host) {
            case CLAUDE_CODE -> new Layout(home("CLAUDE_CONFIG_DIR", ".claude").resolve("projects"), ANY, ".+\\.jsonl");
            case CODEX ->
                new Layout(
                        home("CODEX_HOME", ".codex").resolve("sessions"), ANY, ANY, ANY, "rollout-.+\\.jsonl(\\.zst)?");
            case KIMI_CODE ->
                new Layout(
                        home("KIMI_CODE_HOME", ".kimi-code").resolve("sessions"),
                        ANY,
                        ANY,
                        "agents",
                        "main",
                        "wire\\.jsonl");
            case GEMINI_CLI ->
                new Layout(home("GEMINI_CLI_HOME", "").resolve(".gemini/tmp"), ANY, "chats", "session-.+\\.jsonl?");
            case OPENCODE -> new Layout(home("XDG_DATA_HOME", ".local/share").resolve("opencode/opencode.db"));
            case CURSOR, VSCODE -> new Layout(settings.home());
        };
    }

    private Layout layout(AgentProgram.LogOnly program) {
        return switch (program) {
            case PI -> new Layout(home("PI_CODING_AGENT_DIR", ".pi/agent").resolve("sessions"), ANY, ".+\\.jsonl");
            case QWEN_CODE -> new Layout(home("QWEN_HOME", ".qwen").resolve("projects"), ANY, "chats", ".+\\.jsonl");
            case DEEPSEEK_HARNESS ->
                new Layout(home("DSH_HOME", ".dsh").resolve("sessions"), ANY, ANY, VERSIONED.pattern());
        };
    }

    private Path home(String variable, String fallback) {
        return settings.path(variable)
                .orElseGet(() -> settings.path("HOME")
                        .orElse(Path.of(System.getProperty("user.home")))
                        .resolve(fallback));
    }

    private List<File> files() {
        List<File> found = hostKeepsLogs() ? List.of(root().toFile()) : List.of();
        for (String step : layout.steps()) {
            Pattern wanted = Pattern.compile(step);
            List<File> below = new ArrayList<>();
            for (File folder : found) {
                File[] children =
                        folder.listFiles((parent, name) -> wanted.matcher(name).matches());
                List<File> all = children == null ? List.of() : List.of(children);
                below.addAll(step.equals(VERSIONED.pattern()) ? newestFormat(all) : all);
            }
            found = below;
        }
        record Dated(File file, long changed) {}
        return found.stream()
                .filter(File::isFile)
                .map(file -> new Dated(file, file.lastModified()))
                .sorted(Comparator.comparingLong(Dated::changed))
                .map(Dated::file)
                .toList();
    }

    /**
     * Picks the file with the highest format version in its name, since the DeepSeek harness also keeps copies of a
     * session in older formats.
     */
    private static List<File> newestFormat(List<File> files) {
        return files.stream()
                .max(Comparator.comparingDouble(
                        file -> Double.parseDouble("0" + file.getName().replaceAll("\\D", ""))))
                .stream()
                .toList();
    }

    private List<OpencodeDatabase.Session> sessions() {
        if (!isPresent()) {
            return List.of();
        }
        try (OpencodeDatabase database = OpencodeDatabase.open(root())) {
            return database.sessions();
        }
    }

    private HostLog log(OpencodeDatabase.Session session) {
        return HostLog.of(root(), session, session.updated().plus(ACTIVE).isAfter(Instant.now()));
    }
}
