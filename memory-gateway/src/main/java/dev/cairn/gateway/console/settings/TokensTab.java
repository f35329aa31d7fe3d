package dev.cairn.gateway.console.settings;

import dev.cairn.core.identity.TokenKind;
import dev.cairn.gateway.console.frame.Form;
import dev.cairn.gateway.console.frame.Reply;
import dev.cairn.gateway.console.frame.Route;
import dev.cairn.gateway.console.frame.Visit;
import dev.cairn.gateway.identity.Keyring;
import dev.cairn.gateway.identity.TokenResource.TokenRequest;
import dev.cairn.gateway.identity.TokenView;
import jakarta.inject.Singleton;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The visitor's own tokens. */
@Singleton
class TokensTab implements SettingsTab {
    private final Keyring keyring;

    TokensTab(Keyring keyring) {
        this.keyring = keyring;
    }

    /** {@code made} has the secret of a token that was just made, which is shown this once. */
    record Listing(
            List<TokenView> tokens,
            List<TokenKind> kinds,
            @Nullable TokenView made) {}

    @Override
    public List<Route> routes() {
        return List.of(
                Route.get("/settings/tokens", visit -> page(visit, null)),
                Route.post("/settings/tokens", this::make),
                Route.post("/settings/tokens/:id/revocation", this::revoke));
    }

    private Reply page(Visit visit, @Nullable TokenView made) {
        return Reply.page(
                "settings/tokens",
                new Listing(keyring.list(visit.caller()), List.of(TokenKind.AGENT, TokenKind.PERSON), made));
    }

    private Reply make(Visit visit) {
        Form form = visit.form();
        TokenRequest request = new TokenRequest(
                form.text("name"),
                form.text("kind"),
                form.has("read_only"),
                form.list("scopes"),
                form.text("default_space"),
                visit.time("expires_at"));
        return page(visit, keyring.add(visit.caller(), request));
    }

    private Reply revoke(Visit visit) {
        keyring.revoke(visit.caller(), visit.id("token"));
        return visit.back().outsideSpace().saying("settings_revoked");
    }
}
