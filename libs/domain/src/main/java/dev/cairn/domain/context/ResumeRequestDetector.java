package dev.cairn.domain.context;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Recognises a request to continue earlier work, in English or Chinese. */
public final class ResumeRequestDetector {

    private static final Pattern QUOTED = Pattern.compile(
            "\"[^\"]{0,200}+\"|“[^”]{0,200}+”|‘[^’]{0,200}+’|「[^」]{0,200}+」|`[^`]{0,200}+`|(?<!\\w)'[^']{0,200}+'(?!\\w)");

    /**
     * Matches a request to continue. A verb counts only where it is a request, and not in "the continue statement" or
     * "my resume".
     */
    private static final Pattern PHRASE = Pattern.compile(
            "(?im)(?:^|[.,;:!?]|\\b(?:please|let['’]?s|let us|we|you|to|and|now|just|ok|okay|then)\\b)\\s{0,9}+"
                    + "(?<verb>continue|resume|carry on|keep going)\\b"
                    + "|\\b(?:where (?:we|you|i) (?:left off|stopped)|where were we|pick (?:it|this|that) (?:back )?up)\\b"
                    + "|继续|接着(?:做|干|来|上次|之前)|恢复(?:任务|上次|之前)|做到哪");

    private static final Pattern NEGATED =
            Pattern.compile("(?i)(?:\\b(?:not|never|no need|without|stop|dont)\\b|n['’]t\\b|不|别|无需|勿)[^.,;!?。，；！？]*+$");

    /** This many characters before a phrase are searched for a negation. */
    private static final int NEGATION_CHARS = 40;

    private ResumeRequestDetector() {}

    public static boolean isAskedIn(String message) {
        String said = QUOTED.matcher(message).replaceAll(" _ ");
        Matcher phrase = PHRASE.matcher(said);
        while (phrase.find()) {
            int start = Math.max(phrase.start(), phrase.start("verb"));
            if (!NEGATED.matcher(said.substring(Math.max(0, start - NEGATION_CHARS), start))
                    .find()) {
                return true;
            }
        }
        return false;
    }
}
