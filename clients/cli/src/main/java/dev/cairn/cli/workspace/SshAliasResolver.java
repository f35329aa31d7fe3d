package dev.cairn.cli.workspace;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Resolves the host aliases of {@code ~/.ssh/config}, which people use to have two accounts on one git server. */
final class SshAliasResolver {
    private SshAliasResolver() {}

    /**
     * Replaces an SSH alias at the start of the remote ({@code host/path}) with the real host name. A name with dots is
     * replaced only if it contains the real name, as {@code github.com-work} does. Other dotted names may map to an IP
     * address or a tunnel, which would not match HTTPS clones of the same repository.
     */
    static String resolve(String remote, Path home) {
        String host = remote.substring(0, remote.indexOf('/'));
        boolean applies = false;
        for (String line : GitCheckout.text(home.resolve(".ssh/config")).split("\n", -1)) {
            String setting = line.toLowerCase(Locale.ROOT)
                    .replace('=', ' ')
                    .replace('\t', ' ')
                    .replace("\"", "");
            List<String> words = List.of(setting.strip().split(" ", -1));
            if (words.get(0).equals("host") || words.get(0).equals("match")) {
                applies = words.contains(host);
            } else if (applies && words.get(0).equals("hostname")) {
                String real =
                        setting.strip().substring("hostname".length()).strip().split(" ", -1)[0];
                boolean alias = !host.contains(".") || host.contains(real.replaceFirst("^ssh\\.", ""));
                return alias && !real.isEmpty()
                        ? real.replace("%h", host).concat(remote.substring(host.length()))
                        : remote;
            }
        }
        return remote;
    }
}
