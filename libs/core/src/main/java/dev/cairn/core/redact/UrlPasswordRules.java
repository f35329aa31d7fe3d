package dev.cairn.core.redact;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds passwords in URLs and connection strings. People rarely escape them, so they may contain @, / or ?. */
final class UrlPasswordRules {
    private static final int LONGEST = 320;

    /** Matches an at sign that is followed by a host, or else the end of the URL. */
    private static final Pattern HOST_OR_END = Pattern.compile(
            "@(?=(?<sure>(?:localhost|(?:[\\w-]{1,63}+\\.){1,8}(?:[a-z]{2,24}+|\\d{1,3}+)|[\\w-]{1,63}+(?=:\\d))(?![\\w@]))|[\\w\\[$({<%/])"
                    + "|(?<end>[\\s\"`]|://|'[,)\\]}]|\\\\n)");

    private static final Pattern PATH = Pattern.compile("[/?,]");
    private static final Pattern QUERY_OR_FOLDER = Pattern.compile("[=,]|/$");
    private static final Pattern PORT = Pattern.compile("\\d{1,5}[/?#,].*");
    private static final Pattern DSN_START = Pattern.compile("(?<![\\w.-])[\\w.-]{1,64}+:(?<value>[^\\s\"`]++)$");

    static final List<SecretRule> RULES = List.of(
            SecretRule.of("://", "://(?<user>[^\\s:/?#\\[\\]\"'<>]{0,128}+):", UrlPasswordRules::afterUser),
            SecretRule.of(
                    "oracle:|sqlplus ",
                    "(?:oracle:(?:thin|oci):|sqlplus )(?<user>\\w{1,64}+)/",
                    UrlPasswordRules::afterUser),
            SecretRule.of("@tcp(|@unix(", "@", UrlPasswordRules::beforeProtocol));

    private UrlPasswordRules() {}

    /**
     * Finds the password that follows the user name in a URL. It ends at the last at sign that a host follows, not
     * counting at signs in the URL's path or query. A port number or a variable is not taken for a password.
     */
    private static @Nullable SecretMatch afterUser(String text, Matcher match) {
        int start = match.end();
        int end = -1;
        boolean sure = false;
        Matcher next = HOST_OR_END.matcher(text).region(start, Math.min(text.length(), start + LONGEST));
        while (next.find() && next.start("end") < 0) {
            boolean host = next.start("sure") >= 0;
            String between = end < 0 ? "" : text.substring(end, next.start());
            boolean inPath = sure && PATH.matcher(between).find();
            if (!inPath
                    || (host
                            && !QUERY_OR_FOLDER.matcher(between).find()
                            && Character.isLetter(text.charAt(next.end())))) {
                end = next.start();
                sure = host;
            }
        }
        if (end <= start) {
            return null;
        }
        String value = text.substring(start, end);
        boolean web = text.startsWith("http", match.start() - 4) || text.startsWith("https", match.start() - 5);
        boolean port = PORT.matcher(value).matches()
                && (web || match.group("user").matches(".*\\..*|localhost") || value.contains("="));
        return port || SecretValues.isVariableOrMask(value) ? null : new SecretMatch(start, end, "password");
    }

    /** Finds the password in a Go connection string, such as {@code user:password@tcp(host)/database}. */
    private static @Nullable SecretMatch beforeProtocol(String text, Matcher match) {
        Matcher login = DSN_START.matcher(text).region(Math.max(0, match.start() - LONGEST / 2), match.start());
        return login.find()
                        && !SecretValues.isVariableOrMask(login.group("value"))
                        && !login.group().contains(Placeholder.OPENING)
                ? new SecretMatch(login.start("value"), login.end("value"), "password")
                : null;
    }
}
