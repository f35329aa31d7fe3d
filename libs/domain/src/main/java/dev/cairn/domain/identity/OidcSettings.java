package dev.cairn.domain.identity;

import io.smallrye.config.ConfigMapping;
import java.util.Optional;

/** CAIRN_OIDC_*. Without an issuer, OIDC is off and nothing is contacted. */
@ConfigMapping(prefix = "cairn.oidc")
public interface OidcSettings {
    /** The provider's address, below which it has {@code .well-known/openid-configuration}. */
    Optional<String> issuer();

    Optional<String> clientId();

    Optional<String> clientSecret();

    /** What an access token's {@code aud} must hold; the client's id by default. */
    Optional<String> audience();

    /** {@code name=value}: only accounts with this claim get in. */
    Optional<String> requiredClaim();
}
