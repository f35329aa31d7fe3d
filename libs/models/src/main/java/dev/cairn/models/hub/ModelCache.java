package dev.cairn.models.hub;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.jboss.logging.Logger;

/** The on-disk cache of models, shared by all processes. A model's checksums are verified each time it is requested. */
public record ModelCache(Path root) {
    private static final Logger LOG = Logger.getLogger(ModelCache.class);
    private static final String CHECKSUMS = ".checksums";

    /** Threads synchronize on these objects, because a file lock throws if the same process already holds it. */
    private static final Map<Path, Object> IN_THIS_PROCESS = new ConcurrentHashMap<>();

    /** Writes the files of one cache entry. */
    @FunctionalInterface
    public interface Filler {
        void fill(Path emptyFolder) throws IOException;
    }

    /** Validates a cache entry that has no checksums, such as one that Cairn's first release wrote. */
    @FunctionalInterface
    public interface Check {
        boolean isSound(Path folder) throws IOException;
    }

    /** Returns the entry's folder, after filling it if it is missing or damaged. A read-only cache is not checked. */
    public Path folder(String name, Check check, Filler filler) throws IOException {
        Path folder = root.resolve(name).toAbsolutePath().normalize();
        Files.createDirectories(root);
        if (Files.isDirectory(folder) && !Files.isWritable(root)) {
            return folder;
        }
        synchronized (IN_THIS_PROCESS.computeIfAbsent(folder, key -> new Object())) {
            try (FileChannel lock = FileChannel.open(
                    root.resolve(name + ".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                lock.lock();
                if (!isSound(folder, check)) {
                    fill(root.resolve(name + ".partial"), filler, folder);
                }
            }
        }
        return folder;
    }

    private static boolean isSound(Path folder, Check check) throws IOException {
        Path recorded = folder.resolve(CHECKSUMS);
        if (Files.exists(recorded)) {
            boolean same = Arrays.equals(Files.readAllBytes(recorded), checksums(folder));
            if (!same) {
                LOG.warnf("The files in %s are damaged, and will be replaced.", folder);
            }
            return same;
        }
        if (!Files.isDirectory(folder) || !check.isSound(folder)) {
            return false;
        }
        Files.write(recorded, checksums(folder));
        return true;
    }

    /** Lists each file's CRC32C. Every start reads all the files, and CRC32C is many times faster than SHA-256. */
    private static byte[] checksums(Path folder) throws IOException {
        StringBuilder lines = new StringBuilder();
        byte[] buffer = new byte[1 << 16];
        try (Stream<Path> paths = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            for (Path file : paths.filter(ModelCache::isContent).sorted().toList()) {
                CRC32C sum = new CRC32C();
                try (InputStream in = Files.newInputStream(file)) {
                    for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
                        sum.update(buffer, 0, read);
                    }
                }
                lines.append(sum.getValue() + " " + Files.size(file) + " " + file.getFileName() + "\n");
            }
        }
        return lines.toString().getBytes(StandardCharsets.UTF_8);
    }

    /**
     * Whether the path is a file that the checksums cover. Hidden files are not: they are the checksum file itself, or
     * were left by a file manager.
     */
    private static boolean isContent(Path path) {
        return Files.isRegularFile(path) && !path.getFileName().toString().startsWith(".");
    }

    private static void fill(Path staging, Filler filler, Path folder) throws IOException {
        delete(staging);
        Files.createDirectory(staging);
        try {
            filler.fill(staging);
            Files.write(staging.resolve(CHECKSUMS), checksums(staging));
            delete(folder);
            Files.move(staging, folder, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            delete(staging);
        }
    }

    private static void delete(Path folder) throws IOException {
        if (!Files.exists(folder)) {
            return;
        }
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }
}
