package dev.cairn.formats.settings;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.net.HttpProxy;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The URL of the server that a client talks to, and the token that it sends.
 *
 * @param local whether this is the server that {@code cairn up} runs from this machine's Cairn home folder (CAIRN_HOME)
 * @param proxySettings those of HTTPS_PROXY, HTTP_PROXY and NO_PROXY that are set
 */
public record Endpoint(URI url, String token, boolean local, Map<String, String> proxySettings) {
    private static final Set<String> SCHEMES = Set.of("http", "https");
    private static final Set<String> LOOPBACK = Set.of("127.0.0.1", "localhost", "[::1]");

    /**
     * Chooses the server and token from the settings. The token is {@code CAIRN_TOKEN}, or else the saved login's, or
     * else the local admin token. The last two are sent only to the servers that issued them.
     */
    public static Endpoint of(Settings settings) {
        Optional<SavedLogin> login = settings.login();
        if (login.isPresent()) {
            String token = settings.get("CAIRN_TOKEN").orElse(login.get().token());
            return checked(parse(login.get().url()), token, false, settings);
        }
        URI url = parse(settings.url());
        // The server is local only if it is on loopback, at the port that `cairn up` uses for this CAIRN_HOME. Another
        // port on loopback may be a tunnel or someone else's server.
        boolean local = LOOPBACK.contains(url.getHost().toLowerCase(Locale.ROOT)) && url.getPort() == ownPort(settings);
        String token = settings.get("CAIRN_TOKEN")
                .or(() -> settings.get("CAIRN_ADMIN_TOKEN").filter(admin -> local))
                .orElseThrow(() -> local ? neverStarted(settings) : noToken(url));
        return checked(url, token, local, settings);
    }

    public static Endpoint of(SavedLogin login, Settings settings) {
        return checked(parse(login.url()), login.token(), false, settings);
    }

    private static Endpoint checked(URI url, String token, boolean local, Settings settings) {
        if (!token.matches("\\p{Graph}+")) {
            throw CairnException.unauthenticated(
                    "invalid_token",
                    "CAIRN_TOKEN holds a space or another character that no token has. Copy it again.");
        }
        Map<String, String> proxySettings = new HashMap<>(settings.all());
        proxySettings
                .keySet()
                .removeIf(name -> !HttpProxy.VARIABLES.matcher(name).matches());
        return new Endpoint(url, token, local, proxySettings);
    }

    /** The address of a path below {@code /api/v1}. */
    public URI api(String path) {
        return URI.create(url + "/api/v1" + path);
    }

    public String adviceWhenDown() {
        return local ? "Start it with `./cairn up`." : "Check CAIRN_URL, and that the server is running.";
    }

    /** Leaves the token out, so that it cannot reach a log. */
    @Override
    public String toString() {
        return url.toString();
    }

    private static int ownPort(Settings settings) {
        String started =
                EnvFile.read(settings.home().resolve(Settings.SERVER_FILE)).get("CAIRN_URL");
        return started == null ? settings.port() : parse(started).getPort();
    }

    private static URI parse(String text) {
        try {
            URI url = new URI(text);
            boolean plain = url.getUserInfo() == null && url.getQuery() == null && url.getFragment() == null;
            if (plain
                    && url.getHost() != null
                    && url.getPort() <= 65_535
                    && SCHEMES.contains(String.valueOf(url.getScheme()))) {
                return url;
            }
        } catch (URISyntaxException e) {
            // Fall through to the error below. This exception's message would quote a password in the URL.
        }
        throw CairnException.invalid(
                "invalid_setting", "CAIRN_URL must be an http or https address, such as https://cairn.example.com.");
    }

    private static CairnException neverStarted(Settings settings) {
        return CairnException.unavailable(
                "not_started",
                "No server has been started from " + settings.home()
                        + ". Run `./cairn up`, or set CAIRN_URL and CAIRN_TOKEN for a remote one.");
    }

    private static CairnException noToken(URI url) {
        return CairnException.unauthenticated(
                "missing_token",
                "Set CAIRN_TOKEN to a token from " + url + ". The local admin token is sent only to the local server.");
    }
}
