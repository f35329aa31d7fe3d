package dev.cairn.gateway.console;

import dev.cairn.core.error.CairnException;
import dev.cairn.domain.identity.InvitationService;
import dev.cairn.domain.identity.SignInService;
import dev.cairn.domain.requests.FieldChecks;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.PermitAll;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jboss.resteasy.reactive.RestForm;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Signs a browser in by a token or a one-time link. */
@Path(SignInPage.PATH)
@PermitAll
public class SignInPage extends ConsolePage {
    public static final String PATH = "/sign-in";

    private final BrowserSessions sessions;
    private final SignInService signIn;
    private final boolean oidc;

    SignInPage(
            BrowserSessions sessions,
            SignInService signIn,
            @ConfigProperty(name = "cairn.oidc.issuer") Optional<String> issuer) {
        this.sessions = sessions;
        this.signIn = signIn;
        oidc = issuer.isPresent();
    }

    @CheckedTemplate(basePath = "", defaultName = CheckedTemplate.HYPHENATED_ELEMENT_NAME)
    static class Templates {
        /** With a {@code code} from a one-time link, the page only asks the user to confirm signing in. */
        static native TemplateInstance signIn(boolean oidc, @Nullable String code, String next);
    }

    /** Whether the request needs no session. */
    static boolean isOpen(ConsoleRequest call) {
        return call.path().equals(PATH)
                || call.path().equals(InvitationService.LINK_PATH)
                || (call.isPost() && call.path().equals(SignOutPage.PATH));
    }

    @GET
    public Response show(@RestQuery @Nullable String code, @RestQuery @Nullable String next, RoutingContext context) {
        String target = ConsoleRequest.localPath(next);
        // Sign in at once only if the browser says that the user opened the link directly. Otherwise ask for a click,
        // so that another site cannot sign the user in as someone else. Requests without the header, such as a chat's
        // link preview or a browser on plain http, also need the click.
        if (code != null && "none".equals(context.request().getHeader("Sec-Fetch-Site"))) {
            return byLink(code, target, context);
        }
        return code == null && call.isSignedIn()
                ? redirects.to(target)
                : Response.ok(Templates.signIn(oidc, code, target)).build();
    }

    @POST
    public Response submit(
            @RestForm @Nullable String code,
            @RestForm @Nullable String token,
            @RestForm @Nullable String next,
            RoutingContext context) {
        String target = ConsoleRequest.localPath(next);
        if (code != null) {
            return byLink(code, target, context);
        }
        sessions.start(
                context, signIn.idOfToken(FieldChecks.required("token", token).strip()));
        return redirects.to(target);
    }

    private Response byLink(String code, String target, RoutingContext context) {
        Optional<Long> token = signIn.useLink(code);
        if (token.isPresent()) {
            sessions.start(context, token.get());
            return redirects.to(target);
        }
        if (!call.isSignedIn()) {
            throw CairnException.unauthenticated("link_used", "This link has been used or has expired.");
        }
        return redirects.outsideSpace(target, "error_link_used");
    }
}
