package dev.cairn.search.rank.time;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The dates and periods that a query names, in English or Chinese.
 *
 * @param days in the order they are named
 * @param rest the query without them
 */
public record NamedTimes(List<Days> days, String rest) {
    private static final List<TimePhrase> PHRASES = Stream.concat(
                    ChineseTimes.PHRASES.stream(), EnglishTimes.PHRASES.stream())
            .toList();

    private static final Pattern RANGE = Pattern.compile("(?i) ?(?:to|until|through|[-–~到至]) ?");

    /** Stands in for a phrase that has been read, so that no looser phrase reads part of it again. */
    private static final String READ = "\0";

    private record Mention(int end, Days days) {}

    public static NamedTimes in(String query, LocalDate today) {
        StringBuilder unread = new StringBuilder(query);
        Map<Integer, Mention> mentions = new TreeMap<>();
        for (TimePhrase phrase : PHRASES) {
            Matcher match = phrase.pattern().matcher(unread.toString());
            while (match.find()) {
                meaning(phrase, match, today).ifPresent(days -> {
                    mentions.put(match.start(), new Mention(match.end(), days));
                    unread.replace(match.start(), match.end(), READ.repeat(match.end() - match.start()));
                });
            }
        }
        return new NamedTimes(joined(mentions, query, today), unread.toString().replace(READ, " "));
    }

    private static Optional<Days> meaning(TimePhrase phrase, Matcher match, LocalDate today) {
        try {
            return Optional.of(phrase.meaning().apply(match, today));
        } catch (DateTimeException e) {
            // "February 31" names no time, and is searched for as words.
            return Optional.empty();
        }
    }

    /** Makes one period of "from A to B", of "between A and B" and of "since A". */
    private static List<Days> joined(Map<Integer, Mention> mentions, String query, LocalDate today) {
        List<Days> periods = new ArrayList<>();
        int previousEnd = 0;
        boolean between = false;
        for (Map.Entry<Integer, Mention> entry : mentions.entrySet()) {
            String before = query.substring(previousEnd, entry.getKey()).toLowerCase(Locale.ROOT);
            Days days = entry.getValue().days();
            previousEnd = entry.getValue().end();
            if (!periods.isEmpty() && (RANGE.matcher(before).matches() || (between && before.equals(" and ")))) {
                periods.add(periods.remove(periods.size() - 1).through(days));
            } else if (before.endsWith("since ") || query.startsWith("以来", previousEnd)) {
                periods.add(days.untilToday(today));
            } else {
                periods.add(days);
            }
            between = before.endsWith("between ");
        }
        return List.copyOf(periods);
    }
}
