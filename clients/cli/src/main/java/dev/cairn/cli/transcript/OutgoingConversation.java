package dev.cairn.cli.transcript;

import dev.cairn.cli.capture.CaptureRules;
import dev.cairn.cli.hosts.AgentProgram;
import dev.cairn.cli.workspace.ProjectName;
import dev.cairn.cli.workspace.Workspace;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import dev.cairn.formats.transcript.LogMetadata;
import dev.cairn.formats.transcript.LogTurn;
import dev.cairn.formats.transcript.Transcript;
import dev.cairn.formats.transcript.TurnBatches;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The part of a conversation that may be sent: what its host's capture rules allow, redacted. */
public final class OutgoingConversation {
    /** These two limits are just within the server's default limits on one request. */
    private static final int REQUEST_TURNS = 10_000;

    private static final int REQUEST_BYTES = 16_000_000;

    private final Transcript transcript;

    private OutgoingConversation(Transcript transcript) {
        this.transcript = transcript;
    }

    /** Applies the capture rules and redacts. Returns empty if the rules exclude the whole conversation. */
    public static Optional<OutgoingConversation> of(Transcript read, Path home) {
        Optional<CaptureRules> rules = AgentProgram.all().stream()
                .filter(host -> host.id().equals(read.adapter().source()))
                .findFirst()
                .map(host -> CaptureRules.load(home, host));
        if (rules.isEmpty() || read.turns().isEmpty()) {
            return Optional.of(new OutgoingConversation(read.redacted()));
        }
        List<LogTurn> unpaused = read.turns().stream()
                .filter(turn -> !mayHaveBeenPaused(rules.get(), turn.at()))
                .toList();
        return allows(rules.get(), read.facts().directories()) && !unpaused.isEmpty()
                ? Optional.of(new OutgoingConversation(read.withTurns(unpaused).redacted()))
                : Optional.empty();
    }

    public Transcript transcript() {
        return transcript;
    }

    /** Returns the scope that the file states, or else the project of the folder where the conversation took place. */
    public ProjectName project() {
        LogMetadata facts = transcript.facts();
        if (facts.envelope().scope() != null) {
            return new ProjectName(facts.envelope().scope(), null);
        }
        Path folder = local(facts.workingDirectory());
        if (facts.gitRemote() != null && (folder == null || !Files.isDirectory(folder))) {
            ProjectName ofRemote = Workspace.ofRemote(facts.gitRemote());
            if (!ofRemote.equals(ProjectName.GLOBAL)) {
                return ofRemote;
            }
        }
        return folder == null
                ? new ProjectName(facts.scopeByFolderName().name(), facts.workingDirectory())
                : Workspace.of(folder).project();
    }

    /**
     * Splits the turns into lists, one for each request to the server. {@code named} is whether the requests will carry
     * a session id, without which a conversation must fit in one request.
     */
    public List<List<LogTurn>> batches(boolean named) {
        List<LogTurn> turns = transcript.turns();
        List<List<LogTurn>> batches = TurnBatches.of(turns);
        if (batches.size() <= 1 || (named && turns.stream().allMatch(turn -> turn.id() != null))) {
            return batches;
        }
        // The server identifies turns without ids by their position, so they go in one request if they fit.
        if (turns.size() <= REQUEST_TURNS
                && Json.write(turns).getBytes(StandardCharsets.UTF_8).length <= REQUEST_BYTES) {
            return List.of(turns);
        }
        if (!named) {
            throw CairnException.tooLarge(
                    "session_id_needed", "The conversation is too long for one request. Give it a session id.");
        }
        return TurnBatches.of(IntStream.range(0, turns.size())
                .mapToObj(at -> turns.get(at).id() == null ? turns.get(at).withId("n" + (at + 1)) : turns.get(at))
                .toList());
    }

    private static boolean mayHaveBeenPaused(CaptureRules rules, @Nullable Instant at) {
        return at == null ? !rules.pauses().isEmpty() : rules.wasPausedAt(at);
    }

    /**
     * Whether the capture rules allow these folders. If any path is from another operating system, the folders count as
     * unknown, which is allowed only if the rules restrict no folder.
     */
    private static boolean allows(CaptureRules rules, List<String> directories) {
        List<Path> folders = directories.stream()
                .map(OutgoingConversation::local)
                .filter(Objects::nonNull)
                .toList();
        return rules.allowsAll(folders.size() == directories.size() ? folders : List.of());
    }

    /** Parses an absolute path. Returns null for another system's path, which would look like a relative one here. */
    private static @Nullable Path local(@Nullable String directory) {
        try {
            return directory != null && Path.of(directory).isAbsolute() ? Path.of(directory) : null;
        } catch (InvalidPathException e) {
            return null;
        }
    }
}
