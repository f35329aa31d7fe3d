package dev.cairn.domain.identity;

import io.smallrye.config.ConfigMapping;
import java.util.List;
import java.util.Optional;

/** Signing in through an OpenID Connect provider. Without an issuer, this is off and nothing is contacted. */
@ConfigMapping(prefix = "cairn.oidc")
public interface OidcSettings {
    /** The provider's address: https, or http on loopback. */
    Optional<String> issuer();

    /** The id of Cairn's client at the provider. */
    Optional<String> clientId();

    /** The secret of Cairn's client at the provider. A public client needs none. */
    Optional<String> clientSecret();

    /**
     * The audience ({@code aud}) that an access token must name. Cairn's MCP address is accepted too. The default is
     * the id of Cairn's client.
     */
    Optional<String> audience();

    /** The OAuth scopes that an MCP client is told to ask the provider for, separated by commas. */
    Optional<List<String>> scopes();

    /**
     * The ids of other clients at the provider, separated by commas. Over REST, their access tokens get the rights of a
     * person, not of an agent.
     */
    Optional<List<String>> personClients();

    /** A claim that the provider's token must contain, such as {@code groups=cairn}. Other accounts cannot sign in. */
    Optional<String> requiredClaim();
}
