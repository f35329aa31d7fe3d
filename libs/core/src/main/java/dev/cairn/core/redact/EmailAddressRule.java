package dev.cairn.core.redact;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds email addresses, but not git remotes, SSH logins, package versions or file names that contain an at sign. */
final class EmailAddressRule {
    /** RFC 5321 allows this many characters before the at sign. */
    private static final int LONGEST_LOCAL_PART = 64;

    /** Only Latin letters count before the at sign, because in scripts without spaces other words touch the address. */
    private static final char LAST_LATIN = '\u024F';

    private static final int LOOK_BACK = 160;

    private static final Pattern NO_DOMAIN = Pattern.compile(
            "(?i)@(?:v?\\d++\\.[\\dx].*|.*\\.(?:png|jpe?g|gif|svg|webp|js|ts|css|json|service|socket|timer|tgz|jar))");

    /** Matches a command such as ssh or scp with its options and paths, after which user@host is a login. */
    private static final Pattern LOGIN = Pattern.compile(
            "(?:\\b(?i:ssh|scp|sftp|rsync|mosh|autossh|sshfs|ssh-copy-id|git (?:clone|remote \\S++ \\S++))"
                    + "(?: -\\S++(?: [a-zA-Z]++(?= ))?+| (?:(?:in)?to|as|in|is|login|user|host|target)(?= )| (?=\\S*[^\\p{L}\\s])\\S++(?<![,;]|\\w\\.)(?= ))*+ [\"'`]?|://|\\$|ProxyJump[ =])$");

    /** Matches service accounts and server names, which do not identify a person. */
    private static final Pattern MACHINE = Pattern.compile(
            "(?:git|gitea|root|deploy(?:er)?|ubuntu|debian|centos|ec2-user|azureuser|pi|vagrant|ansible|jenkins|postgres|www-data)@.*"
                    + "|.*@(?:[a-z][a-z-]*+\\d[\\w-]*+|(?:bastion|jump|build|staging|prod|db|ssh|sftp|server|host|vm)(?:-[\\w-]++)?)"
                    + "\\.(?!(?:com?|org|net|ac|edu)\\.[a-z]{2}$)[\\w-]++\\..*"
                    + "|.*\\.(?:internal|local|lan|localdomain)");

    static final SecretRule RULE = SecretRule.of(
            "@",
            "@(?:[A-Za-z0-9\\u00C0-\\u024F-]{1,63}+\\.){1,8}[A-Za-z]{2,24}+(?![\\w(]|\\.[a-z]{2}|:[\\w~.-]{0,64}+/|:[\\w-]{1,64}+\\.git|:~|:\\d{2,5}\\b)",
            EmailAddressRule::read);

    private EmailAddressRule() {}

    private static @Nullable SecretMatch read(String text, Matcher match) {
        int at = match.start();
        int start = at;
        while (start > 0 && at - start < LONGEST_LOCAL_PART && isLocal(text.charAt(start - 1))) {
            start--;
        }
        if (start > 0 && text.charAt(start - 1) == '\\' && "nrt".indexOf(text.charAt(start)) >= 0) {
            start++;
        }
        while (start < at && !Character.isLetterOrDigit(text.charAt(start))) {
            start++;
        }
        boolean other = start == at
                || MACHINE.matcher(text).region(start, match.end()).matches()
                || NO_DOMAIN.matcher(match.group()).matches()
                || LOGIN.matcher(text)
                        .region(Math.max(0, start - LOOK_BACK), start)
                        .find();
        return other ? null : new SecretMatch(start, match.end(), "email");
    }

    private static boolean isLocal(char c) {
        return (c <= LAST_LATIN && Character.isLetterOrDigit(c)) || "._%+-".indexOf(c) >= 0;
    }
}
