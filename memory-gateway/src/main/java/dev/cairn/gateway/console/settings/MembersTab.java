package dev.cairn.gateway.console.settings;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.SpaceRole;
import dev.cairn.core.text.Labelled;
import dev.cairn.domain.identity.InvitationRepository;
import dev.cairn.domain.identity.InvitationService;
import dev.cairn.domain.identity.InvitationService.InvitationRequest;
import dev.cairn.domain.identity.SpaceService;
import dev.cairn.gateway.console.frame.Form;
import dev.cairn.gateway.console.frame.PageCall;
import dev.cairn.gateway.console.frame.PageReply;
import dev.cairn.gateway.console.frame.Route;
import dev.cairn.gateway.http.ServerAddress;
import jakarta.inject.Singleton;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Who is in the space, the spaces that wait for the visitor, new team spaces, and invitations to the server. */
@Singleton
class MembersTab implements SettingsTab {
    private final SpaceService spaceService;
    private final InvitationService invitationService;
    private final ServerAddress address;

    MembersTab(SpaceService spaceService, InvitationService invitationService, ServerAddress address) {
        this.spaceService = spaceService;
        this.invitationService = invitationService;
        this.address = address;
    }

    /** {@code invited} has the code of an invitation that was just made, which is shown this once. */
    record People(
            boolean team,
            List<SpaceService.MemberView> members,
            List<SpaceService.WaitingSpace> waiting,
            List<SpaceRole> roles,
            List<InvitationRepository.Invitation> invitations,
            InvitationService.@Nullable Invited invited) {}

    @Override
    public List<Route> routes() {
        return List.of(
                Route.get("/settings/members", visit -> page(visit, null)),
                Route.post("/settings/members", this::invite),
                Route.post("/settings/members/addition", this::add),
                Route.post("/settings/members/role", this::setRole),
                Route.post("/settings/members/removal", this::remove),
                Route.post("/settings/invitations/withdrawal", this::withdraw),
                Route.post("/settings/spaces/acceptance", this::accept),
                Route.post("/settings/spaces/refusal", this::decline),
                Route.post("/settings/spaces", this::createSpace));
    }

    private PageReply page(PageCall visit, InvitationService.@Nullable Invited invited) {
        boolean team = isTeam(visit);
        return PageReply.page(
                "settings/members",
                new People(
                        team,
                        team ? spaceService.members(visit.caller(), visit.spaceName()) : List.of(),
                        spaceService.waiting(visit.caller()),
                        List.of(SpaceRole.values()),
                        visit.caller().admin() ? invitationService.list(visit.caller()) : List.of(),
                        invited));
    }

    private PageReply add(PageCall visit) {
        SpaceRole role = Labelled.parse(SpaceRole.class, "role", visit.form().required("role"));
        if (spaceService
                        .add(visit.caller(), visit.spaceName(), visit.form().required("user"), role)
                        .previousRole()
                != null) {
            throw CairnException.conflict(
                    "already_member", "This user has been added already. Change their role in the list.");
        }
        return visit.back().saying("settings_member_added");
    }

    private PageReply accept(PageCall visit) {
        return switchTo(spaceService
                        .accept(visit.caller(), visit.form().required("name"))
                        .name())
                .saying("settings_accepted");
    }

    private PageReply decline(PageCall visit) {
        spaceService.removeMember(
                visit.caller(), visit.form().required("name"), visit.caller().userName());
        return visit.back().outsideSpace().saying("settings_removed");
    }

    private PageReply setRole(PageCall visit) {
        SpaceRole role = Labelled.parse(SpaceRole.class, "role", visit.form().required("role"));
        spaceService.setRole(visit.caller(), visit.spaceName(), visit.form().required("user"), role);
        return visit.back().saying("settings_saved");
    }

    private PageReply remove(PageCall visit) {
        String user = visit.form().required("user");
        spaceService.removeMember(visit.caller(), visit.spaceName(), user);
        return (user.equals(visit.caller().userName()) ? switchTo(Space.PERSONAL) : visit.back())
                .saying("settings_removed");
    }

    private PageReply invite(PageCall visit) {
        String space = isTeam(visit) && visit.canAdminister() ? visit.spaceName() : null;
        InvitationRequest request = new InvitationRequest(
                visit.form().text("name"), space, visit.form().text("role"), null);
        return page(visit, invitationService.invite(visit.caller(), request, address.seenBy(visit.request())));
    }

    private PageReply withdraw(PageCall visit) {
        invitationService.withdraw(visit.caller(), visit.form().required("name"));
        return visit.back().outsideSpace().saying("settings_removed");
    }

    private PageReply createSpace(PageCall visit) {
        return switchTo(spaceService
                        .create(visit.caller(), visit.form().required("name"))
                        .name())
                .saying("settings_space_made");
    }

    private static PageReply.Redirect switchTo(String space) {
        return PageReply.redirect("/settings/members?space=" + Form.escape(space))
                .outsideSpace();
    }

    private static boolean isTeam(PageCall visit) {
        return !visit.spaceName().equals(Space.PERSONAL);
    }
}
