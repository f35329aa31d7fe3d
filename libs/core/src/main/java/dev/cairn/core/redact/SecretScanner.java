package dev.cairn.core.redact;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/**
 * Finds secrets in one pass over a text. It tries each {@link SecretRule} only where the text has one of the rule's
 * anchors (the literal prefixes that a match can start with).
 */
final class SecretScanner {
    /**
     * If a rule's pattern matches more characters than this but finds no secret, the rule is not tried again until near
     * the end of that match. Otherwise crafted text could take quadratic time.
     */
    private static final int LONGEST_REREAD = 128;

    private static final int BUCKETS = 1 << 14;

    private record Anchor(String text, int rule, @Nullable Anchor next) {}

    private final List<SecretRule> rules;

    /** A hash table of anchors, keyed by their first two characters. */
    private final @Nullable Anchor[] anchors = new Anchor[BUCKETS];

    /** Creates a scanner. If two rules match at the same position, the one that is earlier in the list wins. */
    SecretScanner(List<SecretRule> rules) {
        this.rules = List.copyOf(rules);
        for (int rule = rules.size() - 1; rule >= 0; rule--) {
            for (String anchor : rules.get(rule).anchors()) {
                if (anchor.length() > 1) {
                    add(anchor, bucket(anchor.charAt(0), anchor.charAt(1)), rule);
                } else {
                    for (char second = 0; second < 128; second++) {
                        add(anchor, bucket(anchor.charAt(0), '\0') | second, rule);
                    }
                }
            }
        }
    }

    /** Returns the secrets in order of position. They do not overlap. */
    List<SecretMatch> scan(String text) {
        return new Scan(text).run();
    }

    private void add(String anchor, int bucket, int rule) {
        anchors[bucket] = new Anchor(anchor, rule, anchors[bucket]);
    }

    private static int bucket(char first, char second) {
        return (Character.toLowerCase(first) & 127) << 7 | (Character.toLowerCase(second) & 127);
    }

    private final class Scan {
        private final String text;
        private final @Nullable Matcher[] matchers = new Matcher[rules.size()];
        private final int[] resumeAt = new int[rules.size()];

        Scan(String text) {
            this.text = text;
        }

        List<SecretMatch> run() {
            List<SecretMatch> found = new ArrayList<>();
            int taken = 0;
            int position = 0;
            while (position < text.length() - 1) {
                SecretMatch secret = secretAt(position);
                if (secret != null && secret.start() >= taken) {
                    secret = refined(secret, position);
                    found.add(secret);
                    taken = secret.end();
                    position = taken;
                } else {
                    position = text.charAt(position) == '[' ? Placeholder.skip(text, position) : position + 1;
                }
            }
            return found;
        }

        /**
         * Improves a secret that was found by its label, by trying the rules again at the start of its value. If the
         * value has a known token format, for example, that format gives the kind of secret and may extend the match.
         */
        private SecretMatch refined(SecretMatch secret, int anchoredAt) {
            boolean labelled = secret.start() > anchoredAt && secret.start() < text.length() - 1;
            SecretMatch inner = labelled ? secretAt(secret.start()) : null;
            if (inner == null || inner.start() > secret.end()) {
                return secret;
            }
            String kind = inner.start() == secret.start() ? inner.kind() : secret.kind();
            return new SecretMatch(secret.start(), Math.max(secret.end(), inner.end()), kind);
        }

        private @Nullable SecretMatch secretAt(int position) {
            Anchor anchor = anchors[bucket(text.charAt(position), text.charAt(position + 1))];
            for (; anchor != null; anchor = anchor.next()) {
                if (position >= resumeAt[anchor.rule()] && occursAt(anchor.text(), position)) {
                    SecretMatch secret = apply(anchor.rule(), position);
                    if (secret != null) {
                        return secret;
                    }
                }
            }
            return null;
        }

        private boolean occursAt(String anchor, int position) {
            if (position + anchor.length() > text.length()) {
                return false;
            }
            for (int i = anchor.length() - 1; i >= 0; i--) {
                if (Character.toLowerCase(text.charAt(position + i)) != anchor.charAt(i)) {
                    return false;
                }
            }
            return true;
        }

        private @Nullable SecretMatch apply(int rule, int position) {
            Matcher matcher = matchers[rule];
            if (matcher == null) {
                matcher = rules.get(rule).pattern().matcher(text).useTransparentBounds(true);
                matchers[rule] = matcher;
            }
            if (!matcher.region(position, text.length()).lookingAt()) {
                return null;
            }
            SecretMatch secret = rules.get(rule).reader().read(text, matcher);
            if (secret == null && matcher.end() - position > LONGEST_REREAD) {
                resumeAt[rule] = matcher.end() - LONGEST_REREAD / 2;
            }
            return secret;
        }
    }
}
