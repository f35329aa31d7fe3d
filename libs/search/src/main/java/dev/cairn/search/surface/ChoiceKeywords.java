package dev.cairn.search.surface;

import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The keywords of what a sentence chooses and of what it rules out, as in "use pnpm, not npm".
 *
 * @param favoured the keywords of a choice that it makes
 * @param rejected the keywords of what it rules out
 */
record ChoiceKeywords(Set<String> favoured, Set<String> rejected) {
    private static final String TO_CLAUSE_END =
            "((?:(?!\\b(?:because|since|for|in favou?r|and|but|so)\\b|\\.\\s)[^,;，；。]){1,80})";

    private static final Pattern AGAINST = Pattern.compile(
            "(?:\\b(?:not|never|don't|cannot|without|instead of|rather than|over|avoids?|dislikes?|dropped|rejected)\\b"
                    + "|不再|不喜欢|而不是|不[用要能得吃写放]|不允许|禁止|避免|放弃|别)" + TO_CLAUSE_END);

    private static final Pattern FOR = Pattern.compile(
            "(?:\\b(?:use|uses|using|prefers?|wants?|chose|in favou?r of|(?:switched|moved|migrated) to|(?:stored|built|written) (?:in|with))\\s"
                    + "|(?<![不再使])用(?!户)|换成|交给)\\s?+([a-z][\\w+#-]*+|\\p{IsHan}{2})");

    static ChoiceKeywords of(String sentence) {
        String text = ActionSentenceDetector.folded(sentence);
        Set<String> rejected = keywords(AGAINST, text);
        Set<String> favoured = keywords(FOR, AGAINST.matcher(text).replaceAll(","));
        return new ChoiceKeywords(favoured, rejected);
    }

    /** Whether the action asks for something that this sentence rules out. */
    boolean isViolatedBy(String action) {
        Set<String> asked = new HashSet<>(SubjectKeywords.of(action));
        asked.removeAll(of(action).rejected);
        return !Collections.disjoint(asked, rejected);
    }

    /**
     * Whether the action already agrees with this sentence. It must ask for nothing that the sentence rules out. It
     * must also either rule out the same thing, or name what the sentence chose over an alternative.
     */
    boolean isFollowedBy(String action) {
        boolean sameChoice = !rejected.isEmpty() && !Collections.disjoint(favoured, SubjectKeywords.of(action));
        boolean sameRefusal = !Collections.disjoint(rejected, of(action).rejected);
        return (sameChoice || sameRefusal) && !isViolatedBy(action);
    }

    private static Set<String> keywords(Pattern phrase, String text) {
        Set<String> keywords = new HashSet<>();
        phrase.matcher(text)
                .results()
                .map(found -> found.group(1))
                .forEach(words -> keywords.addAll(SubjectKeywords.of(words)));
        return keywords;
    }
}
