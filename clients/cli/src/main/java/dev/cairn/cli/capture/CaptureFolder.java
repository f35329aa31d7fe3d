package dev.cairn.cli.capture;

import dev.cairn.cli.hosts.AgentProgram;
import dev.cairn.core.json.Json;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Locates and writes the files that are kept while one agent host's conversations are captured. They are in a folder of
 * CAIRN_HOME that only its owner can enter.
 */
public record CaptureFolder(Path root) {
    private static final String DRAFT = ".part";
    private static final AtomicLong LAST_NAME = new AtomicLong();

    public static CaptureFolder of(Path home, AgentProgram host) {
        return new CaptureFolder(home.resolve("capture").resolve(host.id()));
    }

    Path rules() {
        return root.resolve("rules.env");
    }

    /** Returns the folder where hooks save {@link CaptureRequest}s for the {@link CaptureSender}. */
    Path requests() {
        return root.resolve("notes");
    }

    Path cursors() {
        return root.resolve("cursors");
    }

    /** Returns the spool: the folder of redacted API requests that the server has not accepted yet. */
    Path spool() {
        return root.resolve("spool");
    }

    /** Returns the folder of the requests that the server refused as invalid. */
    Path refused() {
        return root.resolve("refused");
    }

    Path state() {
        return root.resolve("state.json");
    }

    Path problemFile() {
        return root.resolve("trouble");
    }

    /**
     * Returns the error code of a problem that stops capture, or null. The code has its own file, since hooks have no
     * time to parse the {@link CaptureSenderState}.
     */
    public @Nullable String problemCode() {
        try {
            return Files.exists(problemFile()) && Files.size(problemFile()) > 0
                    ? Files.readString(problemFile())
                    : null;
        } catch (IOException unreadable) {
            return null;
        }
    }

    /** Returns the folder of the marker files, in which hooks keep state about each conversation. */
    Path marks() {
        return root.resolve("marks");
    }

    /** Returns a conversation's marker file with this suffix. The sender deletes markers that are a month old. */
    public Path mark(String session, String suffix) {
        CRC32 name = new CRC32();
        name.update(session.getBytes(StandardCharsets.UTF_8));
        return marks().resolve(Long.toHexString(name.getValue() << Integer.SIZE ^ session.hashCode())
                .concat(suffix));
    }

    /** Whether any {@link CaptureRequest} or any API request in the {@link #spool} is pending. */
    public boolean hasBacklog() {
        return !files(requests()).isEmpty() || !files(spool()).isEmpty();
    }

    /** Lists a folder's files in order of name, without those that are still being written. */
    static List<Path> files(Path folder) {
        String[] names = folder.toFile().list();
        List<Path> files = new ArrayList<>();
        if (names != null) {
            Arrays.sort(names);
            for (String name : names) {
                if (!name.endsWith(DRAFT)) {
                    files.add(folder.resolve(name));
                }
            }
        }
        return files;
    }

    /** Returns a new file name in the folder. The names sort in the order in which they were made. */
    static Path next(Path folder) {
        Instant now = Instant.now();
        long micros = Math.max(LAST_NAME.get() + 1, now.getEpochSecond() * 1_000_000 + now.getNano() / 1_000);
        LAST_NAME.set(micros);
        return folder.resolve(String.join("-", Long.toString(micros), Long.toHexString(System.nanoTime())));
    }

    /** Creates a subfolder that only its owner can enter. */
    Path provide(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            if (File.separatorChar == '/') {
                Files.createDirectories(
                        folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
            } else {
                Files.createDirectories(folder);
            }
        }
        return folder;
    }

    /** Opens a lock file of this folder, without locking it. */
    public FileChannel openLock(String name) throws IOException {
        return FileChannel.open(provide(root).resolve(name), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    }

    /** Replaces a file in one step, without waiting for the disk, which a hook has no time for. */
    public void write(Path file, String text) throws IOException {
        write(file, text.getBytes(StandardCharsets.UTF_8), false);
    }

    /** Writes a value as JSON, replacing the file in one step. Returns once the content is on the disk. */
    void writeDurably(Path file, Object value) throws IOException {
        write(file, Json.MAPPER.writeValueAsBytes(value), true);
    }

    private void write(Path file, byte[] content, boolean durable) throws IOException {
        provide(Objects.requireNonNull(file.getParent()));
        Path draft = file.resolveSibling(Long.toString(System.nanoTime()).concat(DRAFT));
        try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
            ByteBuffer rest = ByteBuffer.wrap(content);
            while (rest.hasRemaining()) {
                channel.write(rest);
            }
            if (durable) {
                channel.force(true);
            }
        }
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }
}
