package dev.cairn.domain.identity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.SpaceRole;
import dev.cairn.domain.Fixture;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.ZoneId;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.eclipse.microprofile.jwt.JsonWebToken;
import org.junit.jupiter.api.Test;

@QuarkusTest
class IdentityTest {
    @Inject
    Fixture fixture;

    @Inject
    TokenService tokens;

    @Inject
    UserService users;

    @Inject
    InvitationService invitations;

    @Inject
    SpaceService spaces;

    @Inject
    TimeZoneService zones;

    @Inject
    SignInService signIns;

    @Inject
    OidcAccountService accounts;

    @Test
    void anInvitationMakesOneUserInItsSpaceAndReplacesAnEarlierCode() {
        Caller admin = newAdmin();
        String team = spaces.create(admin, "team-" + admin.userId()).name();
        admin = tokens.ofToken(admin.tokenId()).orElseThrow();
        String request = """
                {"name": "guest-%d", "space": "%s", "role": "reader"}""".formatted(admin.userId(), team);
        String earlier = invite(admin, request);
        String code = invite(admin, request);
        assertThat(invitations.list(admin))
                .filteredOn("invitedBy", admin.userName())
                .hasSize(1);
        assertRefused(earlier);

        Caller guest = tokens.findCaller(invitations.accept(code).token()).orElseThrow();

        assertThat(guest.member(team).role()).isEqualTo(SpaceRole.READER);
        assertRefused(code);
    }

    @Test
    void revokingATokenEndsTheTokensAndInvitationsThatItMade() {
        Caller admin = newAdmin();
        Caller laptop = newToken(admin);
        Caller child = newToken(laptop);
        String code = invite(child, "{\"name\": \"guest-" + admin.userId() + "\"}");

        tokens.revoke(admin, laptop.tokenId());

        assertThat(tokens.ofToken(child.tokenId())).isEmpty();
        assertThat(tokens.ofToken(admin.tokenId())).isPresent();
        assertRefused(code);
    }

    @Test
    void deletingASpacesOnlyAdminHandsItToAMember() {
        Caller ann = fixture.newUser();
        Caller bob = fixture.newUser();
        String team = spaces.create(ann, "team-" + ann.userId()).name();
        spaces.add(tokens.ofToken(ann.tokenId()).orElseThrow(), team, bob.userName(), SpaceRole.READER);
        spaces.accept(bob, team);

        users.remove(ann, ann.userName());

        assertThat(tokens.ofToken(ann.tokenId())).isEmpty();
        assertThat(tokens.ofToken(bob.tokenId()).orElseThrow().member(team).role())
                .isEqualTo(SpaceRole.ADMIN);
    }

    @Test
    void membersAreListedByRoleWithOpenOffersLast() {
        Caller ann = fixture.newUser();
        Caller bob = fixture.newUser();
        Caller cat = fixture.newUser();
        String team = spaces.create(ann, "team-" + ann.userId()).name();
        ann = tokens.ofToken(ann.tokenId()).orElseThrow();
        spaces.add(ann, team, bob.userName(), SpaceRole.READER);
        spaces.add(ann, team, cat.userName(), SpaceRole.READER);
        spaces.setRole(ann, team, bob.userName(), SpaceRole.WRITER);
        spaces.accept(cat, team);
        spaces.setRole(ann, team, cat.userName(), SpaceRole.ADMIN);
        spaces.setRole(ann, team, ann.userName(), SpaceRole.READER);

        assertThat(spaces.members(ann, team))
                .containsExactly(
                        new SpaceService.MemberView(cat.userName(), SpaceRole.ADMIN, true, null),
                        new SpaceService.MemberView(ann.userName(), SpaceRole.READER, true, null),
                        new SpaceService.MemberView(bob.userName(), SpaceRole.WRITER, false, null));
        assertThat(spaces.waiting(bob))
                .containsExactly(new SpaceService.WaitingSpace(team, SpaceRole.WRITER, ann.userName()));

        spaces.removeMember(bob, team, bob.userName());
        spaces.removeMember(ann, team, ann.userName());

        assertThat(spaces.members(tokens.ofToken(cat.tokenId()).orElseThrow(), team))
                .hasSize(1);
    }

    @Test
    void aSignInLinkWorksOnceAndASessionUntilItIsEnded() {
        Caller ann = fixture.newUser();
        String code = signIns.makeLink(ann).code();

        assertThat(signIns.useLink(code)).contains(ann.tokenId());
        assertThat(signIns.useLink(code)).isEmpty();

        String session = signIns.start(ann.tokenId());
        assertThat(signIns.caller(session).map(Caller::userId)).contains(ann.userId());
        assertThat(signIns.caller(code)).isEmpty();
        signIns.end(session);
        assertThat(signIns.caller(session)).isEmpty();
    }

    @Test
    void anOpenIdAccountKeepsItsUserAndARevokedClientStaysOut() {
        JsonWebToken account = new SignedIn(UUID.randomUUID().toString());
        Caller person = accounts.person(account);
        Caller agent = accounts.agent(account, "editor");

        assertThat(accounts.person(account).tokenId()).isEqualTo(person.tokenId());
        assertThat(agent.userId()).isEqualTo(person.userId());

        tokens.revoke(person, agent.tokenId());

        assertThat(Fixture.refusal(() -> accounts.agent(account, "editor"))).isEqualTo("invalid_token");
    }

    /** A verified token of an account that signed in long ago. */
    private record SignedIn(String subject) implements JsonWebToken {
        private Map<String, Object> claims() {
            return Map.of("iss", "https://id.example", "sub", subject, "iat", 1L);
        }

        @Override
        public String getName() {
            return subject;
        }

        @Override
        public Set<String> getClaimNames() {
            return claims().keySet();
        }

        @Override
        @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
        public <T> T getClaim(String name) {
            return (T) claims().get(name);
        }
    }

    @Test
    void aNamedTimeZoneIsRemembered() {
        Caller ann = fixture.newUser();

        zones.rememberUnlessEndUser(ann, null, "Asia/Tokyo");

        assertThat(zones.of(ann)).isEqualTo(ZoneId.of("Asia/Tokyo"));
    }

    private Caller newAdmin() {
        Caller user = fixture.newUser();
        users.setAdmin(user, user.userName(), true);
        return tokens.ofToken(user.tokenId()).orElseThrow();
    }

    private Caller newToken(Caller maker) {
        TokenView made = tokens.add(maker, Fixture.request(TokenService.TokenRequest.class, """
                {"name": "laptop", "kind": "person"}"""));
        return tokens.findCaller(Objects.requireNonNull(made.token())).orElseThrow();
    }

    private String invite(Caller admin, String json) {
        return invitations
                .invite(admin, Fixture.request(InvitationService.InvitationRequest.class, json), "http://localhost")
                .loginCode();
    }

    private void assertRefused(String code) {
        assertThatThrownBy(() -> invitations.accept(code)).hasMessageContaining("unknown, expired or used");
    }
}
