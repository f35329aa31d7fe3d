package dev.cairn.gateway.console.projects;

import dev.cairn.domain.context.BriefEditService;
import dev.cairn.domain.context.BriefEditService.BriefChange;
import dev.cairn.domain.memories.WriteResult;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.gateway.console.ConsolePage;
import dev.cairn.gateway.security.Roles;
import io.smallrye.common.annotation.Blocking;
import io.smallrye.mutiny.Uni;
import jakarta.annotation.security.RolesAllowed;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import org.jboss.resteasy.reactive.RestForm;
import org.jboss.resteasy.reactive.RestPath;
import org.jspecify.annotations.Nullable;

/**
 * Handles the buttons that confirm, edit or dismiss the entries of a project's brief. The brief shows a person the
 * context that an agent gets at a session's start.
 */
@Path("/memories/brief")
@RolesAllowed(Roles.PERSON)
public class BriefForms extends ConsolePage {
    private final BriefEditService edits;

    BriefForms(BriefEditService edits) {
        this.edits = edits;
    }

    /**
     * A change to an entry of the brief. An entry is a memory, or a statement quoted from the user's own turns. The
     * form sends {@code version} only for a memory, which is how the two are told apart.
     */
    public record EntryChange(
            @RestForm("change") @NotNull BriefChange change,
            @RestForm @Nullable String content,
            @RestForm("version") @Nullable Integer version) {}

    @POST
    @Path("{id}")
    @Blocking
    public Uni<Response> change(@RestPath String id, @Valid @BeanParam EntryChange form) {
        Integer version = form.version();
        if (version != null) {
            return Uni.createFrom()
                    .item(done(
                            form.change(),
                            edits.changeMemory(
                                    call.caller(),
                                    FieldChecks.id("memory", id),
                                    form.change(),
                                    form.content(),
                                    version)));
        }
        return edits.changeStatement(call.caller(), id, form.change(), form.content())
                .map(job -> jobWaiter.after(job, saved -> {
                    WriteResult result = saved.result(WriteResult.class).orElseThrow();
                    edits.settle(call.caller(), id, form.change(), result);
                    return done(form.change(), result);
                }))
                .orElseGet(() -> Uni.createFrom().item(redirects.back("brief_did_dismiss_quote")));
    }

    @POST
    @Path("lines/{id}/confirmation")
    @Blocking
    public Uni<Response> confirmLine(@RestPath String id) {
        return jobWaiter.after(edits.confirmLine(call.caller(), id), saved -> {
            WriteResult result = saved.result(WriteResult.class).orElseThrow();
            result.orThrowIfRejected();
            return done(BriefChange.CONFIRM, result);
        });
    }

    @POST
    @Path("lines/{id}/dismissal")
    public Response dismissLine(@RestPath String id) {
        edits.dismissLine(call.caller(), id);
        return redirects.back("brief_did_dismiss_quote");
    }

    private Response done(BriefChange change, WriteResult result) {
        return redirects.back(
                result.outcome() == WriteResult.Outcome.QUEUED_FOR_REVIEW
                        ? "memories_queued_for_review"
                        : "brief_did_" + change.label());
    }
}
