package dev.cairn.domain.tasks;

import dev.cairn.core.error.CairnException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;

/** The hosts that webhooks may be sent to, each with or without a port. */
public record AllowedWebhookHosts(List<String> hosts) {

    private static final int MAX_URL_CHARS = 2000;
    private static final int MAX_PORT = 65_535;

    public boolean isEmpty() {
        return hosts.isEmpty();
    }

    /** Parses a webhook's URL, and refuses it unless its host is allowed. */
    public URI require(String url) {
        URI uri = parse(url);
        int defaultPort = uri.getScheme().equals("https") ? 443 : 80;
        String withPort = uri.getHost() + ":" + (uri.getPort() < 0 ? defaultPort : uri.getPort());
        if (hosts.stream()
                .map(String::strip)
                .noneMatch(host -> host.equalsIgnoreCase(uri.getHost()) || host.equalsIgnoreCase(withPort))) {
            throw CairnException.invalid(
                    "host_not_allowed",
                    "The URL's host is not in CAIRN_WEBHOOKS_HOSTS; add it there and restart the server.");
        }
        return uri;
    }

    private static URI parse(String url) {
        try {
            URI uri = new URI(url.strip());
            if (url.length() <= MAX_URL_CHARS
                    && ("http".equals(uri.getScheme()) || "https".equals(uri.getScheme()))
                    && uri.getHost() != null
                    && uri.getPort() <= MAX_PORT
                    && uri.getRawUserInfo() == null) {
                return uri;
            }
        } catch (URISyntaxException e) {
            // The error below is thrown instead, because the parser's own message would quote the URL.
        }
        throw CairnException.invalid(
                "invalid_url",
                "url must be an http or https URL of at most " + MAX_URL_CHARS
                        + " characters, with no user name or password in it.");
    }
}
