package dev.cairn.cli.hook;

import dev.cairn.cli.capture.CaptureFolder;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Prints a hook's output and saves its receipt. The next prompt sends the receipt, to tell the server that the output
 * was shown.
 */
final class HookReply implements HookDeadline.Reply {
    private static final String SUFFIX = ".shown";

    private final CaptureFolder folder;
    private final String session;
    private final PendingStartContext opening;
    private final String output;
    private final String receipt;

    HookReply(CaptureFolder folder, String session, PendingStartContext opening, String output, String receipt) {
        this.folder = folder;
        this.session = session;
        this.opening = opening;
        this.output = output;
        this.receipt = receipt;
    }

    /** The receipt of the conversation's last printed reply; empty if there is none. */
    static String lastReceipt(CaptureFolder folder, String session) throws IOException {
        Path file = folder.mark(session, SUFFIX);
        return Files.exists(file) ? Files.readString(file) : "";
    }

    /** Deletes the receipt, as after a compaction, which drops what was shown from the agent's context. */
    static void forget(CaptureFolder folder, String session) throws IOException {
        Files.deleteIfExists(folder.mark(session, SUFFIX));
    }

    @Override
    public void print(PrintStream out) throws IOException {
        out.writeBytes(output.getBytes(StandardCharsets.UTF_8));
        if (out.checkError()) {
            return;
        }
        opening.setOwed(false);
        if (receipt.isEmpty()) {
            forget(folder, session);
        } else {
            folder.write(folder.mark(session, SUFFIX), receipt.getBytes(StandardCharsets.UTF_8), false);
        }
    }
}
