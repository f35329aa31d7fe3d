package dev.cairn.embedded.host;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Lets one thread of one process at a time do a piece of work. The system frees the lock of a killed process. */
public final class FileLocks {
    private FileLocks() {}

    // The method is synchronized because a file lock belongs to the whole JVM, and so does not exclude other threads.
    public static synchronized <T> T run(
            Path lockFile, ProgressPrinter progress, String holder, ProgressPrinter.Step<T> work)
            throws IOException, InterruptedException {
        try (FileChannel channel = FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            if (channel.tryLock() == null) {
                progress.during("Waiting for " + holder, channel::lock);
            }
            return work.run();
        }
    }
}
