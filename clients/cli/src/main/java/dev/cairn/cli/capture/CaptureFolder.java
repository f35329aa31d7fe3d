package dev.cairn.cli.capture;

import dev.cairn.cli.hosts.Host;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** What capture keeps for one host in CAIRN_HOME, in a folder that only its owner can enter. */
public record CaptureFolder(Path root) {
    private static final String DRAFT = ".part";

    public static CaptureFolder of(Path home, Host host) {
        return new CaptureFolder(home.resolve("capture").resolve(host.id()));
    }

    Path rules() {
        return root.resolve("rules.env");
    }

    /** What hooks ask the sender to do. */
    Path notes() {
        return root.resolve("notes");
    }

    Path cursors() {
        return root.resolve("cursors");
    }

    /** Redacted requests that the server has not accepted yet. */
    Path spool() {
        return root.resolve("spool");
    }

    /** Requests that the server found fault with. */
    Path refused() {
        return root.resolve("refused");
    }

    Path state() {
        return root.resolve("state.json");
    }

    /** Which conversations have had their opening. */
    public Path openings() {
        return root.resolve("openings");
    }

    /** Whether anything waits for the sender. */
    public boolean hasBacklog() {
        return !files(notes()).isEmpty() || !files(spool()).isEmpty();
    }

    /** The finished files of one of these folders, in order of name. */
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

    /** Makes a folder in here. */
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

    /** Replaces a file in one step. {@code durable} waits for the disk, which a hook has no time for. */
    public void write(Path file, byte[] content, boolean durable) throws IOException {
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
