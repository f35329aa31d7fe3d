package dev.cairn.models.hub;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Folders that are made once and shared by all processes. A folder is either complete or absent. */
public record ModelCache(Path root) {
    /** A file lock keeps other processes out, but throws if this process already holds it. */
    private static final Map<Path, Object> IN_THIS_PROCESS = new ConcurrentHashMap<>();

    /** Writes the files of one cache entry. */
    @FunctionalInterface
    public interface Filler {
        void fill(Path emptyFolder) throws IOException;
    }

    /** The entry of that name, filled first if nobody has done so yet. */
    public Path folder(String name, Filler filler) throws IOException {
        Path folder = root.resolve(name).toAbsolutePath().normalize();
        if (Files.isDirectory(folder)) {
            return folder;
        }
        Files.createDirectories(root);
        synchronized (IN_THIS_PROCESS.computeIfAbsent(folder, key -> new Object())) {
            try (FileChannel lock = FileChannel.open(
                    root.resolve(name + ".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                lock.lock();
                if (!Files.isDirectory(folder)) {
                    fill(root.resolve(name + ".partial"), filler, folder);
                }
            }
        }
        return folder;
    }

    private static void fill(Path staging, Filler filler, Path folder) throws IOException {
        delete(staging);
        Files.createDirectory(staging);
        try {
            filler.fill(staging);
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
