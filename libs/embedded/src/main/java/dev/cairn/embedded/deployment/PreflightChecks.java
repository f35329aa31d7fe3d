package dev.cairn.embedded.deployment;

import dev.cairn.core.error.CairnException;
import dev.cairn.embedded.host.Ports;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Checks the settings and the machine before anything is installed, stopped or started. */
final class PreflightChecks {
    private static final int POSTGRES_PORT = 5432;
    private static final int HIGHEST_PORT = 65_535;

    /**
     * Captures the first host and port of a database URL. Everything before the last @ of the authority is the login.
     */
    private static final Pattern DATABASE_URL = Pattern.compile(
            "(?:jdbc:)?postgres(?:ql)?://(?:[^/?]*@)?(\\[[^]]+]|[^/?:,@]+)(?::([0-9]{1,5}))?(?:[/?,].*)?");

    private PreflightChecks() {}

    static void requireFreePort(String address, int port, CairnHome home) {
        try {
            Ports.tryListening(address, port);
        } catch (IOException e) {
            String reason = String.valueOf(e.getMessage());
            throw CairnException.conflict(
                    "port_unavailable",
                    reason.contains("in use")
                            ? "Port " + port + " is already in use. Stop the program that has it, or set CAIRN_PORT"
                                    + " to a free port, in the environment or in " + home.config() + "."
                            : "Cannot listen on " + address + ", port " + port + " (" + reason
                                    + "). Check CAIRN_BIND and CAIRN_PORT.");
        }
    }

    /**
     * Checks that the database URL is valid and that its port accepts connections. The error messages never quote the
     * whole URL, because it may hold a password.
     */
    static void requireDatabase(String url) {
        Matcher parts = DATABASE_URL.matcher(url);
        int port = !parts.matches() ? 0 : parts.group(2) == null ? POSTGRES_PORT : Integer.parseInt(parts.group(2));
        if (port < 1 || port > HIGHEST_PORT) {
            throw CairnException.invalid(
                    "invalid_setting",
                    "CAIRN_DB_URL must look like postgresql://user:password@host:5432/database, with any / or ? in"
                            + " the password percent-encoded.");
        }
        if (!Ports.accepts(parts.group(1), port)) {
            throw CairnException.unavailable(
                    "database_unreachable",
                    "Nothing answers at " + parts.group(1) + ":" + port + ", where CAIRN_DB_URL points. Start that"
                            + " PostgreSQL or mend the address. To use Cairn's own, take the setting out of"
                            + " config.env and run `CAIRN_DB_URL= cairn up`.");
        }
    }
}
