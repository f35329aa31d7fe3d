package dev.cairn.gateway.console;

import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.PermitAll;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;

/** Ends the browser's session. */
@Path(SignOutPage.PATH)
@PermitAll
public class SignOutPage extends ConsolePage {
    static final String PATH = "/sign-out";

    private final BrowserSessions sessions;

    SignOutPage(BrowserSessions sessions) {
        this.sessions = sessions;
    }

    @POST
    public Response signOut(RoutingContext context) {
        sessions.end(context.request());
        return redirects.to(SignInPage.PATH, "signed_out");
    }
}
