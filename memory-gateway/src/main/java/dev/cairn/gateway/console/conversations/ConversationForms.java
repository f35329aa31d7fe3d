package dev.cairn.gateway.console.conversations;

import dev.cairn.core.error.CairnException;
import dev.cairn.domain.conversations.WithheldPassageService;
import dev.cairn.domain.distillation.DistillationInputService;
import dev.cairn.domain.requests.Fields;
import dev.cairn.domain.tasks.AttributionService;
import dev.cairn.gateway.console.Inputs;
import dev.cairn.gateway.console.PageCall;
import dev.cairn.gateway.console.Redirects;
import dev.cairn.gateway.console.ReportsRedactions;
import dev.cairn.gateway.security.Roles;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.List;
import org.jboss.resteasy.reactive.RestForm;
import org.jboss.resteasy.reactive.RestPath;
import org.jspecify.annotations.Nullable;

/** Handles the forms on a conversation's page, such as assigning a project or excluding turns. */
@Path("/conversations")
@RolesAllowed(Roles.PERSON)
@ReportsRedactions
public class ConversationForms {
    private final PageCall call;
    private final Redirects redirects;
    private final DistillationInputService curation;
    private final AttributionService attribution;
    private final WithheldPassageService withheld;

    ConversationForms(
            PageCall call,
            Redirects redirects,
            DistillationInputService curation,
            AttributionService attribution,
            WithheldPassageService withheld) {
        this.call = call;
        this.redirects = redirects;
        this.curation = curation;
        this.attribution = attribution;
        this.withheld = withheld;
    }

    @POST
    @Path("{id}/assignment")
    public Response assign(@RestPath String id, @RestForm @Nullable String project) {
        attribution.reassign(call.caller(), Fields.id("session", id), Fields.required("project", project));
        return redirects.back("conversations_assigned");
    }

    @POST
    @Path("{id}/exclusions")
    public Response exclude(
            @RestPath String id, @RestForm("line") List<String> lines, @RestForm @Nullable String exclude) {
        if (lines.isEmpty() || !lines.stream().allMatch(line -> line.matches("\\d{1,9}"))) {
            throw CairnException.invalid("invalid_selection", "Select the turns first.");
        }
        lines.forEach(line ->
                curation.setExcluded(call.caller(), Fields.id("session", id), Integer.parseInt(line), exclude != null));
        return redirects.back(exclude != null ? "conversations_excluded" : "conversations_included", lines.size());
    }

    @POST
    @Path("{id}/notes")
    public Response addNote(@RestPath String id, @RestForm @Nullable String note) {
        curation.addNote(call.caller(), Fields.id("session", id), note);
        return redirects.back("conversations_noted");
    }

    @POST
    @Path("{id}/distillation")
    public Response distil(@RestPath String id) {
        curation.distilAgain(call.caller(), Fields.id("session", id));
        return redirects.back("conversations_distilling");
    }

    @POST
    @Path("{id}/release")
    public Response release(@RestPath String id, @RestForm("release") @Nullable String line) {
        withheld.release(call.caller(), Fields.id("session", id), Inputs.requiredNumber("release", line));
        return redirects.back("conversations_released");
    }
}
