package dev.cairn.gateway.console.settings;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.SpaceRole;
import dev.cairn.core.text.Labelled;
import dev.cairn.gateway.console.frame.Form;
import dev.cairn.gateway.console.frame.Reply;
import dev.cairn.gateway.console.frame.Route;
import dev.cairn.gateway.console.frame.Visit;
import dev.cairn.gateway.http.ServerAddress;
import dev.cairn.gateway.identity.InvitationResource.InvitationRequest;
import dev.cairn.gateway.identity.Inviting;
import dev.cairn.gateway.spaces.Teams;
import dev.cairn.store.identity.Invitations;
import jakarta.inject.Singleton;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Who is in the space, the spaces that wait for the visitor, new team spaces, and invitations to the server. */
@Singleton
class MembersTab implements SettingsTab {
    private final Teams teams;
    private final Inviting inviting;
    private final ServerAddress address;

    MembersTab(Teams teams, Inviting inviting, ServerAddress address) {
        this.teams = teams;
        this.inviting = inviting;
        this.address = address;
    }

    /** {@code invited} has the code of an invitation that was just made, which is shown this once. */
    record People(
            boolean team,
            List<Teams.MemberView> members,
            List<Teams.WaitingSpace> waiting,
            List<SpaceRole> roles,
            List<Invitations.Invitation> invitations,
            Inviting.@Nullable Invited invited) {}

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

    private Reply page(Visit visit, Inviting.@Nullable Invited invited) {
        boolean team = isTeam(visit);
        return Reply.page(
                "settings/members",
                new People(
                        team,
                        team ? teams.members(visit.caller(), visit.spaceName()) : List.of(),
                        teams.waiting(visit.caller()),
                        List.of(SpaceRole.values()),
                        visit.caller().admin() ? inviting.list(visit.caller()) : List.of(),
                        invited));
    }

    private Reply add(Visit visit) {
        SpaceRole role = Labelled.parse(SpaceRole.class, "role", visit.form().required("role"));
        if (teams.add(visit.caller(), visit.spaceName(), visit.form().required("user"), role)
                        .previousRole()
                != null) {
            throw CairnException.conflict(
                    "already_member", "This user has been added already. Change their role in the list.");
        }
        return visit.back().saying("settings_member_added");
    }

    private Reply accept(Visit visit) {
        return switchTo(teams.accept(visit.caller(), visit.form().required("name"))
                        .name())
                .saying("settings_accepted");
    }

    private Reply decline(Visit visit) {
        teams.removeMember(
                visit.caller(), visit.form().required("name"), visit.caller().userName());
        return visit.back().outsideSpace().saying("settings_removed");
    }

    private Reply setRole(Visit visit) {
        SpaceRole role = Labelled.parse(SpaceRole.class, "role", visit.form().required("role"));
        teams.setRole(visit.caller(), visit.spaceName(), visit.form().required("user"), role);
        return visit.back().saying("settings_saved");
    }

    private Reply remove(Visit visit) {
        String user = visit.form().required("user");
        teams.removeMember(visit.caller(), visit.spaceName(), user);
        return (user.equals(visit.caller().userName()) ? switchTo(Space.PERSONAL) : visit.back())
                .saying("settings_removed");
    }

    private Reply invite(Visit visit) {
        String space = isTeam(visit) && visit.canAdminister() ? visit.spaceName() : null;
        InvitationRequest request = new InvitationRequest(
                visit.form().text("name"), space, visit.form().text("role"), null);
        return page(visit, inviting.invite(visit.caller(), request, address.seenBy(visit.request())));
    }

    private Reply withdraw(Visit visit) {
        inviting.withdraw(visit.caller(), visit.form().required("name"));
        return visit.back().outsideSpace().saying("settings_removed");
    }

    private Reply createSpace(Visit visit) {
        return switchTo(teams.create(visit.caller(), visit.form().required("name"))
                        .name())
                .saying("settings_space_made");
    }

    private static Reply.Redirect switchTo(String space) {
        return Reply.redirect("/settings/members?space=" + Form.escape(space)).outsideSpace();
    }

    private static boolean isTeam(Visit visit) {
        return !visit.spaceName().equals(Space.PERSONAL);
    }
}
