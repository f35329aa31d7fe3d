package dev.cairn.search.rank;

import dev.cairn.search.analysis.Analyser;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The known speakers that a query mentions by name.
 *
 * @param speakers the names, in the order in which the query mentions them
 * @param rest the query with the names removed
 */
record MentionedSpeakers(List<String> speakers, String rest) {
    /**
     * These words are not treated as names. Clients put them in a turn's name field, but a query that contains one
     * seldom means that speaker.
     */
    private static final Set<String> ROLES =
            Set.of("user", "assistant", "tool", "system", "human", "agent", "ai", "用户", "助手");

    /** A name needs this many characters, because a single letter or character usually means something else. */
    private static final int MIN_NAME_CHARS = 2;

    static MentionedSpeakers in(String query, Set<String> known) {
        String lowerCase = query.toLowerCase(Locale.ROOT);
        List<String> longestFirst = known.stream()
                .filter(name ->
                        name.strip().length() >= MIN_NAME_CHARS && !ROLES.contains(name.toLowerCase(Locale.ROOT)))
                .filter(name -> lowerCase.contains(name.toLowerCase(Locale.ROOT)))
                .sorted(Comparator.comparingInt(String::length).reversed().thenComparing(Comparator.naturalOrder()))
                .toList();
        Map<Integer, String> named = new TreeMap<>();
        String rest = query;
        for (String name : longestFirst) {
            Matcher mention = mentionOf(name, query.equals(lowerCase)).matcher(rest);
            if (mention.find()) {
                named.put(mention.start(), name);
                rest = mention.replaceAll(found -> " ".repeat(found.group().length()));
            }
        }
        return new MentionedSpeakers(
                List.copyOf(named.values()),
                named.isEmpty() ? query : rest.replaceAll(" +", " ").strip());
    }

    /**
     * Returns a pattern for the name. It matches case, to tell Will from will, unless the query or the name is all in
     * lower case.
     */
    private static Pattern mentionOf(String name, boolean lowerCaseQuery) {
        boolean anyCase = lowerCaseQuery || name.equals(name.toLowerCase(Locale.ROOT));
        String quoted = Pattern.quote(name);
        return Pattern.compile(
                Analyser.isUnspaced(name.codePointAt(0))
                        ? quoted
                        : "(?<![\\w\\p{IsLatin}\\p{IsCyrillic}])" + quoted
                                + "(?:['’]s?)?(?![\\w\\p{IsLatin}\\p{IsCyrillic}])",
                anyCase ? Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE : 0);
    }
}
