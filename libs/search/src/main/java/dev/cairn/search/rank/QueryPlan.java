package dev.cairn.search.rank;

import dev.cairn.core.text.Times;
import dev.cairn.search.rank.time.DayRange;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A parsed query, with the texts to search for and the hints for ranking.
 *
 * @param original the query as it was asked
 * @param lexicalText the text for keyword search
 * @param denseText the text that vector search embeds
 * @param speakers the speakers that the query mentions, in that order
 * @param times the periods in which the answer may have been said, which may be a few days wider than {@code named}
 * @param named the exact periods that the query mentions
 */
public record QueryPlan(
        String original,
        String lexicalText,
        String denseText,
        ZonedDateTime now,
        List<String> speakers,
        List<DayRange> times,
        List<DayRange> named,
        Set<WordingCue> intents,
        QueryKind kind) {
    /**
     * For a prompt, only open items are ever listed, and only if the classifier has this confidence that they are asked
     * for.
     */
    private static final double SURE_OF_OPEN_ITEMS = 0.3;

    /** A period of time that includes {@code from} and excludes {@code to}. */
    public record Period(Instant from, Instant to) {}

    /** A hint in a query's wording about which results are wanted. */
    public enum WordingCue {
        /** The query asks what the assistant said, as in "What did you recommend?" */
        ASSISTANTS_WORDS,
        /** The query is about the user, as in "Which editor do I use?" */
        ABOUT_USER,
        /** The query asks for a time, as in "When did we move?" */
        ASKS_WHEN,
        /** The query has a time and no subject, as in "What did we talk about yesterday?" */
        TIME_ONLY,
        /**
         * Set with {@link #TIME_ONLY} when the other words are in a language whose question words are not known.
         */
        MAY_HAVE_SUBJECT,

        /** The text is a prompt to the agent and not a search, so the results are injected without being asked for. */
        PROMPT
    }

    /** Plans the query without interpreting it, for a search by keywords alone or vectors alone. */
    public static QueryPlan literal(String query, ZonedDateTime now) {
        return new QueryPlan(query, query, query, now, List.of(), List.of(), List.of(), Set.of(), QueryKind.UNKNOWN);
    }

    /** Returns the first period that the query names. Its passages get an extra search of their own. */
    public @Nullable Period period() {
        return times.isEmpty()
                ? null
                : new Period(
                        times.get(0).start().atStartOfDay(now.getZone()).toInstant(),
                        times.get(0).end().atStartOfDay(now.getZone()).toInstant());
    }

    /** Adapts the plan to a prompt, whose results are injected without being asked for. */
    public QueryPlan forPrompt() {
        Set<WordingCue> all = EnumSet.of(WordingCue.PROMPT);
        all.addAll(intents);
        // In a request, "I" and "you" say who is to act, and not whose words are wanted.
        all.removeAll(Set.of(WordingCue.ABOUT_USER, WordingCue.ASSISTANTS_WORDS));
        // "Deploy it today" also has a time and few words. Only a question about earlier days should list everything
        // from those days.
        if (all.contains(WordingCue.MAY_HAVE_SUBJECT)
                && !(original.strip().matches("(?s).*[?？؟]")
                        && named.get(0).start().isBefore(now.toLocalDate()))) {
            all.removeAll(Set.of(WordingCue.TIME_ONLY, WordingCue.MAY_HAVE_SUBJECT));
        }
        return new QueryPlan(original, lexicalText, denseText, now, speakers, times, named, all, QueryKind.UNKNOWN);
    }

    /**
     * Returns the plan with the kind that the classifier found, unless the wording has already shown what is wanted.
     */
    public QueryPlan ofKind(QueryKind shown) {
        // A question about a time or a named person is not answered by a list of the project's rules.
        boolean mayList = times.isEmpty()
                && speakers.isEmpty()
                && (!hasCue(WordingCue.PROMPT)
                        || (shown.listed() == PassageTrait.OPEN && shown.confidence() >= SURE_OF_OPEN_ITEMS));
        QueryKind known = mayList ? shown : new QueryKind(null, 0, shown.aboutWork());
        return kind.listed() != null
                ? this
                : new QueryPlan(original, lexicalText, denseText, now, speakers, times, named, intents, known);
    }

    /** Whether the time is on one of the exact days that the query names. */
    boolean namesDayOf(Instant time) {
        return covers(named, time);
    }

    public boolean hasCue(WordingCue intent) {
        return intents.contains(intent);
    }

    boolean namesStartOf(MemoryCandidate memory) {
        return times.stream().anyMatch(days -> days.covers(Times.validityDate(memory.validFrom(), now.getZone())));
    }

    boolean namesTimeOf(Instant time) {
        return covers(times, time);
    }

    private boolean covers(List<DayRange> periods, Instant time) {
        for (DayRange days : periods) {
            if (days.covers(LocalDate.ofInstant(time, now.getZone()))) {
                return true;
            }
        }
        return false;
    }
}
