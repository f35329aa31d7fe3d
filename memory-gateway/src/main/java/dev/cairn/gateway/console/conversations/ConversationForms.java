package dev.cairn.gateway.console.conversations;

import dev.cairn.core.error.CairnException;
import dev.cairn.domain.context.ShownItemHistoryService;
import dev.cairn.domain.conversations.WithheldPassageService;
import dev.cairn.domain.distillation.DistillationInputService;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.domain.tasks.SessionProjectService;
import dev.cairn.gateway.console.ConsolePage;
import dev.cairn.gateway.security.Roles;
import jakarta.annotation.security.RolesAllowed;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.BeanParam;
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
public class ConversationForms extends ConsolePage {
    private final DistillationInputService curation;
    private final SessionProjectService attribution;
    private final WithheldPassageService withheld;
    private final ShownItemHistoryService injections;

    ConversationForms(
            DistillationInputService curation,
            SessionProjectService attribution,
            WithheldPassageService withheld,
            ShownItemHistoryService injections) {
        this.curation = curation;
        this.attribution = attribution;
        this.withheld = withheld;
        this.injections = injections;
    }

    public record Exclusion(
            @RestForm("line") List<Integer> lines, @RestForm boolean exclude) {}

    @POST
    @Path("{id}/assignment")
    public Response assign(@RestPath String id, @RestForm @NotBlank String project) {
        attribution.reassign(call.caller(), FieldChecks.id("session", id), project);
        return redirects.back("conversations_assigned");
    }

    @POST
    @Path("{id}/exclusions")
    public Response exclude(@RestPath String id, @BeanParam Exclusion form) {
        if (form.lines().isEmpty()) {
            throw CairnException.invalid("invalid_selection", "Select the turns first.");
        }
        form.lines()
                .forEach(line ->
                        curation.setExcluded(call.caller(), FieldChecks.id("session", id), line, form.exclude()));
        return redirects.back(
                form.exclude() ? "conversations_excluded" : "conversations_included",
                form.lines().size());
    }

    @POST
    @Path("{id}/notes")
    public Response addNote(@RestPath String id, @RestForm @Nullable String note) {
        curation.addNote(call.caller(), FieldChecks.id("session", id), note);
        return redirects.back("conversations_noted");
    }

    @POST
    @Path("{id}/distillation")
    public Response distil(@RestPath String id) {
        curation.distilAgain(call.caller(), FieldChecks.id("session", id));
        return redirects.back("conversations_distilling");
    }

    @POST
    @Path("{id}/injections/{item}")
    public Response markUnhelpful(@RestPath String id, @RestPath String item, @RestForm boolean unhelpful) {
        injections.mark(call.caller(), FieldChecks.id("session", id), FieldChecks.id("injection", item), unhelpful);
        return redirects.back(unhelpful ? "given_did_mark" : "given_did_unmark");
    }

    @POST
    @Path("{id}/release")
    public Response release(@RestPath String id, @RestForm("release") @NotNull Integer release) {
        withheld.release(call.caller(), FieldChecks.id("session", id), release);
        return redirects.back("conversations_released");
    }
}
