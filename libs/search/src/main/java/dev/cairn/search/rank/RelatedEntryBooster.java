package dev.cairn.search.rank;

import dev.cairn.core.archive.Role;
import dev.cairn.core.archive.ToolNote;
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
 * Raises the scores of the entries without which a top hit would be misleading. These are later statements on the same
 * subject, and the turns that complete the hit, such as the answer to a question.
 */
final class RelatedEntryBooster {
    /** The turns that complete a hit are raised for this many top hits. */
    private static final int COMPLETED = 6;

    /**
     * An assistant's proposal among this many top hits is placed after the user's answer, so that it is never shown
     * alone. About this many hits fit in a block.
     */
    private static final int PROPOSALS = 30;

    /** A later statement on the same subject is raised for this many of the top memories and user statements. */
    private static final int FOLLOWED = 8;

    /**
     * In a search, a later statement is raised only if it is at least this similar. Most less similar ones fit into the
     * block anyway.
     */
    private static final double SAME_SUBJECT_FOR_SEARCH = 3.2;

    /** This many of the top hits have a later statement raised even if the assistant said them. */
    private static final int FOLLOWED_OF_ANYONE = 3;

    /**
     * A user's turn up to this length counts as the answer to a preceding question. Up to {@link #BARE_ANSWER_CHARS},
     * it is too short to be understood without that question.
     */
    private static final int ANSWER_CHARS = 120;

    private static final int BARE_ANSWER_CHARS = 30;

    /** For a prompt, this many top hits have the assistant's reply raised, to {@link #REPLY} times their own score. */
    private static final int ANSWERED = 3;

    private static final double REPLY = 0.8;

    private static final double OWN_MATCH = 0.15;
    private static final double USERS_OWN_MATCH = 0.05;

    /**
     * For a prompt, an earlier request or question is kept only if it reaches these shares of the best score, since it
     * gives the agent little information.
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
        // A choice may have been changed twice.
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

    /** Raises the reply to a hit. A prompt matches an earlier request best, but the reply is the useful part. */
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
     * Moves the closest later memory or user statement next to each of these statements, and returns the entries that
     * were moved.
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

    /** Whether the passage has a named speaker. In chats between people, later mentions are mostly repetition. */
    private boolean isNamed(long entryId) {
        PassageCandidate passage = passages.get(entryId);
        return passage != null && passage.speaker() != null;
    }

    private boolean isFromUserOrMemory(long entryId) {
        PassageCandidate passage = passages.get(entryId);
        return passage == null || passage.role() == Role.USER;
    }

    /** Whether the entry matches the query itself or completes a top hit, and is not just next to a match. */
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
     * Finds the passages that complete a hit: the answer to a proposal, the decision that a reply carries out, the
     * options behind a choice, or the explanation and working command after a failure.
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
        if (lead.note() == ToolNote.FAILED) {
            return Stream.concat(
                    next(lead, other -> other.role() == Role.ASSISTANT),
                    next(lead, other -> other.note() == ToolNote.RAN));
        }
        return Stream.empty();
    }

    /** Whether the user's reply decides something: at any length after a question, and briefly after other words. */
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
