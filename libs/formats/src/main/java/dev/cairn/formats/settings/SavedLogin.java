package dev.cairn.formats.settings;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** The address and token that {@code cairn login} stored. They are used together: the token goes to no other address. */
public record SavedLogin(String url, String token) {
    /** Every invitation code starts with this prefix, and no token does. */
    public static final String CODE_PREFIX = "cairn_invite_";

    public static Path file(Path home) {
        return home.resolve("login.env");
    }

    public static Optional<SavedLogin> read(Path home) {
        Map<String, String> stored = EnvFile.read(file(home));
        String url = stored.getOrDefault("CAIRN_URL", "");
        String token = stored.getOrDefault("CAIRN_TOKEN", "");
        return url.isBlank() || token.isBlank() ? Optional.empty() : Optional.of(new SavedLogin(url, token));
    }

    public void write(Path home) throws IOException {
        EnvFile.write(file(home), Map.of("CAIRN_URL", url, "CAIRN_TOKEN", token));
    }

    /** Leaves the token out, so that it cannot reach a log. */
    @Override
    public String toString() {
        return url;
    }
}
