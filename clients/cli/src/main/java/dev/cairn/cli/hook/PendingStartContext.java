package dev.cairn.cli.hook;

import dev.cairn.cli.capture.CaptureFolder;
import dev.cairn.cli.hosts.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Tracks whether a conversation still lacks its session-start context, which then comes with its next prompt. That
 * happens when the host cannot inject at the start, when the server did not answer then, and after a compaction.
 */
final class PendingStartContext {
    private final CaptureFolder folder;
    private final boolean owedAtFirst;

    /** This file exists while the state is the opposite of {@code owedAtFirst}. */
    private final Path changed;

    /** This file exists once the conversation has had the context. */
    private final Path given;

    PendingStartContext(CaptureFolder folder, Host host, String session) {
        this.folder = folder;
        owedAtFirst = !HookOutput.injectsAtStart(host);
        changed = folder.mark(session, "");
        given = folder.mark(session, ".opened");
    }

    boolean isOwed() {
        return owedAtFirst != Files.exists(changed);
    }

    /** Whether the conversation holds the context, as a resumed one still does. */
    boolean isHeld() {
        return !isOwed() && Files.exists(given);
    }

    void setOwed(boolean owed) throws IOException {
        if (!owed && isOwed()) {
            folder.write(given, new byte[0], false);
        }
        if (owed == owedAtFirst) {
            Files.deleteIfExists(changed);
        } else {
            folder.write(changed, new byte[0], false);
        }
    }
}
