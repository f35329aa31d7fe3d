package dev.cairn.cli.hook;

import dev.cairn.cli.capture.CaptureFolder;
import dev.cairn.cli.hosts.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Remembers, in files, what hooks have shown to the agent in one conversation. It records whether the agent has had the
 * start context (the text given at a session's start), and the receipt of the last output (the server's identifier for
 * it). A missing start context is given with the next prompt. It is missing if the host ignores a start hook's output,
 * if the server did not answer that hook, or after the host has compacted its context.
 */
final class ShownContextTracker {
    private final CaptureFolder folder;
    private final boolean pendingAtFirst;

    /** This file exists while {@link #isStartPending} differs from its initial value, {@code pendingAtFirst}. */
    private final Path changed;

    /** This file exists once the conversation has had the start context. */
    private final Path started;

    /**
     * This file holds the server's identifier for the last output. The next prompt hook sends it back, to confirm that
     * the output was shown.
     */
    private final Path receipt;

    ShownContextTracker(CaptureFolder folder, Host host, String session) {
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

    /**
     * Records that a hook printed the server's reply, so the start context is no longer pending. {@code newReceipt} is
     * the server's identifier for the reply, or empty if the reply had no text.
     */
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
