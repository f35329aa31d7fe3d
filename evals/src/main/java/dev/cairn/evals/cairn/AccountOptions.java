package dev.cairn.evals.cairn;

import dev.cairn.core.error.CairnException;
import dev.cairn.formats.settings.Endpoint;
import dev.cairn.formats.settings.Settings;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.UUID;
import picocli.CommandLine.Option;

/**
 * Holds the command-line options that choose which user a benchmark runs as. By default the benchmark creates a
 * separate user, so that its data never mixes with the caller's memories. That user's token is saved under CAIRN_HOME,
 * so that the next run finds the data already loaded.
 */
public final class AccountOptions {
    @Option(names = "--fresh", description = "Load the data again, as a new user.")
    boolean fresh;

    @Option(names = "--as-caller", description = "Load the data into the memory of CAIRN_TOKEN's own user.")
    boolean asCaller;

    public static CairnClient caller() {
        Endpoint endpoint = Endpoint.of(Settings.load());
        return new CairnClient(List.of(endpoint.url()), endpoint.token());
    }

    /** Returns a client for the chosen user, and creates that user if necessary. */
    public CairnClient open() {
        CairnClient caller = caller();
        if (asCaller) {
            return caller;
        }
        // The token file is named after the server's URL, so that a token is sent only to the server that issued it.
        UUID server = UUID.nameUUIDFromBytes(caller.url().toString().getBytes(StandardCharsets.UTF_8));
        Path file = Settings.load().home().resolve("evals").resolve(server + ".token");
        try {
            if (!fresh && Files.exists(file)) {
                CairnClient kept = caller.withToken(Files.readString(file).strip());
                if (kept.tryGet("/me", CairnClient.TIMEOUT).status() != 401) {
                    return kept;
                }
            }
            if (caller.tryGet("/users", CairnClient.TIMEOUT).status() == 403) {
                throw CairnException.forbidden(
                        "not_an_admin",
                        "A benchmark runs as a user of its own, which only an admin can add. Use an admin's token, or"
                                + " the token of a spare user with --as-caller.");
            }
            CairnClient user = caller.newUser("eval");
            // The token is written to a temporary file first, because such a file is created readable only by its
            // owner.
            Path draft = Files.createTempFile(Files.createDirectories(file.resolveSibling(".")), "token", null);
            Files.move(Files.writeString(draft, user.token()), file, StandardCopyOption.REPLACE_EXISTING);
            return user;
        } catch (IOException e) {
            throw CairnException.invalid(
                    "unwritable_home", "Cannot keep the benchmark user's token in " + file + ". Check CAIRN_HOME.");
        }
    }
}
