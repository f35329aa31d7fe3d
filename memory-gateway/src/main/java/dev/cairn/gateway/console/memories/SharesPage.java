package dev.cairn.gateway.console.memories;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.SpaceRole;
import dev.cairn.core.memory.Kind;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.sharing.Share;
import dev.cairn.core.text.Page;
import dev.cairn.domain.memories.MemoryListService;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.domain.sharing.ShareService;
import dev.cairn.gateway.console.ConsolePage;
import dev.cairn.gateway.security.Roles;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.common.annotation.Blocking;
import io.smallrye.mutiny.Uni;
import jakarta.annotation.security.RolesAllowed;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.List;
import org.jboss.resteasy.reactive.RestForm;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Lists the scopes of the user's personal space that a team gets copies of, and starts and stops such shares. */
@Path("/memories/shares")
@RolesAllowed(Roles.PERSON)
public class SharesPage extends ConsolePage {
    private final ShareService shares;
    private final MemoryListService memories;

    SharesPage(ShareService shares, MemoryListService memories) {
        this.shares = shares;
        this.memories = memories;
    }

    @CheckedTemplate(basePath = "memories")
    static class Templates {
        static native TemplateInstance shares(
                List<ShareService.ShareView> shares,
                List<Scope> scopes,
                List<Space> teams,
                List<Kind> kinds,
                boolean sharedAlready,
                @Nullable Page<ShareService.Offered> preview);
    }

    public record ShareForm(
            @RestForm @NotBlank String scope,
            @RestForm @NotBlank String to) {}

    /** Lists the shares. If a scope and a team are given, it also previews what that team would get. */
    @GET
    public TemplateInstance list(@RestQuery @Nullable String scope, @RestQuery @Nullable String to) {
        Caller caller = call.caller();
        List<ShareService.ShareView> started = shares.list(caller);
        return Templates.shares(
                started,
                memories.scopes(caller.visibility(Space.PERSONAL)),
                caller.spaces().stream()
                        .filter(space -> space.role().includes(SpaceRole.WRITER)
                                && !space.name().equals(Space.PERSONAL))
                        .toList(),
                Share.KINDS.stream().sorted().toList(),
                started.stream()
                        .anyMatch(share ->
                                share.scope().name().equals(scope) && share.to().equals(to)),
                scope == null ? null : shares.preview(caller, new ShareService.ShareRequest(scope, to), call.paging()));
    }

    @POST
    @Blocking
    public Uni<Response> start(@Valid @BeanParam ShareForm form) {
        return jobWaiter.after(
                shares.start(call.caller(), new ShareService.ShareRequest(form.scope(), form.to())),
                done -> redirects.outsideSpace("/memories/shares", "shares_started"));
    }

    @POST
    @Path("{id}/removal")
    public Response stop(@RestPath String id, @RestForm boolean withdraw) {
        int withdrawn = shares.stop(call.caller(), FieldChecks.id("share", id), withdraw)
                .withdrawn();
        return redirects.outsideSpace("/memories/shares", withdraw ? "shares_withdrawn" : "shares_stopped", withdrawn);
    }
}
