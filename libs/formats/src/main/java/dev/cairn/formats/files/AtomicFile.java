package dev.cairn.formats.files;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Replaces a file atomically, so that a reader sees either the old content or the new, even after a crash. */
public final class AtomicFile {
    private AtomicFile() {}

    /** Writes the new content to a temporary file, which only its owner can read unless the writer changes that. */
    public interface Content {
        void writeTo(Path draft) throws IOException;
    }

    public static Path replace(Path file, Content content) throws IOException {
        Path draft = Files.createTempFile(file.toAbsolutePath().getParent(), ".cairn", ".part");
        try {
            content.writeTo(draft);
            try (FileChannel channel = FileChannel.open(draft)) {
                channel.force(true);
            }
            return Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
