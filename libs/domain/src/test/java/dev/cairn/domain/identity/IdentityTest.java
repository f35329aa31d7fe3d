package dev.cairn.domain.identity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.SpaceRole;
import dev.cairn.domain.Fixture;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.ZoneId;
import java.util.Objects;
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
