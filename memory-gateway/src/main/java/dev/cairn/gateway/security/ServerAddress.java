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

/** The addresses at which this server is reached: loopback, and CAIRN_PUBLIC_URL if it is set. */
@Singleton
public class ServerAddress {
    private static final Set<String> LOOPBACK = Set.of("localhost", "127.0.0.1", "[::1]");

    private final Optional<String> publicUrl;
    private final Optional<Origin> publicOrigin;

    ServerAddress(@ConfigProperty(name = "cairn.public.url") Optional<String> publicUrl) {
        this.publicUrl = publicUrl;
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
     * Returns the server's origin, for a request that passed {@link #check}: the public URL if set, or else the
     * request's host with the port that the server listens on. The port in the Host header is ignored, because a caller
     * could use it to pass this server off as another on the same machine.
     */
    String origin(HttpServerRequest request) {
        return publicOrigin
                .orElseGet(() -> new Origin(
                        "http",
                        request.authority().host().toLowerCase(Locale.ROOT),
                        request.localAddress().port()))
                .url();
    }

    /** Returns the address for links and commands, with no trailing slash: the public one, or else the request's own. */
    public String forLinks(HttpServerRequest request) {
        return publicUrl.orElse("http://" + request.authority()).strip().replaceFirst("/+$", "");
    }

    /** Returns the public host name, if the public address is https. */
    public Optional<String> httpsHost() {
        return publicOrigin.filter(origin -> origin.scheme.equals("https")).map(Origin::host);
    }

    /**
     * Refuses a request whose Host header is not this server's, which stops DNS rebinding. Also refuses one whose
     * Origin header, if sent, names another site.
     */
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
