package dev.cairn.search.rank.time;

import java.time.LocalDate;
import java.time.YearMonth;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Resolves relative dates in a quote, such as "last week", against the day on which the quote was said. */
public final class RelativeDates {
    /**
     * Matches only unambiguous phrases. A bare "Friday" may be past or future, and "the last week of May" is not
     * relative.
     */
    private static final Pattern PHRASE = Pattern.compile(
            "(?i)\\b(?:(?:day (?:before|after) )?(?:yesterday|tomorrow)|(?<!the )(?:last|next) (?:week|month|year)(?! of)"
                    + "|(?<!the )last (?:weekend|night|(?:mon|tues|wednes|thurs|fri|satur|sun)day)"
                    + "|(?:\\d{1,3}|a|one|two|three|four|five|six|seven|eight|nine|ten) (?:day|week|month|year)s? ago)\\b"
                    + "|昨[天晚]|明天|(?<![目当之以提大])前天|去年|明年|(?<![上下])(?:上周[一二三四五六日末]?|下周(?![一二三四五六日末])|[上下]个月)"
                    + "|[\\d一二两三四五六七八九十]{1,3} ?(?:天|周|个月|年)前");

    /**
     * Every match of {@link #PHRASE} contains one of these strings. Few texts contain any, and looking for them is much
     * faster than running the pattern.
     */
    private static final List<String> CUES =
            List.of("yesterday", "tomorrow", "last ", "next ", " ago", "昨", "明", "前", "去年", "上", "下");

    /**
     * A match of {@link #PHRASE} lies within this many characters of the string from {@link #CUES} that it contains.
     */
    private static final int MAX_PHRASE_CHARS = 20;

    private static final int MAX_SHOWN = 2;

    private RelativeDates() {}

    /**
     * Returns an explanation to append to the text, such as {@code " (yesterday = 2024-02-29)"}, or an empty string.
     */
    public static String explain(String text, LocalDate said) {
        String lower = text.toLowerCase(Locale.ROOT);
        int first = text.length();
        int last = -1;
        for (String cue : CUES) {
            int at = lower.indexOf(cue);
            if (at >= 0) {
                first = Math.min(first, at);
                last = Math.max(last, lower.lastIndexOf(cue));
            }
        }
        if (last < 0) {
            return "";
        }
        // Lower-casing can lengthen the text and shift offsets, so the search starts that much earlier.
        int from = Math.max(0, first - MAX_PHRASE_CHARS - (lower.length() - text.length()));
        String meanings = PHRASE.matcher(text)
                .region(from, Math.min(text.length(), last + MAX_PHRASE_CHARS))
                .useTransparentBounds(true)
                .results()
                .map(MatchResult::group)
                .distinct()
                .flatMap(phrase -> resolve(phrase, said).map(days -> phrase + " = " + written(days)).stream())
                .limit(MAX_SHOWN)
                .collect(Collectors.joining("; "));
        return meanings.isEmpty() ? "" : " (" + meanings + ")";
    }

    private static Optional<DayRange> resolve(String phrase, LocalDate said) {
        return switch (phrase.toLowerCase(Locale.ROOT)) {
            case "tomorrow", "明天" -> Optional.of(DayRange.ago(said, -1, ChronoUnit.DAYS));
            case "day after tomorrow" -> Optional.of(DayRange.ago(said, -2, ChronoUnit.DAYS));
            case "next week", "下周" -> Optional.of(DayRange.ago(said, -1, ChronoUnit.WEEKS));
            case "next month", "下个月" -> Optional.of(DayRange.ago(said, -1, ChronoUnit.MONTHS));
            case "next year", "明年" -> Optional.of(DayRange.ago(said, -1, ChronoUnit.YEARS));
            default -> MentionedDates.ofPhrase(phrase, said);
        };
    }

    private static String written(DayRange days) {
        LocalDate start = days.start();
        if (days.equals(DayRange.containing(start, ChronoUnit.YEARS))) {
            return String.valueOf(start.getYear());
        }
        if (days.equals(DayRange.containing(start, ChronoUnit.MONTHS))) {
            return YearMonth.from(start).toString();
        }
        LocalDate last = days.end().minusDays(1);
        return last.equals(start) ? start.toString() : start + " to " + last;
    }
}
