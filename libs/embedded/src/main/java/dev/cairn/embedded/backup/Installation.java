package dev.cairn.embedded.backup;

import dev.cairn.embedded.host.Command;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** A Cairn installation whose database is running: a CAIRN_HOME on this machine, or a compose project. */
public interface Installation {
    /** A client program of PostgreSQL, such as {@code pg_dump}, logged in to the database. */
    Command client(String program);

    Map<String, String> secrets() throws IOException, InterruptedException;

    void setSecrets(Map<String, String> secrets) throws IOException, InterruptedException;

    /** The file with the owner's settings. It need not exist. */
    Path settingsFile();

    /** The default folder for backups. */
    Path backups();

    /** Stops all that uses the database. Returns whether any of it was running. */
    boolean stopServices() throws IOException, InterruptedException;

    /** Keeps hooks and Docker from restarting the stopped services. */
    void keepStopped() throws IOException;

    /** Starts everything from the present build, and returns once it is ready. The services migrate the database. */
    void start() throws IOException, InterruptedException;

    /** Work on an installation. */
    interface Work<T> {
        T on(Installation installation) throws IOException, InterruptedException;
    }
}
