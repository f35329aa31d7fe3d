package dev.cairn.gateway.console.review;

import dev.cairn.domain.erasure.ForgetRequestService;
import dev.cairn.domain.status.OverviewService;
import dev.cairn.gateway.console.ConsolePage;
import dev.cairn.gateway.security.Roles;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.List;
import org.jboss.resteasy.reactive.RestForm;
import org.jboss.resteasy.reactive.RestPath;
import org.jspecify.annotations.Nullable;

/**
 * Lists the requests to forget something that were found in conversations, and lets a person confirm or decline each.
 */
@Path("/review/forgetting")
@RolesAllowed(Roles.PERSON)
public class ForgetRequestsPage extends ConsolePage {
    private final ForgetRequestService requests;
    private final OverviewService overview;

    ForgetRequestsPage(ForgetRequestService requests, OverviewService overview) {
        this.requests = requests;
        this.overview = overview;
    }

    @CheckedTemplate(basePath = "review")
    static class Templates {
        static native TemplateInstance forgetting(
                OverviewService.PendingDecisions count, List<ForgetRequestService.ForgetRequestView> requests);
    }

    @GET
    public TemplateInstance list() {
        return Templates.forgetting(
                overview.waiting(call.visibility()), requests.list(call.caller(), call.spaceName()));
    }

    @POST
    @Path("{id}")
    public Response answer(@RestPath String id, @RestForm @Nullable String erase) {
        if (erase != null) {
            return redirects.to("/conversations/erasures/"
                    + requests.confirm(call.caller(), id).id());
        }
        requests.decline(call.caller(), id);
        return redirects.back("review_kept");
    }
}
