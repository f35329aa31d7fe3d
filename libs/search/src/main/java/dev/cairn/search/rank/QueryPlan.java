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
 * @param speakers the speakers that the query mentions, in that order
 * @param times the periods in which the answer may have been said, which may be a few days wider than {@code named}
 * @param named the exact periods that the query mentions
 */
public record QueryPlan(
        String original,
        String lexicalText,
        ZonedDateTime now,
        List<String> speakers,
        List<DayRange> times,
        List<DayRange> named,
        Set<WordingCue> intents,
        QueryKind kind) {
    /**
     * The confidence that {@link QueryKindClassifier} needs before a user's prompt is treated as asking for a list of
     * unfinished work. A prompt never gets any other kind of list.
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
         * Set together with {@link #TIME_ONLY} when that is only a guess. The query is in a language whose question
         * words the parser does not know, so its few other words may be a subject.
         */
        MAY_HAVE_SUBJECT,

        /** The text is a user's prompt to the agent, not a search. A hook gives the agent the results unasked. */
        PROMPT
    }

    /** Plans the query without interpreting it, for a search by keywords alone or vectors alone. */
    public static QueryPlan literal(String query, ZonedDateTime now) {
        return new QueryPlan(query, query, now, List.of(), List.of(), List.of(), Set.of(), QueryKind.UNKNOWN);
    }

    /**
     * Returns the first of {@code times} as instants, or null if there is none. An extra vector search is run within
     * that period.
     */
    public @Nullable Period period() {
        return times.isEmpty()
                ? null
                : new Period(
                        times.get(0).start().atStartOfDay(now.getZone()).toInstant(),
                        times.get(0).end().atStartOfDay(now.getZone()).toInstant());
    }

    /** Returns this plan adapted to a user's prompt, for which a hook gives the agent the results unasked. */
    public QueryPlan forPrompt() {
        Set<WordingCue> all = EnumSet.of(WordingCue.PROMPT);
        all.addAll(intents);
        // In a request, "I" and "you" say who is to act, and not whose words are wanted.
        all.removeAll(Set.of(WordingCue.ABOUT_USER, WordingCue.ASSISTANTS_WORDS));
        // Drops the guess that the prompt asks only about a time, unless it is a question about earlier days. A request
        // like "Deploy it today" also has a time and few words, but wants no list of that day's turns.
        if (all.contains(WordingCue.MAY_HAVE_SUBJECT)
                && !(original.strip().matches("(?s).*[?？؟]")
                        && named.get(0).start().isBefore(now.toLocalDate()))) {
            all.removeAll(Set.of(WordingCue.TIME_ONLY, WordingCue.MAY_HAVE_SUBJECT));
        }
        return new QueryPlan(original, lexicalText, now, speakers, times, named, all, QueryKind.UNKNOWN);
    }

    /**
     * Returns the plan with the kind of question that {@link QueryKindClassifier} found. The plan is unchanged if the
     * query's wording already asked for a list.
     */
    public QueryPlan ofKind(QueryKind shown) {
        // Lists (of rules, refusals or unfinished work) are not given for a query that names a time or a speaker. A
        // user's prompt can get only the list of unfinished work, and only if it clearly asks for that.
        boolean mayList = times.isEmpty()
                && speakers.isEmpty()
                && (!hasCue(WordingCue.PROMPT)
                        || (shown.listed() == PassageTrait.OPEN && shown.confidence() >= SURE_OF_OPEN_ITEMS));
        QueryKind known = mayList ? shown : new QueryKind(null, 0, shown.aboutWork());
        return kind.listed() != null
                ? this
                : new QueryPlan(original, lexicalText, now, speakers, times, named, intents, known);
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
