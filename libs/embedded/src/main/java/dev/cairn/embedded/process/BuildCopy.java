package dev.cairn.embedded.process;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.text.Digests;
import dev.cairn.embedded.host.Folders;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;

/**
 * Copies built jars to a folder whose name includes a fingerprint of them. Servers run from the copy, so a rebuild does
 * not disturb them.
 */
public final class BuildCopy {
    private BuildCopy() {}

    /** Returns the copy of a built folder below {@code copies}, and makes it if it does not exist. */
    public static Path provide(Path built, Path copies, String name) throws IOException {
        if (Folders.children(built).isEmpty()) {
            throw CairnException.notFound(
                    "not_built", built + " has not been built. Run `cairn up` without CAIRN_NO_BUILD.");
        }
        Path source = built.toRealPath();
        String fingerprint = fingerprint(source);
        Path copy = copies.resolve(name + "-" + fingerprint);
        if (Files.isDirectory(copy)) {
            return copy;
        }
        Path draft = copies.resolve(name + ".part");
        Folders.delete(draft);
        Files.createDirectories(copies);
        for (Path path : Folders.tree(source)) {
            Files.copy(path, draft.resolve(source.relativize(path)));
        }
        if (!fingerprint(draft).equals(fingerprint)) {
            throw CairnException.conflict(
                    "build_changed", built + " changed while it was copied. Run `cairn up` once the build is done.");
        }
        return Files.move(draft, copy, StandardCopyOption.ATOMIC_MOVE);
    }

    /**
     * Computes a fingerprint of the folder from each file's path, size and CRC. A cryptographic hash of hundreds of
     * megabytes would slow every {@code cairn up}.
     */
    private static String fingerprint(Path folder) throws IOException {
        StringBuilder listing = new StringBuilder();
        for (Path file : Folders.tree(folder)) {
            if (Files.isRegularFile(file)) {
                CRC32C checksum = new CRC32C();
                try (InputStream content = new CheckedInputStream(Files.newInputStream(file), checksum)) {
                    long size = content.transferTo(OutputStream.nullOutputStream());
                    listing.append(folder.relativize(file) + " " + size + " " + checksum.getValue() + "\n");
                }
            }
        }
        return Digests.fingerprint(listing.toString());
    }
}
