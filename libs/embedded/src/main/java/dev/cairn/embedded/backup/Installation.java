package dev.cairn.embedded.backup;

import dev.cairn.embedded.host.ExternalCommand;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** A Cairn installation whose database is running: a CAIRN_HOME on this machine, or a compose project. */
public interface Installation {
    /** Returns the command for a PostgreSQL client, such as {@code pg_dump}, logged in to the database. */
    ExternalCommand client(String program);

    Map<String, String> secrets() throws IOException, InterruptedException;

    void setSecrets(Map<String, String> secrets) throws IOException, InterruptedException;

    /** Returns the path of the owner's settings file, which need not exist. */
    Path settingsFile();

    /** Returns the default folder for backups. */
    Path backups();

    /** Stops the services that use the database. Returns whether any was running. */
    boolean stopServices() throws IOException, InterruptedException;

    /** Keeps the stopped services from being restarted automatically, whether by Docker or by an agent's hook. */
    void keepStopped() throws IOException;

    /** Starts everything from the present build, and returns once it is ready. The services migrate the database. */
    void start() throws IOException, InterruptedException;

    /** An operation on an installation, such as a backup. */
    interface Work<T> {
        T on(Installation installation) throws IOException, InterruptedException;
    }
}
