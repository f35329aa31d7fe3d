package dev.cairn.cli.hook;

import dev.cairn.cli.capture.CaptureFolder;
import dev.cairn.cli.hosts.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Remembers what one conversation has been shown: whether it has had its session-start context, and the receipt of the
 * last output. A conversation that lacks the start context gets it with its next prompt. That happens when the host
 * cannot inject at the start, when the server did not answer then, and after a compaction.
 */
final class ShownContext {
    private final CaptureFolder folder;
    private final boolean pendingAtFirst;

    /** This file exists while the state is the opposite of {@code pendingAtFirst}. */
    private final Path changed;

    /** This file exists once the conversation has had the start context. */
    private final Path started;

    /** This file holds the receipt, which the next prompt sends to tell the server that the output was shown. */
    private final Path receipt;

    ShownContext(CaptureFolder folder, Host host, String session) {
        this.folder = folder;
        pendingAtFirst = !HookOutput.injectsAtStart(host);
        changed = folder.mark(session, "");
        started = folder.mark(session, ".opened");
        receipt = folder.mark(session, ".shown");
    }

    boolean isStartPending() {
        return pendingAtFirst != Files.exists(changed);
    }

    /** Whether the start context is in the conversation, as it still is when the conversation is resumed. */
    boolean hasStartContext() {
        return !isStartPending() && Files.exists(started);
    }

    void setStartPending(boolean pending) throws IOException {
        if (!pending && isStartPending()) {
            folder.write(started, "");
        }
        if (pending == pendingAtFirst) {
            Files.deleteIfExists(changed);
        } else {
            folder.write(changed, "");
        }
    }

    /** Returns the receipt of the last output, or an empty string if there is none. */
    String lastReceipt() throws IOException {
        return Files.exists(receipt) ? Files.readString(receipt) : "";
    }

    /** Records that a reply was printed. Its receipt is empty if it showed nothing. */
    void printed(String newReceipt) throws IOException {
        setStartPending(false);
        if (newReceipt.isEmpty()) {
            Files.deleteIfExists(receipt);
        } else {
            folder.write(receipt, newReceipt);
        }
    }

    /** Forgets what was shown, because a compaction has dropped it from the agent's context. */
    void reset() throws IOException {
        setStartPending(true);
        Files.deleteIfExists(receipt);
    }
}
