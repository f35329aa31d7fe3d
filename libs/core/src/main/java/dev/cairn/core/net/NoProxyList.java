package dev.cairn.core.net;

import java.net.URI;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Pattern;

/** The domains, addresses and IPv4 ranges in NO_PROXY, which bypass the proxy. The local machine always bypasses it. */
record NoProxyList(String entries) {
    private static final String THIS_MACHINE = "localhost,127.0.0.0/8,0.0.0.0,::1,host.docker.internal,";
    private static final Pattern SEPARATOR = Pattern.compile("[,\\s]+");
    private static final String IPV4 = "\\d{1,3}(\\.\\d{1,3}){3}";

    boolean covers(URI url) {
        String host = plain(String.valueOf(url.getHost()));
        int port = url.getPort() >= 0 ? url.getPort() : "https".equalsIgnoreCase(url.getScheme()) ? 443 : 80;
        return SEPARATOR
                .splitAsStream(THIS_MACHINE + entries)
                .anyMatch(entry -> entry.equals("*")
                        || isInDomain(host, plain(entry))
                        || isInDomain(host + ":" + port, plain(entry))
                        || isInRange(host, entry));
    }

    private static String plain(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("^\\*?\\.|\\.$|[\\[\\]]", "");
    }

    private static boolean isInDomain(String host, String domain) {
        return host.equals(domain) || host.endsWith("." + domain);
    }

    private static boolean isInRange(String host, String range) {
        if (!host.matches(IPV4) || !range.matches(IPV4 + "/([12]?\\d|3[0-2])")) {
            return false;
        }
        String[] parts = range.split("/", 2);
        return (number(host) ^ number(parts[0])) >> (Integer.SIZE - Integer.parseInt(parts[1])) == 0;
    }

    private static long number(String address) {
        return Arrays.stream(address.split("\\.", -1))
                .mapToLong(Long::parseLong)
                .reduce(0, (high, low) -> high << 8 | low);
    }
}
