package dev.cairn.gateway.console;

import dev.cairn.gateway.security.ServerAddress;
import io.vertx.core.http.Cookie;
import io.vertx.core.http.CookieSameSite;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.HostAndPort;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;

/** The console's cookies. All are HttpOnly and SameSite, and Secure at an https address. */
@Singleton
class Cookies {
    private final Optional<String> secureHost;

    Cookies(ServerAddress address) {
        secureHost = address.httpsHost();
    }

    Optional<String> read(HttpServerRequest request, String name) {
        return Optional.ofNullable(request.getCookie(fullName(request, name)))
                .map(Cookie::getValue)
                .filter(value -> value.matches("[\\w.-]{1,200}"));
    }

    /**
     * Sets a cookie. SameSite is Lax so that a user who arrives from an identity provider or a chat link is signed in.
     */
    void write(HttpServerRequest request, String name, String value, Duration life) {
        request.response()
                .addCookie(Cookie.cookie(fullName(request, name), value)
                        .setPath("/")
                        .setHttpOnly(true)
                        .setSameSite(CookieSameSite.LAX)
                        .setSecure(isSecure(request))
                        .setMaxAge(life.toSeconds()));
    }

    void clear(HttpServerRequest request, String name) {
        write(request, name, "", Duration.ZERO);
    }

    /** Adds the port to the name, because browsers share cookies across ports and two servers may run on one host. */
    private String fullName(HttpServerRequest request, String name) {
        HostAndPort authority = request.authority();
        String port = authority == null || authority.port() < 0 ? "" : "_" + authority.port();
        return (isSecure(request) ? "__Host-cairn_" : "cairn_") + name + port;
    }

    private boolean isSecure(HttpServerRequest request) {
        HostAndPort authority = request.authority();
        return authority != null
                && secureHost.filter(authority.host()::equalsIgnoreCase).isPresent();
    }
}
