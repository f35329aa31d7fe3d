package dev.cairn.search.rank;

import dev.cairn.core.archive.Role;
import dev.cairn.core.archive.ToolCallLabel;
import dev.cairn.search.rank.QueryPlan.WordingCue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Adjusts each passage's score for the turns around it, and for its speaker, time, length and wording. The bonuses are
 * on a scale where the best match scores about 1 before they are added.
 */
final class PassageSignals {
    /** The bonus for a passage that was said at a time that the query names. */
    static final double PERIOD = 0.6;

    /**
     * A passage gains this share of the next turn's match score, and {@link #PREVIOUS_TURN} of the previous turn's. The
     * next turn counts for more, because a reply repeats the subject of what it answers.
     */
    private static final double NEXT_TURN = 0.4;

    private static final double PREVIOUS_TURN = 0.2;

    /** Replaces {@link #PREVIOUS_TURN} if that turn asks a question, since an answer often shares no words with it. */
    private static final double PREVIOUS_QUESTION = 0.4;

    /**
     * A passage gains this share of the match score of the turn two before it, and {@link #TWO_AFTER} of the turn two
     * after it. Those turns usually have the same speaker and subject.
     */
    private static final double TWO_BEFORE = 0.25;

    private static final double TWO_AFTER = 0.1;

    /** A passage gains this share of its session's best score, since a session tends to stay on one subject. */
    private static final double SESSION = 0.4;

    /**
     * A passage gains this share of the best match score in its exchange (a user's prompt with the tool calls and
     * replies that follow). Only turns over {@link #NEIGHBOUR_LINES} away count, as nearer ones are covered above.
     */
    private static final double EXCHANGE = 0.3;

    private static final int NEIGHBOUR_LINES = 2;

    /**
     * The bonus for a passage from the exact days that the query names. It comes on top of {@link #PERIOD}, which also
     * covers a few days around them.
     */
    private static final double NAMED_DAY = 0.3;

    /** The bonus for a passage of the kind that the query asks to list: unfinished work, a user's rule or a refusal. */
    private static final double LISTED = 1.2;

    /**
     * The factor on the score of a tool call's summary line, such as "[ran] make test". The next two are the factors
     * for a tool's output, and for the summary line of a call that only reads.
     */
    private static final double TOOL_NOTE = 0.85;

    private static final double TOOL_OUTPUT = 0.65;
    private static final double TOOL_READ = 0.45;

    /** A command that succeeded after a failed one weighs more, because it shows the way that works. */
    private static final double WORKING_COMMAND = 1.1;

    private static final double ONLY_SPEAKER_NAMED = 0.6;

    /**
     * The bonus for passages by the first of several speakers that the query names. In "What did Ana tell Bo?" the
     * answer was probably said by Ana.
     */
    private static final double FIRST_SPEAKER_NAMED = 0.2;

    /**
     * The bonus for each sign that a passage states a fact, such as being in the first person. The same amount is
     * subtracted if the passage ends in a question.
     */
    private static final double WORDING = 0.1;

    private static final double DATED_WHEN_ASKED = 0.2;
    private static final int OPENING_LINES = 2;

    /** The factor for assistants and tools, which write far more than users and mostly restate them. */
    private static final double NOT_THE_USER = 0.7;

    private static final double NOT_THE_USER_WHEN_ASKED_OF_THEMSELVES = 0.5;

    private static final double ASSISTANT_WHEN_ASKED_FOR = 1.2;

    /** Sets the penalty for length. A passage of this many characters keeps about 70% of its score. */
    private static final double LONG_CHARS = 600;

    /** The factor on every passage of a turn except its best, so that the results cover more different turns. */
    private static final double SAME_TURN = 0.5;

    /** The factor for passages after a turn's first, which are harder to understand alone. */
    private static final double LATER_IN_TURN = 0.8;

    private static final double ALL_WORDS = 0.95;

    private record TurnPosition(long session, int line) {
        static TurnPosition of(PassageCandidate passage) {
            return new TurnPosition(passage.sessionId(), passage.line());
        }

        static TurnPosition exchangeOf(PassageCandidate passage) {
            return new TurnPosition(passage.sessionId(), passage.exchange());
        }

        TurnPosition plus(int lines) {
            return new TurnPosition(session, line + lines);
        }
    }

    private final QueryPlan plan;
    private final List<PassageCandidate> passages;
    private final Map<Long, Score> matched;
    private final Map<TurnPosition, Double> bestOfTurn = new HashMap<>();
    private final Map<Long, Double> bestOfSession = new HashMap<>();
    private final Map<TurnPosition, List<PassageCandidate>> exchanges = new HashMap<>();
    private final Set<TurnPosition> questions = new HashSet<>();
    private final Set<TurnPosition> identifiers = new HashSet<>();

    /** {@code matched} contains, by entry id, the scores of the passages that match by themselves. */
    PassageSignals(QueryPlan plan, List<PassageCandidate> passages, Map<Long, Score> matched) {
        this.passages = passages;
        this.plan = plan;
        this.matched = matched;
        for (PassageCandidate passage : passages) {
            Score score = matched.get(passage.entryId());
            if (score == null) {
                continue;
            }
            bestOfTurn.merge(TurnPosition.of(passage), score.total(), Math::max);
            bestOfSession.merge(passage.sessionId(), score.total(), Math::max);
            exchanges
                    .computeIfAbsent(TurnPosition.exchangeOf(passage), place -> new ArrayList<>())
                    .add(passage);
            if (passage.match().exactIdentifier()) {
                identifiers.add(TurnPosition.of(passage));
            }
            if (passage.has(PassageTrait.HOLDS_QUESTION)) {
                questions.add(TurnPosition.of(passage));
            }
        }
    }

    /** Scores the passages that match the query, and those that are near a match or in the same exchange as one. */
    List<Score> scores() {
        Map<TurnPosition, List<Score>> byTurn = new HashMap<>();
        for (PassageCandidate passage : passages) {
            Score match = matched.get(passage.entryId());
            double neighbours = neighbours(TurnPosition.of(passage));
            double exchange = exchange(passage);
            if (match != null || (neighbours + exchange > 0 && !plan.hasCue(WordingCue.TIME_ONLY))) {
                Score score = (match == null ? new Score(passage.entryId()) : match)
                        .add(Signal.NEIGHBOURS, neighbours)
                        .add(Signal.EXCHANGE, exchange)
                        .add(Signal.SESSION, SESSION * bestOfSession.getOrDefault(passage.sessionId(), 0.0))
                        .add(Signal.SPEAKER, speaker(passage))
                        .add(Signal.PERIOD, period(passage))
                        .add(Signal.LISTED, LISTED * plan.kind().wants(passage))
                        .add(Signal.WORDING, plan.hasCue(WordingCue.PROMPT) ? 0 : wording(passage))
                        .times(Signal.ROLE, unlessComplete(passage, role(passage)))
                        .times(Signal.LENGTH, unlessComplete(passage, 1 / Math.hypot(1, passage.length() / LONG_CHARS)))
                        .times(Signal.SAME_TURN, unlessComplete(passage, passage.ordinal() > 0 ? LATER_IN_TURN : 1));
                byTurn.computeIfAbsent(TurnPosition.of(passage), place -> new ArrayList<>())
                        .add(score);
            }
        }
        List<Score> scores = new ArrayList<>();
        for (List<Score> ofOneTurn : byTurn.values()) {
            ofOneTurn.sort(CandidateScorer.BEST_FIRST);
            ofOneTurn.subList(1, ofOneTurn.size()).forEach(score -> score.times(Signal.SAME_TURN, SAME_TURN));
            scores.addAll(ofOneTurn);
        }
        return scores;
    }

    /** Returns the factor, but at least 1 for a passage that has all of the query's words. */
    private static double unlessComplete(PassageCandidate passage, double factor) {
        return passage.match().termShare() >= ALL_WORDS ? Math.max(1, factor) : factor;
    }

    private double neighbours(TurnPosition place) {
        return (questions.contains(place.plus(-1)) ? PREVIOUS_QUESTION : PREVIOUS_TURN) * matchAt(place.plus(-1))
                + NEXT_TURN * matchAt(place.plus(1))
                + TWO_BEFORE * matchAt(place.plus(-2))
                + TWO_AFTER * matchAt(place.plus(2));
    }

    /**
     * Returns the bonus for a passage that was said at a time that the query names. For a user's prompt with a subject,
     * only {@link #NAMED_DAY} applies, since a time there is usually part of the task ("ship it today").
     */
    private double period(PassageCandidate passage) {
        boolean asked = !plan.hasCue(WordingCue.PROMPT) || plan.hasCue(WordingCue.TIME_ONLY);
        return (asked && plan.namesTimeOf(passage.at()) ? PERIOD : 0) + (plan.namesDayOf(passage.at()) ? NAMED_DAY : 0);
    }

    private double exchange(PassageCandidate passage) {
        double best = 0;
        for (PassageCandidate other : inExchange(passage)) {
            if (Math.abs(other.line() - passage.line()) > NEIGHBOUR_LINES) {
                best = Math.max(best, matchAt(TurnPosition.of(other)));
            }
        }
        return EXCHANGE * best;
    }

    private List<PassageCandidate> inExchange(PassageCandidate passage) {
        return exchanges.getOrDefault(TurnPosition.exchangeOf(passage), List.of());
    }

    private double tool(PassageCandidate passage) {
        ToolCallLabel note = passage.note();
        if (note == null) {
            return TOOL_OUTPUT;
        }
        if (note == ToolCallLabel.RAN
                && inExchange(passage).stream()
                        .anyMatch(other -> other.note() == ToolCallLabel.FAILED && other.line() < passage.line())) {
            return WORKING_COMMAND;
        }
        return note == ToolCallLabel.USED ? TOOL_READ : TOOL_NOTE;
    }

    private double matchAt(TurnPosition place) {
        return bestOfTurn.getOrDefault(place, 0.0);
    }

    private double speaker(PassageCandidate passage) {
        if (plan.speakers().isEmpty() || !plan.speakers().get(0).equalsIgnoreCase(passage.speaker())) {
            return 0;
        }
        return plan.speakers().size() == 1 ? ONLY_SPEAKER_NAMED : FIRST_SPEAKER_NAMED;
    }

    private double wording(PassageCandidate passage) {
        int signs = (passage.has(PassageTrait.FIRST_PERSON) ? 1 : 0)
                + (passage.line() <= OPENING_LINES ? 1 : 0)
                + (passage.has(PassageTrait.DATED) && !plan.speakers().isEmpty() ? 1 : 0)
                - (passage.has(PassageTrait.ENDS_IN_QUESTION) ? 1 : 0);
        return WORDING * signs
                + (passage.has(PassageTrait.DATED) && plan.hasCue(WordingCue.ASKS_WHEN) ? DATED_WHEN_ASKED : 0);
    }

    private double role(PassageCandidate passage) {
        if (passage.role() == Role.USER) {
            return 1;
        }
        if (passage.role() == Role.ASSISTANT && plan.hasCue(WordingCue.ASSISTANTS_WORDS)) {
            return ASSISTANT_WHEN_ASKED_FOR;
        }
        // The turn after an exact identifier match is not marked down. Whoever searches for an error code wants the
        // reply to that error too.
        if (identifiers.contains(TurnPosition.of(passage).plus(-1))) {
            return 1;
        }
        return (plan.hasCue(WordingCue.ABOUT_USER) ? NOT_THE_USER_WHEN_ASKED_OF_THEMSELVES : NOT_THE_USER)
                * (passage.role() == Role.TOOL ? tool(passage) : 1);
    }
}
