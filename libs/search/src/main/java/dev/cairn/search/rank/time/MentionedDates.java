package dev.cairn.search.rank.time;

import dev.cairn.search.analysis.TextLanguages;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The dates and periods that a query mentions.
 *
 * @param days the periods, in the order in which the query mentions them
 * @param rest the query with the dates removed
 * @param inOtherLanguage whether the dates occur in a sentence that is neither English nor Chinese
 */
public record MentionedDates(List<DayRange> days, String rest, boolean inOtherLanguage) {
    /**
     * The words for "since" in several languages, without accents. They and the words for "until" below are listed by
     * hand, because the ICU locale data behind {@link TimeWords} lacks them.
     */
    static final String SINCE_WORDS = "since|seit|seit dem|desde|desde el|depuis|depuis le|dal|sinds|sedan|со?|منذ";

    static final String RANGE_WORDS = "to|until|through|bis|bis zum|hasta|hasta el|al?|au|ate|tot|по|до";

    private static final List<TimePhrase> PHRASES = Stream.concat(
                    ChineseDatePatterns.PHRASES.stream(), EnglishDatePatterns.PHRASES.stream())
            .toList();

    private static final Pattern RANGE = Pattern.compile(" ?(?:" + RANGE_WORDS + "|[-–~到至]|から|부터) ?");
    private static final Pattern SINCE_BEFORE =
            Pattern.compile("(?<!\\p{IsLatin}|\\p{IsCyrillic})(?:" + SINCE_WORDS + ") \\z");
    private static final Pattern SINCE_AFTER = Pattern.compile("以来|以降| ?이후");

    /** Matches Arabic's short vowels, and the marks that set the direction of writing. */
    private static final Pattern VOWEL_MARKS = Pattern.compile("[\\u064B-\\u065F\\u200E\\u200F]");

    private record DateMention(int start, int end, DayRange days, boolean local) {}

    public static MentionedDates in(String written, LocalDate today) {
        String query = withoutVowelMarks(written);
        String folded = OtherLanguageDatePatterns.folded(query);
        TextLanguages languages = new TextLanguages(query);
        List<DateMention> found = new ArrayList<>();
        PHRASES.forEach(phrase -> find(phrase, query, today, false, found));
        for (OtherLanguageDatePatterns language : OtherLanguageDatePatterns.ALL) {
            language.phrasesFor(languages).forEach(phrase -> find(phrase, folded, today, true, found));
        }
        // Sorts the longest phrases first. Where two overlap, the longer is kept, since it is the more exact.
        found.sort(Comparator.comparingInt(mention -> mention.start() - mention.end()));
        BitSet read = new BitSet();
        StringBuilder rest = new StringBuilder(query);
        List<DateMention> mentions = new ArrayList<>();
        for (DateMention mention : found) {
            if (read.get(mention.start(), mention.end()).isEmpty()) {
                read.set(mention.start(), mention.end());
                rest.replace(mention.start(), mention.end(), " ".repeat(mention.end() - mention.start()));
                mentions.add(mention);
            }
        }
        mentions.sort(Comparator.comparingInt(DateMention::start));
        return new MentionedDates(
                joined(mentions, folded, today),
                rest.toString(),
                mentions.stream()
                        .anyMatch(mention -> mention.local()
                                || OtherLanguageDatePatterns.ALL.stream()
                                        .anyMatch(language -> language.isShownBy(languages))));
    }

    /**
     * Parses one English or Chinese date phrase. It first tries to match the whole text, which is much faster than
     * searching in it.
     */
    static Optional<DayRange> ofPhrase(String text, LocalDate today) {
        for (TimePhrase phrase : PHRASES) {
            Matcher match = phrase.pattern().matcher(text);
            if (match.matches()) {
                return meaning(phrase, match, today);
            }
        }
        return in(text, today).days().stream().findFirst();
    }

    static String withoutVowelMarks(String text) {
        return VOWEL_MARKS.matcher(text).replaceAll("");
    }

    private static void find(TimePhrase phrase, String query, LocalDate today, boolean local, List<DateMention> found) {
        Matcher match = phrase.pattern().matcher(query);
        while (match.find()) {
            meaning(phrase, match, today)
                    .ifPresent(days -> found.add(new DateMention(match.start(), match.end(), days, local)));
        }
    }

    private static Optional<DayRange> meaning(TimePhrase phrase, Matcher match, LocalDate today) {
        try {
            return Optional.of(phrase.meaning().apply(match, today));
        } catch (DateTimeException e) {
            // "February 31" names no time, and is searched for as words.
            return Optional.empty();
        }
    }

    /** Turns each "from A to B", "between A and B" and "since A" into a single period. */
    private static List<DayRange> joined(List<DateMention> mentions, String query, LocalDate today) {
        List<DayRange> periods = new ArrayList<>();
        int previousEnd = 0;
        boolean between = false;
        for (DateMention mention : mentions) {
            String before = query.substring(previousEnd, mention.start()).toLowerCase(Locale.ROOT);
            DayRange days = mention.days();
            previousEnd = mention.end();
            if (!periods.isEmpty() && (RANGE.matcher(before).matches() || (between && before.equals(" and ")))) {
                periods.add(periods.remove(periods.size() - 1).through(days));
            } else if (SINCE_BEFORE.matcher(before).find()
                    || SINCE_AFTER.matcher(query.substring(previousEnd)).lookingAt()) {
                periods.add(days.untilToday(today));
            } else {
                periods.add(days);
            }
            between = before.endsWith("between ");
        }
        return List.copyOf(periods);
    }
}
