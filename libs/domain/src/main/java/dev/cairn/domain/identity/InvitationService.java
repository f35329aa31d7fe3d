package dev.cairn.domain.identity;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.AccountNames;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.SpaceRole;
import dev.cairn.core.text.Labelled;
import dev.cairn.core.text.RandomSecret;
import dev.cairn.core.text.Times;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.formats.settings.SavedLogin;
import dev.cairn.store.audit.AuditLog;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Lets a newcomer make their own account with a one-time code, so that no admin ever holds their token. */
@Singleton
public class InvitationService {
    /** The path of the console page where an invitation is accepted. */
    public static final String LINK_PATH = "/sign-in/invitation";

    private static final Duration DEFAULT_LIFETIME = Duration.ofDays(7);

    private final InvitationRepository invitations;
    private final UserRepository users;
    private final TokenService tokenService;
    private final SpaceService spaceService;
    private final AuditLog audit;

    public record InvitationRequest(
            @NotBlank String name,
            @Nullable String space,
            @Nullable String role,
            @Nullable String expiresAt) {}

    InvitationService(
            InvitationRepository invitations,
            UserRepository users,
            TokenService tokenService,
            SpaceService spaceService,
            AuditLog audit) {
        this.invitations = invitations;
        this.users = users;
        this.tokenService = tokenService;
        this.spaceService = spaceService;
        this.audit = audit;
    }

    /**
     * A new invitation. The invited person either opens {@code link} in a browser or runs the {@code login} command.
     * Both contain the code, which is never shown again.
     */
    public record IssuedInvitation(String name, Instant expiresAt, String loginCode, String login, String link) {}

    /**
     * The details that an invited person sees before accepting. {@code space} is the team space that they will join, if
     * any.
     */
    public record InvitationTerms(
            String name, String invitedBy, @Nullable String space, SpaceRole role) {}

    public record Invitation(String name, String invitedBy, Instant expiresAt) {}

    /** Throws a 401 error if the code is unknown, expired or used. */
    @Transactional
    public void requireOpen(String code) {
        findOpen(code);
    }

    @Transactional
    public InvitationTerms terms(String code) {
        InvitationEntity invitation = findOpen(code);
        String space = Optional.ofNullable(invitation.spaceId)
                .flatMap(id -> spaceService.nameIfAdmin(id, invitation.invitedBy))
                .orElse(null);
        return new InvitationTerms(invitation.name, users.findById(invitation.invitedBy).name, space, invitation.role);
    }

    private InvitationEntity findOpen(String code) {
        return invitations
                .withCode(code)
                .orElseThrow(
                        () -> CairnException.unauthenticated(
                                "invalid_code",
                                "This code is unknown, expired or used already. Ask an admin to run `cairn user invite` again."));
    }

    @Transactional
    public IssuedInvitation invite(Caller caller, @Valid InvitationRequest request, String serverUrl) {
        caller.requireAdmin("invite users");
        String name = AccountNames.parse(request.name());
        Instant wanted = Objects.requireNonNullElse(
                FieldChecks.future("expires_at", request.expiresAt()),
                Times.now().plus(DEFAULT_LIFETIME));
        Instant tokenEnds = caller.limits().expiresAt();
        Instant expiresAt = tokenEnds != null && tokenEnds.isBefore(wanted) ? tokenEnds : wanted;
        tokenService.lockAgainstRevocation(caller);
        users.requireFree(name);
        String space = request.space();
        Long spaceId = space == null || space.isBlank()
                ? null
                : spaceService.administered(caller, space).id();
        SpaceRole role =
                request.role() == null ? SpaceRole.WRITER : Labelled.parse(SpaceRole.class, "role", request.role());
        String code = SavedLogin.CODE_PREFIX + RandomSecret.next();
        InvitationEntity invitation = new InvitationEntity(name, code, caller, spaceId, role, expiresAt);
        invitations.add(invitation);
        audit.record(null, caller.userId(), "invitation.added", invitation.id);
        return new IssuedInvitation(
                name,
                expiresAt,
                code,
                "cairn login " + serverUrl + " " + code,
                serverUrl + LINK_PATH + "?code=" + code);
    }

    @Transactional
    public List<Invitation> list(Caller caller) {
        caller.requireAdmin("list invitations");
        return invitations.open().stream()
                .map(open -> new Invitation(open.name, users.findById(open.invitedBy).name, open.expiresAt))
                .toList();
    }

    @Transactional
    public void withdraw(Caller caller, String name) {
        caller.requireAdmin("withdraw invitations");
        long id = invitations.withdraw(AccountNames.fold(name)).orElseThrow(() -> FieldChecks.notFound("invitation"));
        audit.record(null, caller.userId(), "invitation.withdrawn", id);
    }

    @Transactional
    public UserService.NewUser accept(String code) {
        users.lock();
        InvitationEntity invitation = findOpen(code);
        long userId = users.create(invitation.name, false);
        audit.record(null, userId, "invitation.accepted", invitation.id);
        audit.record(null, invitation.invitedBy, "user.added", userId);
        if (invitation.spaceId != null) {
            spaceService.addInvitedUser(invitation.spaceId, invitation.invitedBy, userId, invitation.role);
        }
        return new UserService.NewUser(invitation.name, tokenService.createFirstToken(userId, "login", userId));
    }
}
