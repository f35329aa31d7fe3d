package dev.cairn.gateway.security;

import dev.cairn.core.error.CairnException;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.HostAndPort;
import jakarta.inject.Singleton;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Keeps web pages out: the Host must be ours, against DNS rebinding, and so must the Origin if there is one. */
@Singleton
public class AllowedHosts {
    private static final Set<String> LOOPBACK = Set.of("localhost", "127.0.0.1", "[::1]");

    private final Optional<Origin> publicOrigin;

    AllowedHosts(@ConfigProperty(name = "cairn.public.url") Optional<String> publicUrl) {
        publicOrigin = publicUrl.map(url -> Origin.parse(url)
                .orElseThrow(() -> new IllegalArgumentException(
                        "CAIRN_PUBLIC_URL must be an http or https URL, such as https://cairn.example.com")));
    }

    private record Origin(String scheme, String host, int port) {
        static Optional<Origin> parse(String url) {
            try {
                URI uri = new URI(url.strip().toLowerCase(Locale.ROOT));
                if (uri.getHost() == null || !Set.of("http", "https").contains(String.valueOf(uri.getScheme()))) {
                    return Optional.empty();
                }
                int port = uri.getPort() < 0 ? usualPort(uri.getScheme()) : uri.getPort();
                return Optional.of(new Origin(uri.getScheme(), uri.getHost(), port));
            } catch (URISyntaxException e) {
                return Optional.empty();
            }
        }

        String url() {
            return scheme + "://" + host + (port == usualPort(scheme) ? "" : ":" + port);
        }

        private static int usualPort(String scheme) {
            return scheme.equals("https") ? 443 : 80;
        }
    }

    /**
     * The server's own address, for a request that passed {@link #check}. The port is never the one in the Host
     * header, with which a caller could pass this server off as another on the same machine.
     */
    String address(HttpServerRequest request) {
        return publicOrigin
                .orElseGet(() -> new Origin(
                        "http",
                        request.authority().host().toLowerCase(Locale.ROOT),
                        request.localAddress().port()))
                .url();
    }

    public void check(HttpServerRequest request) {
        HostAndPort authority = request.authority();
        String host = authority == null ? "" : authority.host().toLowerCase(Locale.ROOT);
        if (!LOOPBACK.contains(host)
                && publicOrigin.filter(ours -> ours.host.equals(host)).isEmpty()) {
            throw refusal("host_not_allowed", "Host");
        }
        String origin = request.getHeader("Origin");
        int port = authority == null || authority.port() < 0 ? 80 : authority.port();
        if (origin != null
                && Origin.parse(origin).filter(page -> isOurs(page, port)).isEmpty()) {
            throw refusal("origin_not_allowed", "Origin");
        }
    }

    private boolean isOurs(Origin page, int port) {
        return (LOOPBACK.contains(page.host) && page.port == port) || publicOrigin.equals(Optional.of(page));
    }

    private static CairnException refusal(String code, String header) {
        return CairnException.forbidden(
                code,
                "The " + header + " header is not this server's. To use another address than loopback, "
                        + "set CAIRN_PUBLIC_URL to it and restart.");
    }
}
