package dev.cairn.embedded.host;

import dev.cairn.core.error.CairnException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Creates, lists and deletes folders. */
public final class Folders {
    private Folders() {}

    /**
     * Creates the folder with these permissions if it is missing, checks that it is writable, and returns its real
     * path. New parent folders are readable by all, whatever the umask. {@code setting} names the setting that an error
     * message tells the user to change.
     */
    public static Path provide(Path folder, String permissions, String setting) {
        try {
            create(folder, permissions);
            if (Files.isWritable(folder)) {
                return folder.toRealPath();
            }
        } catch (AccessDeniedException e) {
            throw unusable(folder, setting, "you may not create it");
        } catch (FileAlreadyExistsException e) {
            throw unusable(folder, setting, e.getFile() + " is not a folder");
        } catch (IOException e) {
            throw unusable(folder, setting, "it cannot be created (" + e.getMessage() + ")");
        }
        throw unusable(folder, setting, "you may not write to it");
    }

    public static void permit(Path path, String permissions) throws IOException {
        Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(permissions));
    }

    /** Lists the folder and everything below it, parents first, in a stable order. */
    public static List<Path> tree(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.sorted().toList();
        }
    }

    /** Lists a folder's direct children. The folder need not exist. */
    public static List<Path> children(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> paths = Files.list(folder)) {
            return paths.sorted().toList();
        }
    }

    public static void delete(Path folder) throws IOException {
        if (Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
            for (Path path :
                    tree(folder).stream().sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }

    private static void create(Path folder, String permissions) throws IOException {
        if (!Files.isDirectory(folder)) {
            Path parent = folder.getParent();
            if (parent != null) {
                create(parent, "rwxr-xr-x");
            }
            permit(Files.createDirectories(folder), permissions);
        }
    }

    private static CairnException unusable(Path folder, String setting, String reason) {
        return CairnException.invalid(
                "unusable_folder",
                "Cannot use " + folder + ": " + reason + ". Set " + setting + " to a folder that you own.");
    }
}
