package dev.cairn.gateway.identity;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Names;
import dev.cairn.core.identity.SpaceRole;
import dev.cairn.core.text.Labelled;
import dev.cairn.core.text.Times;
import dev.cairn.gateway.http.Fields;
import dev.cairn.gateway.spaces.Teams;
import dev.cairn.store.audit.AuditLog;
import dev.cairn.store.identity.Invitations;
import dev.cairn.store.identity.Users;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;

/** Lets a newcomer make their own account with a one-time code, so that no admin ever holds their token. */
@Singleton
public class Inviting {
    private static final Duration TERM = Duration.ofDays(7);

    private final Invitations invitations;
    private final Users users;
    private final Keyring keyring;
    private final Teams teams;
    private final AuditLog audit;

    Inviting(Invitations invitations, Users users, Keyring keyring, Teams teams, AuditLog audit) {
        this.invitations = invitations;
        this.users = users;
        this.keyring = keyring;
        this.teams = teams;
        this.audit = audit;
    }

    /** {@code login} is the command for the newcomer to run. It and the code are shown this once. */
    public record Invited(String name, Instant expiresAt, String loginCode, String login) {}

    /** The invitation that the code belongs to, or else a 401. */
    public Invitations.Invitation open(String code) {
        return invitations
                .withCode(code)
                .orElseThrow(
                        () -> CairnException.unauthenticated(
                                "invalid_code",
                                "This code is unknown, expired or used already. Ask an admin to run `cairn user invite` again."));
    }

    @Transactional
    public Invited invite(Caller caller, InvitationResource.InvitationRequest request, String serverUrl) {
        caller.requireAdmin("invite users");
        String name = Names.parse(Fields.required("name", request.name()));
        Instant wanted = Objects.requireNonNullElse(
                Fields.future("expires_at", request.expiresAt()), Times.now().plus(TERM));
        Instant tokenEnds = caller.limits().expiresAt();
        Instant expiresAt = tokenEnds != null && tokenEnds.isBefore(wanted) ? tokenEnds : wanted;
        keyring.holdToken(caller);
        users.requireFree(name);
        String space = request.space();
        Long spaceId = space == null || space.isBlank()
                ? null
                : teams.administered(caller, space).id();
        SpaceRole role =
                request.role() == null ? SpaceRole.WRITER : Labelled.parse(SpaceRole.class, "role", request.role());
        Invitations.Issued issued = invitations.add(name, caller, spaceId, role, expiresAt);
        audit.record(null, caller.userId(), "invitation.added", issued.id());
        return new Invited(name, expiresAt, issued.code(), "cairn login " + serverUrl + " " + issued.code());
    }

    public List<Invitations.Invitation> list(Caller caller) {
        caller.requireAdmin("list invitations");
        return invitations.open();
    }

    @Transactional
    public void withdraw(Caller caller, String name) {
        caller.requireAdmin("withdraw invitations");
        long id = invitations.withdraw(Names.fold(name)).orElseThrow(() -> Fields.notFound("invitation"));
        audit.record(null, caller.userId(), "invitation.withdrawn", id);
    }

    @Transactional
    Accounts.NewUser accept(String code) {
        users.lock();
        Invitations.Invitation invitation = open(code);
        long userId = users.create(invitation.name(), false);
        audit.record(null, userId, "invitation.accepted", invitation.id());
        audit.record(null, invitation.inviterId(), "user.added", userId);
        if (invitation.spaceId() != null) {
            teams.admit(invitation.spaceId(), invitation.inviterId(), userId, invitation.role());
        }
        return new Accounts.NewUser(
                invitation.name(), keyring.first(userId, "login", userId).secret());
    }
}
