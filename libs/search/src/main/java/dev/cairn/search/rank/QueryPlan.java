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
 * What a query asks for, worked out before the legs run.
 *
 * @param original the query as it was asked
 * @param lexicalText what the lexical leg looks for
 * @param denseText what the dense leg embeds
 * @param speakers those whom the query names, in its order
 * @param times when the things that it asks about may have been said
 * @param named the days as the query names them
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
    /** A prompt lists only open items, and only if the classifier is this sure that it asks for them. */
    private static final double SURE_OF_OPEN_ITEMS = 0.3;

    /** From {@code from} until {@code to}, excluded. */
    public record Period(Instant from, Instant to) {}

    /** What the wording of a query shows about the results that are wanted. */
    public enum WordingCue {
        /** The query asks what the assistant said, as in "What did you recommend?" */
        ASSISTANTS_WORDS,
        /** The query is about the user, as in "Which editor do I use?" */
        THE_USER,
        /** The query asks for a time, as in "When did we move?" */
        A_TIME,
        /** The query has a time and no subject, as in "What did we talk about yesterday?" */
        ANYTHING_THEN,
        /**
         * Set with {@link #ANYTHING_THEN} when the other words are in a language whose question words are not known.
         */
        PERHAPS_A_SUBJECT,

        /** The text is a prompt to the agent and not a search, so the results are injected without being asked for. */
        UNASKED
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

    /** The same plan for a prompt. */
    public QueryPlan unasked() {
        Set<WordingCue> all = EnumSet.of(WordingCue.UNASKED);
        all.addAll(intents);
        // In a request, "I" and "you" say who is to act, and not whose words are wanted.
        all.removeAll(Set.of(WordingCue.THE_USER, WordingCue.ASSISTANTS_WORDS));
        // "Deploy it today" is short too. Only a question about earlier days brings all that was said on them.
        if (all.contains(WordingCue.PERHAPS_A_SUBJECT)
                && !(original.strip().matches("(?s).*[?？؟]")
                        && named.get(0).start().isBefore(now.toLocalDate()))) {
            all.removeAll(Set.of(WordingCue.ANYTHING_THEN, WordingCue.PERHAPS_A_SUBJECT));
        }
        return new QueryPlan(original, lexicalText, denseText, now, speakers, times, named, all, QueryKind.UNKNOWN);
    }

    /**
     * Returns the plan with the kind that the classifier found, unless the wording has already shown what is wanted.
     */
    public QueryPlan ofKind(QueryKind shown) {
        // A question about a time or a named person has other answers than a project's rules.
        boolean mayList = times.isEmpty()
                && speakers.isEmpty()
                && (!asksFor(WordingCue.UNASKED)
                        || (shown.listed() == PassageTrait.OPEN && shown.sureness() >= SURE_OF_OPEN_ITEMS));
        QueryKind known = mayList ? shown : new QueryKind(null, 0, shown.aboutWork());
        return kind.listed() != null
                ? this
                : new QueryPlan(original, lexicalText, denseText, now, speakers, times, named, intents, known);
    }

    /** Whether the time is on one of the very days that the query names. */
    boolean namesDayOf(Instant time) {
        return covers(named, time);
    }

    public boolean asksFor(WordingCue intent) {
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
