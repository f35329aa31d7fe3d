package dev.cairn.domain.identity;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.AccountNames;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.SpaceRole;
import dev.cairn.domain.identity.MembershipOfferRepository.Offer;
import dev.cairn.domain.identity.MembershipRepository.Member;
import dev.cairn.domain.jobs.IdempotencyService;
import dev.cairn.store.audit.AuditLog;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Creates team spaces and manages their members. A user becomes a member only by accepting, and a space always keeps at
 * least one admin.
 */
@Singleton
public class SpaceService {
    private static final Set<String> RESERVED = Set.of(Space.PERSONAL, "public");

    private final SpaceRepository spaces;
    private final UserRepository users;
    private final CallerRepository callers;

    private final AuditLog audit;
    private final MembershipRepository memberships;
    private final MembershipOfferRepository offers;
    private final IdempotencyService idempotency;

    SpaceService(
            SpaceRepository spaces,
            UserRepository users,
            CallerRepository callers,
            AuditLog audit,
            MembershipRepository memberships,
            MembershipOfferRepository offers,
            IdempotencyService idempotency) {
        this.memberships = memberships;
        this.offers = offers;
        this.idempotency = idempotency;

        this.spaces = spaces;
        this.users = users;
        this.callers = callers;

        this.audit = audit;
    }

    /**
     * A member, or a user who has not accepted yet. {@code previousRole} is set only in the reply to a change, if the
     * user already had a role.
     */
    public record MemberView(
            String name,
            SpaceRole role,
            boolean accepted,
            @Nullable SpaceRole previousRole) {
        MemberView withRole(SpaceRole next) {
            return new MemberView(name, next, accepted, role);
        }
    }

    public record WaitingSpace(
            String name, SpaceRole role, @Nullable String addedBy) {}

    @Transactional
    public SpaceView create(Caller caller, String given) {
        caller.requireFullRights("make a space");
        String name = AccountNames.parse(given);
        users.lock();
        if (RESERVED.contains(name) || spaces.teamExists(name)) {
            throw CairnException.conflict("space_exists", "This name is taken; choose another.");
        }
        long id = spaces.createTeam(name, caller.userId());
        audit.record(id, caller.userId(), "space.added", id);
        return new SpaceView(name, SpaceRole.ADMIN);
    }

    @Transactional
    public void remove(Caller caller, String name) {
        delete(caller, administered(caller, name).id());
    }

    /** Lists a team space's members, followed by the users who have not accepted yet. */
    @Transactional
    public List<MemberView> members(Caller caller, String name) {
        return members(team(caller, name));
    }

    /**
     * Offers the user membership. If they are a member already, or have an offer, their role stays as it is and is
     * returned.
     */
    @Transactional
    public MemberView add(Caller caller, String name, String userName, SpaceRole role) {
        Space space = administered(caller, name);
        UserService.User user = users.require(userName);
        return member(space, user)
                .map(known -> known.withRole(known.role()))
                .orElseGet(() -> offer(caller, space, user, role));
    }

    /** Changes a member's role, or offers membership with this role to a user who is not a member. */
    @Transactional
    public MemberView setRole(Caller caller, String name, String userName, SpaceRole role) {
        Space space = administered(caller, name);
        UserService.User user = users.require(userName);
        Optional<MemberView> known = member(space, user);
        if (known.filter(MemberView::accepted).isEmpty()) {
            MemberView offered = offer(caller, space, user, role);
            return known.map(waiting -> waiting.withRole(role)).orElse(offered);
        }
        if (role != SpaceRole.ADMIN) {
            requireAnotherAdmin(space, user.id());
        }
        grant(space.id(), caller.userId(), user.id(), role);
        return known.get().withRole(role);
    }

    /**
     * Lists the spaces that the caller has been offered. An agent gets an empty list, because other people chose the
     * names and could hide an instruction in them.
     */
    @Transactional
    public List<WaitingSpace> waiting(Caller caller) {
        return caller.isPerson()
                ? offers.toUser(caller.userId()).stream()
                        .map(offer -> new WaitingSpace(offer.space(), offer.role(), offer.addedBy()))
                        .toList()
                : List.of();
    }

    /** Accepts the caller's offer of membership in this space. Accepting again changes nothing. */
    @Transactional
    public SpaceView accept(Caller caller, String name) {
        caller.requireFullRights("accept a space");
        users.lock();
        offerOf(caller, name).ifPresent(offer -> {
            offers.remove(offer);
            memberships.setRole(offer.spaceId(), offer.userId(), offer.role());
            audit.record(offer.spaceId(), caller.userId(), "space.accepted", offer.spaceId());
        });
        Space space = callers.ofToken(caller.tokenId()).orElse(caller).member(name);
        return new SpaceView(space.name(), space.role());
    }

    /** Removes a member or an offer. An admin may remove anyone, and any user may leave a space or decline an offer. */
    @Transactional
    public void removeMember(Caller caller, String name, String userName) {
        caller.requireFullRights("decide who is in a space");
        users.lock();
        String leaving = AccountNames.fold(userName);
        boolean self = leaving.equals(caller.userName());
        Optional<Offer> waiting = self
                ? offerOf(caller, name)
                : offers.inSpace(administered(caller, name).id()).stream()
                        .filter(offer -> offer.user().equals(leaving))
                        .findFirst();
        if (waiting.isPresent()) {
            Offer offer = waiting.get();
            offers.remove(offer);
            audit.record(offer.spaceId(), caller.userId(), self ? "member.declined" : "member.removed", offer.userId());
            return;
        }
        Space space = team(caller, name);
        Member member = memberships.members(space.id()).stream()
                .filter(candidate -> candidate.name().equals(leaving))
                .findFirst()
                .orElseThrow(() -> CairnException.notFound("member_not_found", "This space has no such member."));
        requireAnotherAdmin(space, member.userId());
        memberships.remove(space.id(), member.userId());
        idempotency.eraseReplies(member.userId());
        audit.record(space.id(), caller.userId(), "member.removed", member.userId());
    }

    /**
     * Returns the team space if the caller is its admin, and locks memberships so that this holds until the transaction
     * ends.
     */
    Space administered(Caller caller, String name) {
        Space space = team(caller, name);
        caller.requireFullRights("manage a space");
        users.lock();
        // The role is read again under the lock, because another admin may have demoted the caller since the request
        // was authenticated.
        if (!isAdmin(space.id(), caller.userId())) {
            throw CairnException.forbidden("role_required", "This needs the admin role in space " + space.name() + ".");
        }
        return space;
    }

    /** Adds an invited user to the space, if the inviter is still its admin. The user need not accept separately. */
    void addInvitedUser(long spaceId, long inviterId, long userId, SpaceRole role) {
        if (isAdmin(spaceId, inviterId)) {
            grant(spaceId, inviterId, userId, role);
        }
    }

    /**
     * Prepares a user's team spaces for the user's deletion. A space with no other member is deleted. If a space has no
     * other admin, the member with the highest role, and then the oldest account, becomes its admin.
     */
    void leaveAllSpaces(Caller caller, long userId) {
        for (long spaceId : spaces.teamsOf(userId)) {
            Optional<Member> senior = memberships.members(spaceId).stream()
                    .filter(member -> member.userId() != userId)
                    .findFirst();
            if (senior.isEmpty()) {
                delete(caller, spaceId);
                continue;
            }
            audit.record(spaceId, caller.userId(), "member.removed", userId);
            if (senior.get().role() != SpaceRole.ADMIN) {
                grant(spaceId, caller.userId(), senior.get().userId(), SpaceRole.ADMIN);
            }
        }
    }

    /** Returns the space's name if the user is one of its admins. */
    Optional<String> nameIfAdmin(long spaceId, long userId) {
        return spaces.findByIdOptional(spaceId)
                .filter(space -> isAdmin(spaceId, userId))
                .map(space -> space.name);
    }

    private List<MemberView> members(Space space) {
        return Stream.concat(
                        memberships.members(space.id()).stream()
                                .map(member -> new MemberView(member.name(), member.role(), true, null)),
                        offers.inSpace(space.id()).stream()
                                .map(offer -> new MemberView(offer.user(), offer.role(), false, null)))
                .toList();
    }

    private Optional<MemberView> member(Space space, UserService.User user) {
        return members(space).stream()
                .filter(member -> member.name().equals(user.name()))
                .findFirst();
    }

    private MemberView offer(Caller caller, Space space, UserService.User user, SpaceRole role) {
        offers.offer(space.id(), user.id(), role, caller.userId());
        audit.record(space.id(), caller.userId(), "member.made_" + role.label(), user.id());
        return new MemberView(user.name(), role, false, null);
    }

    private Optional<Offer> offerOf(Caller caller, String name) {
        return offers.toUser(caller.userId()).stream()
                .filter(offer -> offer.space().equals(AccountNames.fold(name)))
                .findFirst();
    }

    private void grant(long spaceId, long byUser, long userId, SpaceRole role) {
        memberships.setRole(spaceId, userId, role);
        audit.record(spaceId, byUser, "member.made_" + role.label(), userId);
    }

    private void delete(Caller caller, long spaceId) {
        memberships.members(spaceId).forEach(member -> idempotency.eraseReplies(member.userId()));
        spaces.delete("id", spaceId);
        // This goes into the server's audit log, because nobody is left to read the space's.
        audit.record(null, caller.userId(), "space.deleted", spaceId);
    }

    private Space team(Caller caller, String name) {
        Space space = caller.member(name);
        if (!spaces.teamsOf(caller.userId()).contains(space.id())) {
            throw CairnException.invalid(
                    "not_a_team_space",
                    space.name()
                            + " is built in: it has no list of members, and cannot be deleted. `cairn space create NAME` makes a team space.");
        }
        return space;
    }

    private boolean isAdmin(long spaceId, long userId) {
        return memberships.adminIds(spaceId).contains(userId);
    }

    private void requireAnotherAdmin(Space space, long userId) {
        if (memberships.adminIds(space.id()).equals(List.of(userId))) {
            throw CairnException.conflict(
                    "last_admin",
                    "This is the only admin of " + space.name()
                            + ". Make another member an admin first, or delete the space.");
        }
    }
}
