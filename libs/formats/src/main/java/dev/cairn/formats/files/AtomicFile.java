package dev.cairn.formats.files;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Replaces a file in one step, so that a reader or a crash meets either the old content or the new. */
public final class AtomicFile {
    private AtomicFile() {}

    /** Writes the new content to a draft, which only its owner can read unless the writer changes that. */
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
