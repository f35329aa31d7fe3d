package dev.cairn.cli.hook;

import dev.cairn.cli.capture.CaptureFolder;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** A reply on its way to the host. It counts as shown only once it is printed, which the next prompt tells the server. */
final class HookReply {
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

    /** A compaction takes away what was shown. */
    static void forget(CaptureFolder folder, String session) throws IOException {
        Files.deleteIfExists(folder.mark(session, SUFFIX));
    }

    void print() throws IOException {
        System.out.writeBytes(output.getBytes(StandardCharsets.UTF_8));
        if (System.out.checkError()) {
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
