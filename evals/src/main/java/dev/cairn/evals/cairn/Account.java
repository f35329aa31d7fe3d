package dev.cairn.evals.cairn;

import dev.cairn.core.error.CairnException;
import dev.cairn.evals.http.JsonService;
import dev.cairn.formats.settings.Endpoint;
import dev.cairn.formats.settings.Settings;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import java.util.UUID;
import picocli.CommandLine.Option;

/**
 * Chooses whose memory a benchmark fills. By default that is a user made for the purpose, so the data never meets the
 * caller's own; that user's token is kept in the home, so the next run finds the data loaded.
 */
public final class Account {
    @Option(names = "--fresh", description = "Load the data again, as a new user.")
    boolean fresh;

    @Option(names = "--as-caller", description = "Load the data into the memory of CAIRN_TOKEN's own user.")
    boolean asCaller;

    record NewUser(String name) {}

    public CairnServer open() {
        Endpoint endpoint = endpoint();
        return new CairnServer(api(endpoint, endpoint.token()));
    }

    /** The server, with the token of the user to run as. */
    public Endpoint endpoint() {
        Settings settings = Settings.load();
        Endpoint endpoint = Endpoint.of(settings);
        if (asCaller) {
            return endpoint;
        }
        // Named after the address, so that a token is shown only to the server that issued it.
        UUID server = UUID.nameUUIDFromBytes(endpoint.url().toString().getBytes(StandardCharsets.UTF_8));
        Path file = settings.home().resolve("evals").resolve(server + ".token");
        try {
            Optional<String> kept = fresh || !Files.exists(file)
                    ? Optional.empty()
                    : Optional.of(Files.readString(file).strip()).filter(token -> accepted(endpoint, token));
            String token = kept.orElseGet(() -> addUser(endpoint));
            keep(token, file);
            return new Endpoint(endpoint.url(), token, endpoint.local());
        } catch (IOException e) {
            throw CairnException.invalid(
                    "unwritable_home", "Cannot keep the benchmark user's token in " + file + ". Check CAIRN_HOME.");
        }
    }

    private static JsonService api(Endpoint endpoint, String token) {
        return new JsonService("Cairn", endpoint.api(""), token);
    }

    private static boolean accepted(Endpoint endpoint, String token) {
        try {
            api(endpoint, token).get("/status");
            return true;
        } catch (CairnException e) {
            if (e.kind() == CairnException.Kind.UNAUTHENTICATED) {
                return false;
            }
            throw e;
        }
    }

    private static String addUser(Endpoint endpoint) {
        NewUser user = new NewUser("eval-" + Long.toHexString(UUID.randomUUID().getMostSignificantBits()));
        try {
            return api(endpoint, endpoint.token())
                    .post("/users", user)
                    .path("token")
                    .asText();
        } catch (CairnException e) {
            if (e.kind() == CairnException.Kind.FORBIDDEN) {
                throw CairnException.forbidden(
                        "not_an_admin",
                        "A benchmark runs as a user of its own, which only an admin can add. Use an admin's token, or"
                                + " the token of a spare user with --as-caller.");
            }
            throw e;
        }
    }

    /** A temporary file is readable by its owner alone from its first moment. */
    private static void keep(String token, Path file) throws IOException {
        Path draft = Files.createTempFile(Files.createDirectories(file.resolveSibling(".")), "token", null);
        Files.move(Files.writeString(draft, token), file, StandardCopyOption.REPLACE_EXISTING);
    }
}
