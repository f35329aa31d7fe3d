package dev.cairn.gateway.console;

import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.SpaceRole;
import dev.cairn.domain.identity.InvitationService;
import dev.cairn.domain.identity.SignInService;
import dev.cairn.domain.identity.UserService;
import dev.cairn.gateway.security.ServerAddress;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.PermitAll;
import jakarta.validation.constraints.NotBlank;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.Objects;
import org.jboss.resteasy.reactive.RestForm;
import org.jboss.resteasy.reactive.RestQuery;

/** Turns an invitation's link into an account, signs its holder in, and shows them how to connect an agent. */
@Path(InvitationService.LINK_PATH)
@PermitAll
public class InvitationPage extends ConsolePage {
    private final InvitationService invitations;
    private final SignInService signIn;
    private final BrowserSessions sessions;
    private final ServerAddress address;

    InvitationPage(
            InvitationService invitations, SignInService signIn, BrowserSessions sessions, ServerAddress address) {
        this.invitations = invitations;
        this.signIn = signIn;
        this.sessions = sessions;
        this.address = address;
    }

    @CheckedTemplate(basePath = "invitation")
    static class Templates {
        static native TemplateInstance offer(String code, InvitationService.InvitationTerms terms);

        static native TemplateInstance welcome(UserService.NewUser user, String space, boolean writer, String url);
    }

    /** Opening the link does not use it up, since chat programs open links to preview them. */
    @GET
    public TemplateInstance show(@RestQuery @NotBlank String code) {
        return Templates.offer(code, invitations.terms(code));
    }

    @POST
    public TemplateInstance accept(@RestForm @NotBlank String code, RoutingContext context) {
        InvitationService.InvitationTerms terms = invitations.terms(code);
        UserService.NewUser user = invitations.accept(code);
        sessions.start(context, signIn.idOfToken(user.token()));
        return Templates.welcome(
                user,
                Objects.requireNonNullElse(terms.space(), Space.PERSONAL),
                terms.space() == null || terms.role().includes(SpaceRole.WRITER),
                address.forLinks(context.request()));
    }
}
