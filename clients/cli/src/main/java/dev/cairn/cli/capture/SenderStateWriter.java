package dev.cairn.cli.capture;

import dev.cairn.cli.capture.SenderState.Problem;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Keeps the {@link SenderState} up to date through one round of sending. */
final class SenderStateWriter {
    private final CaptureFolder folder;
    private final SenderState before;
    private final Map<String, Problem> problems;
    private @Nullable Instant lastSentAt;
    private long sentTurns;
    private long conflicts;

    SenderStateWriter(CaptureFolder folder) {
        this.folder = folder;
        before = SenderState.read(folder);
        problems = new TreeMap<>(before.problems());
        lastSentAt = before.lastSentAt();
        sentTurns = before.sentTurns();
        conflicts = before.conflicts();
    }

    void sent(int turns, int conflicting) {
        conflicts += conflicting;
        if (turns > 0) {
            sentTurns += turns;
            lastSentAt = Instant.now();
        }
    }

    void failed(String subject, String code, String detail) {
        problems.put(subject, new Problem(code, detail));
    }

    void mended(String subject) {
        problems.remove(subject);
    }

    void save() throws IOException {
        if (CaptureFolder.files(folder.refused()).isEmpty()) {
            mended(SenderState.REFUSED);
        }
        problems.keySet().removeIf(subject -> Path.of(subject).isAbsolute() && !Files.exists(Path.of(subject)));
        SenderState now = new SenderState(lastSentAt, sentTurns, conflicts, problems);
        if (now.equals(before)) {
            return;
        }
        now.write(folder);
        // An outage is left out: by the time a hook can report it to the server, it is over.
        String lasting = problems.values().stream()
                .map(Problem::code)
                .filter(code -> !code.equals("server_unreachable"))
                .findFirst()
                .orElse("");
        folder.write(folder.troubleFile(), lasting.getBytes(StandardCharsets.UTF_8), false);
    }
}
