package dev.cairn.models.hub;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;

/**
 * A revision of a model on the hub.
 *
 * @param files the only files to fetch; empty to take whichever the hub offers
 */
public record ModelRevision(String id, List<PinnedFile> files) {
    public static final ModelRevision LATEST = new ModelRevision("main", List.of());

    /** The size and hash that a file had when the model was tested and measured. */
    public record PinnedFile(String name, long size, String sha256) {
        boolean isIn(Path folder) throws IOException {
            Path file = folder.resolve(name);
            return Files.isRegularFile(file) && Files.size(file) == size && sha256.equals(digest(file));
        }

        private static String digest(Path file) throws IOException {
            try (InputStream in = Files.newInputStream(file)) {
                MessageDigest digest = MessageDigest.getInstance("SHA-256");
                new DigestInputStream(in, digest).transferTo(OutputStream.nullOutputStream());
                return HexFormat.of().formatHex(digest.digest());
            } catch (NoSuchAlgorithmException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    /** Whether the folder has the pinned files, and no other weights that would be preferred to them. */
    boolean isIn(Path folder) throws IOException {
        for (PinnedFile file : files) {
            if (!file.isIn(folder)) {
                return false;
            }
        }
        Path weights = new ModelFolder(folder).weights();
        return files.stream().anyMatch(file -> folder.resolve(file.name()).equals(weights));
    }
}
