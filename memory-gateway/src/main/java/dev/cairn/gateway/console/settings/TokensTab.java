package dev.cairn.gateway.console.settings;

import dev.cairn.core.identity.TokenKind;
import dev.cairn.domain.identity.TokenService;
import dev.cairn.domain.identity.TokenService.TokenRequest;
import dev.cairn.domain.identity.TokenView;
import dev.cairn.gateway.console.frame.Form;
import dev.cairn.gateway.console.frame.PageCall;
import dev.cairn.gateway.console.frame.PageReply;
import dev.cairn.gateway.console.frame.Route;
import jakarta.inject.Singleton;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The visitor's own tokens. */
@Singleton
class TokensTab implements SettingsTab {
    private final TokenService tokenService;

    TokensTab(TokenService tokenService) {
        this.tokenService = tokenService;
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

    private PageReply page(PageCall visit, @Nullable TokenView made) {
        return PageReply.page(
                "settings/tokens",
                new Listing(tokenService.list(visit.caller()), List.of(TokenKind.AGENT, TokenKind.PERSON), made));
    }

    private PageReply make(PageCall visit) {
        Form form = visit.form();
        TokenRequest request = new TokenRequest(
                form.text("name"),
                form.text("kind"),
                form.has("read_only"),
                form.list("scopes"),
                form.text("default_space"),
                visit.time("expires_at"));
        return page(visit, tokenService.add(visit.caller(), request));
    }

    private PageReply revoke(PageCall visit) {
        tokenService.revoke(visit.caller(), visit.id("token"));
        return visit.back().outsideSpace().saying("settings_revoked");
    }
}
