package dev.cairn.gateway.console.settings;

import dev.cairn.core.identity.TokenKind;
import dev.cairn.domain.identity.TokenService;
import dev.cairn.domain.identity.TokenView;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.gateway.console.ConsolePage;
import dev.cairn.gateway.console.WordListField;
import dev.cairn.gateway.security.Roles;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import jakarta.annotation.security.RolesAllowed;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jboss.resteasy.reactive.RestForm;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Lists, creates and revokes the user's own tokens. */
@Path("/settings/tokens")
@RolesAllowed(Roles.PERSON)
public class TokensPage extends ConsolePage {
    private final TokenService tokens;

    TokensPage(TokenService tokens) {
        this.tokens = tokens;
    }

    @CheckedTemplate(basePath = "settings")
    static class Templates {
        /** {@code made} has the secret of a token that was just made, which is shown this once. */
        static native TemplateInstance tokens(
                List<TokenView> tokens, List<TokenKind> kinds, TokenKind kind, @Nullable TokenView made);
    }

    public record TokenForm(
            @RestForm @NotBlank String name,
            @RestForm @Nullable String kind,
            @RestForm("read_only") boolean readOnly,
            @RestForm("scopes") @Nullable WordListField scopes,
            @RestForm("default_space") @Nullable String defaultSpace,
            @RestForm("expires_at") @Nullable Instant expiresAt) {}

    @GET
    public TemplateInstance show(@RestQuery("kind") @DefaultValue("agent") TokenKind kind) {
        return page(kind, null);
    }

    @POST
    public TemplateInstance make(@Valid @BeanParam TokenForm form) {
        var request = new TokenService.TokenRequest(
                form.name(),
                form.kind(),
                form.readOnly(),
                WordListField.of(form.scopes()),
                form.defaultSpace(),
                Objects.toString(form.expiresAt(), null));
        return page(TokenKind.AGENT, tokens.add(call.caller(), request));
    }

    @POST
    @Path("{id}/revocation")
    public Response revoke(@RestPath String id) {
        tokens.revoke(call.caller(), FieldChecks.id("token", id));
        return redirects.outsideSpace(call.here(), "settings_revoked");
    }

    private TemplateInstance page(TokenKind kind, @Nullable TokenView made) {
        return Templates.tokens(tokens.list(call.caller()), List.of(TokenKind.AGENT, TokenKind.PERSON), kind, made);
    }
}
