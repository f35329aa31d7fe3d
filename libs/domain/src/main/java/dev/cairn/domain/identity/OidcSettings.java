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

    /** That client's secret. A public client needs none. */
    Optional<String> clientSecret();

    /** What an access token's {@code aud} must hold, unless it holds Cairn's MCP address; the client's id by default. */
    Optional<String> audience();

    /** The scopes that an MCP client is told to ask the provider for, separated by commas. */
    Optional<List<String>> scopes();

    /** The ids of further clients whose access tokens count as a person's over REST, separated by commas. */
    Optional<List<String>> personClients();

    /** A claim such as {@code groups=cairn}. Only accounts that have it get in. */
    Optional<String> requiredClaim();
}
