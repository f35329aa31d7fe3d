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
 * Chooses whose memory a benchmark fills. By default that is a user made for the purpose, so the data never meets the
 * caller's own; that user's token is kept in the home, so the next run finds the data loaded.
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

    /** The server, as the user to run as. */
    public CairnClient open() {
        CairnClient caller = caller();
        if (asCaller) {
            return caller;
        }
        // Named after the address, so that a token is shown only to the server that issued it.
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
            // A temporary file is readable by its owner alone from its first moment.
            Path draft = Files.createTempFile(Files.createDirectories(file.resolveSibling(".")), "token", null);
            Files.move(Files.writeString(draft, user.token()), file, StandardCopyOption.REPLACE_EXISTING);
            return user;
        } catch (IOException e) {
            throw CairnException.invalid(
                    "unwritable_home", "Cannot keep the benchmark user's token in " + file + ". Check CAIRN_HOME.");
        }
    }
}
