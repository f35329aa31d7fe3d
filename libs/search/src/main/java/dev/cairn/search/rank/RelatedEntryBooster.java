package dev.cairn.search.rank;

import dev.cairn.core.archive.Role;
import dev.cairn.core.archive.ToolCallLabel;
import dev.cairn.search.rank.LaterEntryLinker.EntryLink;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Raises the entries that must be read with a top hit, because the hit alone could mislead. They are of two kinds. A
 * "later statement" is a newer memory or user's turn on the same subject. A turn that "completes" a hit is its other
 * half, such as the answer to a question. {@code forPrompt} means that the query is a user's prompt, whose results a
 * hook gives the agent unasked.
 */
final class RelatedEntryBooster {
    /** The turns that complete a hit are raised for this many top hits. */
    private static final int COMPLETED = 6;

    /**
     * Within this many top hits, the user's answer to an assistant's proposal is ranked just above the proposal, so
     * that the proposal is never shown alone. About this many hits fit in the text that an agent is given.
     */
    private static final int PROPOSALS = 30;

    /** Later statements are looked for on behalf of this many top hits, counting only memories and users' turns. */
    private static final int FOLLOWED = 8;

    /**
     * In an ordinary search, a later statement is raised only if its {@link EntryLink#similarity} reaches this. The bar
     * is higher than for a prompt, since a search has room to show most weaker ones without raising them.
     */
    private static final double SAME_SUBJECT_FOR_SEARCH = 3.2;

    /** Like {@link #FOLLOWED}, but counting the assistant's turns too. */
    private static final int FOLLOWED_OF_ANYONE = 3;

    /**
     * When the hit is an assistant's question, the user's next turn is raised as its answer if it has at most this many
     * characters. When the hit is the answer, the question is raised if the answer has at most
     * {@link #BARE_ANSWER_CHARS}, since so short an answer means nothing alone.
     */
    private static final int ANSWER_CHARS = 120;

    private static final int BARE_ANSWER_CHARS = 30;

    /**
     * For a prompt, the assistant's reply to each of this many top hits is raised to {@link #REPLY} times the score of
     * that hit.
     */
    private static final int ANSWERED = 3;

    private static final double REPLY = 0.8;

    private static final double OWN_MATCH = 0.15;
    private static final double USERS_OWN_MATCH = 0.05;

    /**
     * For a prompt, a user's earlier request is kept only if it reaches this share of the best score. An assistant's
     * question needs {@link #QUESTION_SHARE}. Both tell the agent little.
     */
    private static final double REQUEST_SHARE = 0.7;

    private static final double QUESTION_SHARE = 0.5;

    /** The tiny difference in score that places a raised entry next to the hit that it belongs to. */
    private static final double STEP = 1e-6;

    private final List<Score> ranked;
    private final Map<Long, Score> scores = new HashMap<>();
    private final Map<Long, PassageCandidate> passages = new HashMap<>();
    private final Set<Long> raised = new HashSet<>();
    private final boolean forPrompt;

    /** With {@code forPrompt}, a later statement is ranked above the earlier one, in case only one fits. */
    RelatedEntryBooster(List<Score> scores, List<PassageCandidate> passages, boolean forPrompt) {
        ranked = new ArrayList<>(scores);
        scores.forEach(score -> this.scores.put(score.entryId(), score));
        passages.stream()
                .filter(passage -> this.scores.containsKey(passage.entryId()))
                .forEach(passage -> this.passages.put(passage.entryId(), passage));
        this.forPrompt = forPrompt;
    }

    void raise(LaterEntryLinker.Finder finder) {
        List<Long> statements = Stream.concat(
                        topHits(this::isStatement, FOLLOWED_OF_ANYONE).stream(),
                        topHits(this::isFromUserOrMemory, FOLLOWED).stream())
                .distinct()
                .filter(lead -> forPrompt || !isNamed(lead))
                .toList();
        // Runs twice, because a later statement may itself have been replaced by a still later one.
        follow(follow(statements, finder), finder);
        for (long lead : topHits(id -> true, COMPLETED)) {
            Optional.ofNullable(passages.get(lead)).stream()
                    .flatMap(this::completing)
                    .forEach(other -> raise(other.entryId(), lead, Signal.COMPANION, -STEP));
        }
        for (long lead : topHits(id -> true, PROPOSALS)) {
            Optional.ofNullable(passages.get(lead)).stream()
                    .filter(passage -> passage.role() == Role.ASSISTANT)
                    .flatMap(this::completing)
                    .forEach(other ->
                            raise(other.entryId(), lead, Signal.COMPANION, follows(other, lead) ? STEP : -STEP));
        }
        if (forPrompt) {
            topHits(id -> true, ANSWERED).stream()
                    .flatMap(lead -> Stream.ofNullable(passages.get(lead)))
                    .filter(lead -> lead.role() != Role.ASSISTANT)
                    .forEach(this::raiseReply);
        }
    }

    private boolean follows(PassageCandidate passage, long lead) {
        return passage.line() > Objects.requireNonNull(passages.get(lead)).line();
    }

    /**
     * Raises the assistant's best reply to a hit. A new prompt is most similar to an earlier request, but the reply to
     * that request is the useful part.
     */
    private void raiseReply(PassageCandidate lead) {
        double below = (REPLY - 1) * score(lead.entryId()).total();
        passages.values().stream()
                .filter(other ->
                        other.sharesExchange(lead) && other.line() > lead.line() && other.role() == Role.ASSISTANT)
                .map(other -> score(other.entryId()))
                .min(CandidateScorer.BEST_FIRST)
                .ifPresent(reply -> raise(reply.entryId(), lead.entryId(), Signal.COMPANION, below));
    }

    /**
     * For each of these entries, finds the most similar later memory or user's turn. If it is similar enough, it is
     * raised to rank next to the entry. Returns the ids of the later entries that qualified.
     */
    private List<Long> follow(List<Long> statements, LaterEntryLinker.Finder finder) {
        List<EntryLink> links = statements.isEmpty()
                ? List.of()
                : finder.between(
                        statements,
                        scores.keySet().stream()
                                .filter(this::isFromUserOrMemory)
                                .toList());
        List<Long> followed = new ArrayList<>();
        for (long lead : statements) {
            links.stream()
                    .filter(link -> link.earlier() == lead)
                    .filter(link -> forPrompt ? link.sameSubject() : link.similarity() >= SAME_SUBJECT_FOR_SEARCH)
                    .findFirst()
                    .ifPresent(link -> {
                        raise(link.later(), lead, Signal.LATER, forPrompt ? STEP : -STEP);
                        followed.add(link.later());
                    });
        }
        return followed.stream().distinct().toList();
    }

    /**
     * Whether the passage has a named speaker, as in a chat between people. A search raises no later statement for such
     * a passage, because later mentions in a chat mostly repeat it.
     */
    private boolean isNamed(long entryId) {
        PassageCandidate passage = passages.get(entryId);
        return passage != null && passage.speaker() != null;
    }

    private boolean isFromUserOrMemory(long entryId) {
        PassageCandidate passage = passages.get(entryId);
        return passage == null || passage.role() == Role.USER;
    }

    /**
     * Whether a hook should give this entry to the agent. Memories and raised entries always qualify. Any other passage
     * must match the prompt itself, not just stand near a match, and must reach its {@link #minShare} of the best
     * score.
     */
    boolean isWorthInjecting(Score score) {
        PassageCandidate passage = passages.get(score.entryId());
        double own = Stream.of(Signal.DENSE, Signal.LEXICAL, Signal.MEMORY, Signal.PERIOD)
                .mapToDouble(score::part)
                .sum();
        if (passage == null || raised.contains(score.entryId())) {
            return true;
        }

        return own >= (passage.role() == Role.USER ? USERS_OWN_MATCH : OWN_MATCH)
                && score.total() >= minShare(passage) * ranked.get(0).total();
    }

    private static double minShare(PassageCandidate passage) {
        if (passage.role() == Role.USER) {
            return Stream.of(PassageTrait.LASTING, PassageTrait.OPEN, PassageTrait.CHOICE)
                            .anyMatch(passage::has)
                    ? 0
                    : REQUEST_SHARE;
        }
        return passage.has(PassageTrait.OPTIONS) || passage.has(PassageTrait.ENDS_IN_QUESTION) ? QUESTION_SHARE : 0;
    }

    /**
     * Finds the passages that complete a hit. For an assistant's turn, they are the user's answer to it and the user's
     * decision that led to it. For a user's short answer, it is the question or list of options before it. For a failed
     * tool call, they are the assistant's next words and the next command that succeeded.
     */
    private Stream<PassageCandidate> completing(PassageCandidate lead) {
        if (lead.role() == Role.ASSISTANT) {
            return Stream.concat(
                    best(lead, 1, other -> answers(other, lead, ANSWER_CHARS) || settles(other, lead)),
                    best(lead, lead.exchange() - lead.line(), RelatedEntryBooster::surelyDecides));
        }
        if (lead.role() == Role.USER) {
            return best(lead, -1, other -> answers(lead, other, BARE_ANSWER_CHARS));
        }
        if (lead.note() == ToolCallLabel.FAILED) {
            return Stream.concat(
                    next(lead, other -> other.role() == Role.ASSISTANT),
                    next(lead, other -> other.note() == ToolCallLabel.RAN));
        }
        return Stream.empty();
    }

    /**
     * Whether the reply starts a user's turn and states a decision on the proposal. Unless the proposal asked a
     * question or listed options, the reply must also be short.
     */
    private static boolean settles(PassageCandidate reply, PassageCandidate proposal) {
        boolean asks = proposal.has(PassageTrait.HOLDS_QUESTION) || proposal.has(PassageTrait.OPTIONS);
        return reply.ordinal() == 0
                && reply.has(PassageTrait.LASTING)
                && (asks || reply.length() <= (surelyDecides(reply) ? ANSWER_CHARS : BARE_ANSWER_CHARS));
    }

    /**
     * Whether the passage states a rule or a decision. The classifier for this is reliable only in English and Chinese.
     */
    private static boolean surelyDecides(PassageCandidate passage) {
        return passage.has(PassageTrait.LASTING) && !passage.has(PassageTrait.OTHER_LANGUAGE);
    }

    private static boolean answers(PassageCandidate answer, PassageCandidate proposal, int mostChars) {
        if (answer.role() != Role.USER || answer.ordinal() > 0 || proposal.role() != Role.ASSISTANT) {
            return false;
        }
        return (answer.has(PassageTrait.CHOICE) && proposal.has(PassageTrait.OPTIONS))
                || (answer.length() <= mostChars && proposal.has(PassageTrait.ENDS_IN_QUESTION));
    }

    private Stream<PassageCandidate> best(PassageCandidate lead, int lines, Predicate<PassageCandidate> wanted) {
        return passages.values().stream()
                .filter(other -> other.sessionId() == lead.sessionId() && other.line() == lead.line() + lines)
                .filter(wanted)
                .max(Comparator.comparingDouble(other -> score(other.entryId()).total()))
                .stream();
    }

    private Stream<PassageCandidate> next(PassageCandidate lead, Predicate<PassageCandidate> wanted) {
        return passages.values().stream()
                .filter(other -> other.sharesExchange(lead) && other.line() > lead.line())
                .filter(wanted)
                .min(Comparator.comparingInt(PassageCandidate::line).thenComparingInt(PassageCandidate::ordinal))
                .stream();
    }

    private void raise(long companion, long lead, Signal signal, double step) {
        raised.add(companion);
        Score score = score(companion);
        score.add(signal, Math.max(0, score(lead).total() + step - score.total()));
    }

    private List<Long> topHits(Predicate<Long> wanted, int most) {
        ranked.sort(CandidateScorer.BEST_FIRST);
        return ranked.stream().map(Score::entryId).filter(wanted).limit(most).toList();
    }

    /** Whether the entry is a memory, or something that a person or the assistant said. */
    private boolean isStatement(long entryId) {
        PassageCandidate passage = passages.get(entryId);
        return passage == null || passage.role() != Role.TOOL;
    }

    private Score score(long entryId) {
        return Objects.requireNonNull(scores.get(entryId));
    }
}
