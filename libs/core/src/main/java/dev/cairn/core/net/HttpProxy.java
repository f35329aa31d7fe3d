package dev.cairn.core.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.Authenticator;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.PasswordAuthentication;
import java.net.Proxy;
import java.net.URI;
import java.net.URLDecoder;
import java.util.Base64;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The proxy that HTTPS_PROXY, HTTP_PROXY and NO_PROXY select for a URL. Java does not read these variables itself. */
public final class HttpProxy {
    public static final Pattern VARIABLES = Pattern.compile("(?i)(https?|no)_proxy");

    /**
     * The system property that must be set to "" before the first connection. Otherwise Java sends no password to a
     * proxy for https URLs.
     */
    public static final String JAVA_PROPERTY = "jdk.http.auth.tunneling.disabledSchemes";

    public static final String JAVA_FLAG = "-D" + JAVA_PROPERTY + "=";

    private static final Pattern SETTING = Pattern.compile(
            "(?i)(?:http://|(?!.*://))(?:(?<user>[^:]*)(?::(?<password>.*))?@)?(?<host>\\[[^]]+]|[^:/@]+)(?::(?<port>\\d{1,5}))?/?");

    private final InetSocketAddress address;
    private final @Nullable String user;
    private final String password;

    private HttpProxy(Matcher setting) {
        String port = setting.group("port");
        address = InetSocketAddress.createUnresolved(setting.group("host"), port == null ? 80 : Integer.parseInt(port));
        user = setting.group("user") == null ? null : decode(setting.group("user"));
        password = setting.group("password") == null ? "" : decode(setting.group("password"));
    }

    /** Returns the proxy for a URL, or nothing if the connection should be direct. */
    public static Optional<HttpProxy> of(URI url, Map<String, String> environment) throws IOException {
        String name = url.getScheme() + "_proxy";
        String value = variable(name, environment);
        if (value.isEmpty() || new NoProxyList(variable("no_proxy", environment)).covers(url)) {
            return Optional.empty();
        }
        Matcher setting = SETTING.matcher(value);
        try {
            if (setting.matches()) {
                return Optional.of(new HttpProxy(setting));
            }
        } catch (IllegalArgumentException e) {
            // Fall through to the error below. This exception's message may quote the password.
        }
        throw new IOException(name.toUpperCase(Locale.ROOT) + " must have the form http://[user:password@]host:port");
    }

    /** Creates an unopened connection, which goes through the URL's proxy if it has one. */
    public static HttpURLConnection open(URI url, Map<String, String> environment) throws IOException {
        HttpProxy proxy = of(url, environment).orElse(null);
        if (proxy == null) {
            return (HttpURLConnection) url.toURL().openConnection();
        }
        var connection = (HttpURLConnection) url.toURL().openConnection(new Proxy(Proxy.Type.HTTP, proxy.address));
        if ("http".equalsIgnoreCase(url.getScheme())) {
            // The login is sent at once, because a streamed body cannot be sent again after the proxy's challenge.
            proxy.authorization().ifPresent(login -> connection.setRequestProperty("Proxy-Authorization", login));
            return connection;
        }
        connection.setAuthenticator(new Authenticator() {
            private boolean asked;

            /** Answers only once, because repeating a wrong password may lock the account. */
            @Override
            protected @Nullable PasswordAuthentication getPasswordAuthentication() {
                if (proxy.user == null || asked || getRequestorType() != RequestorType.PROXY) {
                    return null;
                }
                asked = true;
                return new PasswordAuthentication(proxy.user, proxy.password.toCharArray());
            }
        });
        return connection;
    }

    /**
     * Whether a response is a refusal by the proxy, and not by the server behind it: a 407, or a 403 whose body is not
     * JSON. The servers that Cairn calls send their 403s as JSON.
     */
    public static boolean isRefusal(int status, String body) {
        return status == 407 || (status == 403 && !body.stripLeading().matches("(?s)[\\[{].*"));
    }

    public InetSocketAddress address() {
        return address;
    }

    public Optional<String> user() {
        return Optional.ofNullable(user);
    }

    public String password() {
        return password;
    }

    /** The value for the header Proxy-Authorization. */
    public Optional<String> authorization() {
        return Optional.ofNullable(user)
                .map(name -> "Basic " + Base64.getEncoder().encodeToString((name + ":" + password).getBytes(UTF_8)));
    }

    @Override
    public String toString() {
        return address.getHostString() + ":" + address.getPort();
    }

    /** Reads a variable. Its lower-case name takes precedence, as it does in curl. */
    private static String variable(String name, Map<String, String> environment) {
        return Stream.of(name.toLowerCase(Locale.ROOT), name.toUpperCase(Locale.ROOT))
                .map(spelling -> environment.getOrDefault(spelling, "").strip())
                .filter(value -> !value.isEmpty())
                .findFirst()
                .orElse("");
    }

    private static String decode(String part) {
        return URLDecoder.decode(part.replace("+", "%2B"), UTF_8);
    }
}
