package dev.cairn.core.redact;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The value that follows a label such as "password:", with its position and whether it was in quotes. */
record LabelledValue(String text, int start, int end, boolean quoted) {
    /**
     * Matches a quoted value, or else printable ASCII up to a space, a quote, an escaped line break or the next
     * parameter of a query or connection string.
     */
    static final String PATTERN =
            "(?:(?:\\\\?+\"|[“「『])(?<double>(?:[^\"”」』\\\\\\n]|\\\\[^\"\\n]|(?<!\\\\\"[^\"]{0,64})\\\\\"){1,1024}+)\\\\?+[\"”」』]"
                    + "|['‘](?<single>[^'’\\n]{1,1024}+)['’]|`(?<ticked>[^`\\n]{1,1024}+)`|\\*\\*(?<bold>[^*\\s]{1,256}+)\\*\\*"
                    + "|[\"']?(?<bare>(?:[!#-%(-+\\--:<-\\[\\]-_a-~]|[&;,](?![\\w ]{1,40}+=)|\\\\(?![nrt\"]))++))";

    private static final String[] QUOTED_GROUPS = {"double", "single", "ticked", "bold"};
    private static final String TRAILING_PUNCTUATION = ".,;:)]}?";
    private static final Pattern LINE_END =
            Pattern.compile("[ \\t]{0,8}+(?:$|[\\r\\n#]|\\\\n)|[.,;!)}\"'`](?!\\w)|[^\\x00-\\x7f]");
    private static final Pattern NEXT_CLAUSE =
            Pattern.compile(" (?:and|but|so|if|for|now|btw|please|by the way|-|—) ?");

    private static final int LOOK_BACK = 24;
    private static final Pattern GRANTS_ACCESS = Pattern.compile(
            "(?i)(?<![a-z])(?:api|o?auth|access|bearer|refresh|admin|secret|deploy|bot|login|webhook|vault|ci|git|prod|staging)(?!.*design)");

    static LabelledValue in(String text, Matcher match) {
        for (String group : QUOTED_GROUPS) {
            if (match.start(group) >= 0) {
                return new LabelledValue(match.group(group), match.start(group), match.end(group), true);
            }
        }
        int start = match.start("bare");
        int end = match.end("bare");
        // Trailing punctuation is trimmed, but not the bracket that closes a placeholder.
        int placeholder = match.group("bare").lastIndexOf(Placeholder.OPENING);
        int kept = placeholder < 0 ? start : Placeholder.skip(text, start + placeholder);
        while (end > kept && TRAILING_PUNCTUATION.indexOf(text.charAt(end - 1)) >= 0) {
            end--;
        }
        return new LabelledValue(text.substring(start, end), start, end, false);
    }

    /** Returns the value without a final exclamation mark, which may only be the end of the sentence. */
    String word() {
        return text.endsWith("!") ? text.substring(0, text.length() - 1) : text;
    }

    /** Whether the value ends its clause, which shows that it is not just the first word of a phrase. */
    boolean endsClause(String whole) {
        return text.endsWith("!") || follows(LINE_END, whole) || follows(NEXT_CLAUSE, whole);
    }

    /**
     * Whether this is a design token or a parser's token, and not a credential. That is so if the label is "token", the
     * value is a readable name, and no word near the label, such as "api" or "auth", suggests a credential.
     */
    boolean namesAnotherToken(String whole, Matcher label) {
        return whole.regionMatches(true, label.start(), "token", 0, "token".length())
                && SecretValues.isCompoundName(text)
                && !GRANTS_ACCESS
                        .matcher(whole)
                        .region(Math.max(0, label.start() - LOOK_BACK), start)
                        .find();
    }

    SecretMatch as(String kind) {
        return new SecretMatch(start, end, kind);
    }

    private boolean follows(Pattern pattern, String whole) {
        return pattern.matcher(whole).region(end, whole.length()).lookingAt();
    }
}
