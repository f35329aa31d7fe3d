package dev.cairn.domain.identity;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.AccountNames;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.TokenKind;
import dev.cairn.domain.identity.OidcIdentityRepository.Account;
import dev.cairn.store.Database;
import dev.cairn.store.audit.AuditLog;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.microprofile.jwt.Claims;
import org.eclipse.microprofile.jwt.JsonWebToken;

/**
 * Maps each account at the OpenID provider to its own Cairn user. An account is identified only by issuer and subject.
 * Its name or email address is never matched to an existing user, because those can be changed at the provider.
 */
@Singleton
public class OidcAccountService {
    private final OidcIdentityRepository identities;
    private final CallerRepository callers;
    private final UserRepository users;
    private final InvitationRepository invitations;
    private final TokenService tokens;
    private final AuditLog audit;
    private final Database database;

    OidcAccountService(
            OidcIdentityRepository identities,
            CallerRepository callers,
            UserRepository users,
            InvitationRepository invitations,
            TokenService tokens,
            AuditLog audit,
            Database database) {
        this.identities = identities;
        this.callers = callers;
        this.users = users;
        this.invitations = invitations;
        this.tokens = tokens;
        this.audit = audit;
        this.database = database;
    }

    public Caller person(JsonWebToken verified) {
        return signIn(new Account(verified.getIssuer(), verified.getSubject(), null), verified);
    }

    /**
     * Signs in a client that acts for the account. Each client gets its own agent token, which the user can see and
     * revoke.
     */
    public Caller agent(JsonWebToken verified, String client) {
        return signIn(new Account(verified.getIssuer(), verified.getSubject(), client), verified);
    }

    private Caller signIn(Account account, JsonWebToken verified) {
        return callers.ofAccount(account)
                .orElseGet(() -> database.inTransaction(() -> {
                    users.lock();
                    return callers.ofAccount(account).orElseGet(() -> enrol(account, verified));
                }));
    }

    /**
     * Creates the Cairn token that the account's sign-ins act as, and the user if there is none yet. This runs at the
     * first sign-in, and again after that token was revoked. A revoked client is refused until the user has signed in
     * at the provider again.
     */
    private Caller enrol(Account account, JsonWebToken verified) {
        String client = account.client();
        if (client != null && identities.revokedSince(account, signedInAt(verified))) {
            throw CairnException.unauthenticated(
                    "invalid_token", "This client's access was revoked. Sign out at the provider, and sign in again.");
        }
        long userId = identities.userOf(account.withoutClient()).orElseGet(() -> {
            long added = users.create(freeName(verified), false);
            audit.record(null, added, "user.added", added);
            identities.link(account.withoutClient(), added, null);
            return added;
        });
        String name = client == null ? "oidc" : "oidc-" + (client.isEmpty() ? "agent" : AccountNames.nearest(client));
        long tokenId = tokens.createOidcToken(userId, name, client == null ? TokenKind.PERSON : TokenKind.AGENT);
        identities.link(account, userId, tokenId);
        return callers.ofToken(tokenId).orElseThrow();
    }

    /**
     * Returns when the user signed in at the provider. A refreshed token keeps its {@code auth_time}, so refreshing
     * does not undo a revocation.
     */
    private static Instant signedInAt(JsonWebToken verified) {
        return Instant.ofEpochSecond(verified.<Long>claim(Claims.auth_time).orElseGet(verified::getIssuedAtTime));
    }

    private String freeName(JsonWebToken verified) {
        String wanted = AccountNames.nearest(Stream.of("preferred_username", "email")
                .flatMap(claim -> verified.claim(claim).stream())
                .map(Object::toString)
                .findFirst()
                .orElse(""));
        Set<String> invited =
                invitations.open().stream().map(invitation -> invitation.name).collect(Collectors.toSet());
        String name = wanted;
        for (int number = 2; invited.contains(name) || users.named(name).isPresent(); number++) {
            name = wanted + "-" + number;
        }
        return name;
    }
}
