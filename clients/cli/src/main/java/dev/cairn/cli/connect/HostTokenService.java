package dev.cairn.cli.connect;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.cli.hosts.Host;
import dev.cairn.cli.http.Api;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.TokenKind;
import dev.cairn.formats.settings.Settings;

/** Creates and revokes hosts' agent tokens, on behalf of the user who runs {@code cairn connect}. */
record HostTokenService(Settings settings) {
    private record Request(String name, TokenKind kind) {}

    /** Whether the saved token still works, and belongs to the server and the user that are now in use. */
    boolean isCurrent(HostRegistration earlier) {
        if (!earlier.url().equals(settings.url())) {
            return false;
        }
        JsonNode person = Api.of(settings).get("/status").path("user");
        try {
            return earlier.api(settings.home()).get("/status").path("user").equals(person);
        } catch (CairnException refused) {
            if (refused.kind() != CairnException.Kind.UNAUTHENTICATED) {
                throw refused;
            }
            return false;
        }
    }

    HostRegistration issue(Host host) {
        JsonNode made = Api.of(settings).post("/tokens", new Request(host.id(), TokenKind.AGENT));
        return new HostRegistration(
                settings.url(),
                made.path("token").asText(),
                made.path("id").asText(),
                HostRegistration.DEFAULT_TOOLS,
                false);
    }

    /** Revokes the token, and returns true if that worked or the token was already invalid. */
    boolean revoke(HostRegistration earlier) {
        try {
            earlier.api(settings.home()).delete("/tokens/" + Api.escape(earlier.tokenId()));
            return true;
        } catch (CairnException failure) {
            return failure.kind() == CairnException.Kind.UNAUTHENTICATED;
        }
    }
}
