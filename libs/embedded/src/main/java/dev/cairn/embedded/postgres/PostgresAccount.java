package dev.cairn.embedded.postgres;

import dev.cairn.core.error.CairnException;
import dev.cairn.embedded.host.ExternalCommand;
import dev.cairn.embedded.host.Folders;
import dev.cairn.formats.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Chooses the system account that runs PostgreSQL. This is the current user's account, or {@code nobody} if the user is
 * root, because PostgreSQL refuses to run as root.
 */
public final class PostgresAccount {
    /** The user and group id of nobody on Linux. */
    private static final int NOBODY = 65_534;

    private PostgresAccount() {}

    /**
     * Returns a command that runs the program as PostgreSQL's account. Only PATH is inherited, so the program sees
     * neither Cairn's secrets nor the user's PG* variables.
     */
    static ExternalCommand command(String program) {
        Map<String, String> environment = new HashMap<>(System.getenv());
        environment.keySet().retainAll(Set.of("PATH"));
        environment.put("LC_ALL", "C");
        ExternalCommand command = new ExternalCommand(List.of(program), environment);
        if (!Settings.runningAsRoot()) {
            return command;
        }
        Path setpriv = ExternalCommand.find("setpriv")
                .orElseThrow(() -> CairnException.unavailable(
                        "cannot_drop_root",
                        "PostgreSQL cannot run as root, and setpriv is not there to run it as another user. Install"
                                + " util-linux, run Cairn as an ordinary user, or set CAIRN_DB_URL."));
        return command.through(setpriv.toString(), "--reuid=" + NOBODY, "--regid=" + NOBODY, "--clear-groups");
    }

    static void own(Path path) throws IOException {
        if (Settings.runningAsRoot()) {
            Files.setAttribute(path, "unix:uid", NOBODY, LinkOption.NOFOLLOW_LINKS);
            Files.setAttribute(path, "unix:gid", NOBODY, LinkOption.NOFOLLOW_LINKS);
        }
    }

    /**
     * Makes {@code nobody} the owner of the folder and everything in it, if Cairn runs as root and root owns the
     * folder. That happens when root has copied or unpacked the folder.
     */
    static void reclaim(Path folder) throws IOException {
        if (Settings.runningAsRoot() && Files.getAttribute(folder, "unix:uid").equals(0)) {
            for (Path path : Folders.tree(folder)) {
                own(path);
            }
        }
    }

    /**
     * Lets PostgreSQL's account enter one of Cairn's own folders. It throws if that would mean opening up a parent
     * folder or the user's home folder, whose permissions Cairn never changes.
     */
    public static void grantAccess(Path folder, String setting) throws IOException, InterruptedException {
        if (!Settings.runningAsRoot() || canEnter(folder)) {
            return;
        }
        Path closed = folder.toRealPath();
        for (Path above = closed.getParent(); above != null && !canEnter(above); above = above.getParent()) {
            closed = above;
        }
        if (!closed.equals(folder.toRealPath()) || closed.equals(Path.of(System.getProperty("user.home")))) {
            throw CairnException.invalid(
                    "unreachable_folder",
                    "PostgreSQL runs as the user nobody when Cairn runs as root, and that user cannot reach " + folder
                            + ", because " + closed + " is closed to it. Set " + setting
                            + " to a folder elsewhere, such as below /var/lib, or run: chmod o+x " + closed);
        }
        Set<PosixFilePermission> permissions = Files.getPosixFilePermissions(folder);
        permissions.add(PosixFilePermission.OTHERS_EXECUTE);
        Files.setPosixFilePermissions(folder, permissions);
    }

    private static boolean canEnter(Path folder) throws IOException, InterruptedException {
        return command("/bin/sh")
                .with("-c", "cd \"$1\"", "sh", folder.toString())
                .run()
                .succeeded();
    }
}
