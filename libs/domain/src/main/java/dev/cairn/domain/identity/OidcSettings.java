package dev.cairn.domain.identity;

import io.smallrye.config.ConfigMapping;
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

    /** What an access token's {@code aud} must hold; the client's id by default. */
    Optional<String> audience();

    /** A claim such as {@code groups=cairn}. Only accounts that have it get in. */
    Optional<String> requiredClaim();
}
