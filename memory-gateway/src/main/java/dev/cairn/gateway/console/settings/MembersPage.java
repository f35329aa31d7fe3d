package dev.cairn.gateway.console.settings;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.SpaceRole;
import dev.cairn.domain.identity.InvitationService;
import dev.cairn.domain.identity.SpaceService;
import dev.cairn.gateway.console.ConsolePage;
import dev.cairn.gateway.console.UrlEncoding;
import dev.cairn.gateway.security.Roles;
import dev.cairn.gateway.security.ServerAddress;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import jakarta.annotation.security.RolesAllowed;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.List;
import org.jboss.resteasy.reactive.RestForm;
import org.jspecify.annotations.Nullable;

/** Manages the space's members, invitations to spaces and to the server, and new team spaces. */
@Path("/settings")
@RolesAllowed(Roles.PERSON)
public class MembersPage extends ConsolePage {
    private final SpaceService spaces;
    private final InvitationService invitations;
    private final ServerAddress address;

    MembersPage(SpaceService spaces, InvitationService invitations, ServerAddress address) {
        this.spaces = spaces;
        this.invitations = invitations;
        this.address = address;
    }

    @CheckedTemplate(basePath = "settings")
    static class Templates {
        /** {@code invited} has the code of an invitation that was just made, which is shown this once. */
        static native TemplateInstance members(
                boolean team,
                List<SpaceService.MemberView> members,
                boolean soleAdmin,
                List<SpaceRole> roles,
                List<InvitationService.Invitation> invitations,
                InvitationService.@Nullable IssuedInvitation invited);
    }

    public record MemberForm(
            @RestForm @NotBlank String user,
            @RestForm("role") @NotNull SpaceRole role) {}

    @GET
    @Path("members")
    public TemplateInstance show() {
        return page(null);
    }

    @POST
    @Path("members")
    public TemplateInstance invite(@RestForm @NotBlank String name, @RestForm @Nullable String role) {
        String space = isTeam() && call.canAdminister() ? call.spaceName() : null;
        var request = new InvitationService.InvitationRequest(name, space, role, null);
        return page(invitations.invite(call.caller(), request, address.forLinks(call.request())));
    }

    @POST
    @Path("members/addition")
    public Response add(@Valid @BeanParam MemberForm form) {
        var added = spaces.add(call.caller(), call.spaceName(), form.user(), form.role());
        if (added.previousRole() != null) {
            throw CairnException.conflict(
                    "already_member", "This user has been added already. Change their role in the list.");
        }
        return redirects.back("settings_member_added");
    }

    @POST
    @Path("members/role")
    public Response setRole(@Valid @BeanParam MemberForm form) {
        spaces.setRole(call.caller(), call.spaceName(), form.user(), form.role());
        return redirects.back("settings_saved");
    }

    @POST
    @Path("members/removal")
    public Response remove(@RestForm @NotBlank String user) {
        spaces.removeMember(call.caller(), call.spaceName(), user);
        return call.caller().userName().equals(user)
                ? switchTo(Space.PERSONAL, "settings_left")
                : redirects.back("settings_removed");
    }

    @POST
    @Path("invitations/withdrawal")
    public Response withdraw(@RestForm @NotBlank String name) {
        invitations.withdraw(call.caller(), name);
        return redirects.outsideSpace(call.here(), "settings_withdrawn");
    }

    @POST
    @Path("spaces/acceptance")
    public Response accept(@RestForm @NotBlank String name) {
        return switchTo(spaces.accept(call.caller(), name).name(), "settings_accepted");
    }

    @POST
    @Path("spaces/refusal")
    public Response decline(@RestForm @NotBlank String name) {
        spaces.removeMember(call.caller(), name, call.caller().userName());
        return redirects.outsideSpace("/settings/members", "settings_declined");
    }

    @POST
    @Path("spaces")
    public Response createSpace(@RestForm @NotBlank String name) {
        return switchTo(spaces.create(call.caller(), name).name(), "settings_space_made");
    }

    private TemplateInstance page(InvitationService.@Nullable IssuedInvitation invited) {
        List<SpaceService.MemberView> members = isTeam() ? spaces.members(call.caller(), call.spaceName()) : List.of();
        return Templates.members(
                isTeam(),
                members,
                members.stream()
                                .filter(member -> member.accepted() && member.role() == SpaceRole.ADMIN)
                                .count()
                        == 1,
                List.of(SpaceRole.values()),
                call.caller().admin() ? invitations.list(call.caller()) : List.of(),
                invited);
    }

    private Response switchTo(String space, String notice) {
        return redirects.outsideSpace("/settings/members?space=" + UrlEncoding.escape(space), notice);
    }

    private boolean isTeam() {
        return !call.spaceName().equals(Space.PERSONAL);
    }
}
