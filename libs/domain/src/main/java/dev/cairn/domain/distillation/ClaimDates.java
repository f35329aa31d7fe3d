package dev.cairn.domain.distillation;

import dev.cairn.core.memory.Kind;
import dev.cairn.core.text.Times;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The period in which a claim (a memory that a model proposed) is valid. The model's dates are checked against the time
 * of the conversation, because models tend to count "last week" from their own idea of today.
 *
 * @param expiresAt the end of the period, if that was still in the future when the claim was said
 * @param ended whether the period was already over when the claim was said
 */
record ClaimDates(Instant validFrom, @Nullable Instant expiresAt, boolean ended) {
    /** A start date may be at most this far in the future, unless the quote names its year. */
    private static final Duration HORIZON = Duration.ofDays(366);

    private static final Pattern AHEAD = PhrasePattern.of(
            "next|tomorrow|will|starting|starts|from|effective|as of|going to|in \\w+ (days?|weeks?|months?)",
            "下(个?月|周|星期|季度)|明[天年]|后天|将|起|开始");
    private static final Pattern RELATIVE = PhrasePattern.of(
            "yesterday|tomorrow|tonight|(last|next|this) (week(end)?|month|year|\\w+day)|(days?|weeks?|months?|years?) ago",
            "(?<chinese>[昨明前后]天|[上下本这]个?(周|星期|月)|[去明今]年)");
    private static final Pattern YEAR = Pattern.compile("(?<!\\d)(19|20)\\d\\d(?!\\d)");

    static ClaimDates of(ProposedMemory claim, Kind kind, Instant said, ZoneId zone, String quoted) {
        Instant from = Times.find(claim.validFrom(), zone).orElse(null);
        Instant to = Times.find(claim.validTo(), zone)
                .map(time -> endOfDay(time.atZone(zone)))
                .orElse(null);
        if (from != null && to != null && !from.isBefore(to)) {
            return new ClaimDates(said, null, false);
        }
        if (kind == Kind.EPISODE) {
            // An episode never expires, because it stays true that the event happened or was planned.
            Instant event = Times.find(claim.eventDate(), zone).orElse(from);
            return new ClaimDates(
                    event != null && day(event, zone).isBefore(day(said, zone)) ? event : said, null, false);
        }
        if (to != null && !to.isAfter(said)) {
            // The period was over when the claim was said, so the claim is history and gets no expiry. If the model
            // gave no start, the period's last day is used.
            return new ClaimDates(
                    from != null ? from : to.atZone(zone).minusDays(1).toInstant(), null, true);
        }
        return new ClaimDates(from != null && isCredible(from, said, zone, quoted) ? from : said, to, false);
    }

    /** Appends the date to a claim that has a relative date such as "yesterday" and no year, so that it stays true. */
    static String withDateSaid(String content, LocalDate said) {
        Matcher relative = RELATIVE.matcher(content);
        if (!relative.find() || YEAR.matcher(content).find()) {
            return content;
        }
        return content + (relative.group("chinese") == null ? " (said on " + said + ")" : "（说于 " + said + "）");
    }

    /**
     * Returns whether to use the model's start date. An earlier day than the conversation's is always used. A later day
     * is used if the quote names its year, or speaks of the future and the day is within a year. The same day is not
     * used, because its midnight would sort before the facts that the claim replaces.
     */
    private static boolean isCredible(Instant from, Instant said, ZoneId zone, String quoted) {
        if (!day(from, zone).isAfter(day(said, zone))) {
            return day(from, zone).isBefore(day(said, zone));
        }
        return quoted.contains(Integer.toString(day(from, zone).getYear()))
                || (from.isBefore(said.plus(HORIZON)) && AHEAD.matcher(quoted).find());
    }

    /** Moves a date without a time to the end of that day, because "until Friday" includes Friday. */
    private static Instant endOfDay(ZonedDateTime time) {
        return (time.equals(time.truncatedTo(ChronoUnit.DAYS)) ? time.plusDays(1) : time).toInstant();
    }

    private static LocalDate day(Instant time, ZoneId zone) {
        return LocalDate.ofInstant(time, zone);
    }
}
