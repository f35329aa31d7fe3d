package dev.cairn.search.rank;

import dev.cairn.core.archive.Role;
import dev.cairn.core.archive.ToolNote;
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

/** Raises what a leading hit would mislead without: the later word on its subject, and the rest of its exchange. */
final class Companions {
    /** The hits that bring the rest of their exchange. */
    private static final int LEADS = 6;

    /** The statements that bring their later word. */
    private static final int FOLLOWED = 8;

    /** A search's block is long enough to reach most later words by itself, so only the plainest are moved up. */
    private static final double PLAINLY_SAME_SUBJECT = 3.2;

    /** The best few hits bring theirs whoever said them, unless it was a tool. */
    private static final int FOLLOWED_OF_ANYONE = 3;

    /** A user's turn up to this long is taken as the answer to a question before it, and up to this long as nothing else. */
    private static final int ANSWER_CHARS = 120;

    private static final int BARE_ANSWER_CHARS = 30;

    /** For a prompt, the best few questions and calls bring their reply, to this share of their own score. */
    private static final int ANSWERED = 3;

    private static final double REPLY = 0.8;

    private static final double OWN_MATCH = 0.15;
    private static final double USERS_OWN_MATCH = 0.05;

    /** Puts a companion next to its lead. */
    private static final double STEP = 1e-6;

    private final List<Score> ranked;
    private final Map<Long, Score> scores = new HashMap<>();
    private final Map<Long, PassageCandidate> passages = new HashMap<>();
    private final Set<Long> raised = new HashSet<>();
    private final boolean unasked;

    /** @param unasked whether it is for a prompt, whose small block should rather end after the later word than before it */
    Companions(List<Score> scores, List<PassageCandidate> passages, boolean unasked) {
        ranked = new ArrayList<>(scores);
        scores.forEach(score -> this.scores.put(score.entryId(), score));
        passages.stream()
                .filter(passage -> this.scores.containsKey(passage.entryId()))
                .forEach(passage -> this.passages.put(passage.entryId(), passage));
        this.unasked = unasked;
    }

    void raise(LaterWords.Finder finder) {
        List<Long> statements = Stream.concat(
                        leads(this::isStatement, FOLLOWED_OF_ANYONE).stream(),
                        leads(this::hasAuthority, FOLLOWED).stream())
                .distinct()
                .filter(lead -> unasked || !isNamed(lead))
                .toList();
        // A choice may have been changed twice.
        follow(follow(statements, finder), finder);
        for (long lead : leads(id -> true, LEADS)) {
            Optional.ofNullable(passages.get(lead)).stream()
                    .flatMap(this::completing)
                    .forEach(other -> raise(other.entryId(), lead, Signal.COMPANION, -STEP));
        }
        if (unasked) {
            leads(id -> true, ANSWERED).stream()
                    .flatMap(lead -> Stream.ofNullable(passages.get(lead)))
                    .filter(lead -> lead.role() != Role.ASSISTANT)
                    .forEach(this::raiseReply);
        }
    }

    /** A prompt resembles an earlier request more than it resembles what came of it, which is the useful part. */
    private void raiseReply(PassageCandidate lead) {
        double below = (REPLY - 1) * score(lead.entryId()).total();
        passages.values().stream()
                .filter(other ->
                        other.sharesExchange(lead) && other.line() > lead.line() && other.role() == Role.ASSISTANT)
                .map(other -> score(other.entryId()))
                .min(Scoring.BEST_FIRST)
                .ifPresent(reply -> raise(reply.entryId(), lead.entryId(), Signal.COMPANION, below));
    }

    /** Puts beside each statement the nearest later memory or word of the user on its subject, and returns those. */
    private List<Long> follow(List<Long> statements, LaterWords.Finder finder) {
        List<LaterWords.Link> links = statements.isEmpty()
                ? List.of()
                : finder.between(
                        statements,
                        scores.keySet().stream().filter(this::hasAuthority).toList());
        List<Long> followed = new ArrayList<>();
        for (long lead : statements) {
            links.stream()
                    .filter(link -> link.earlier() == lead)
                    .filter(link -> unasked ? link.sameSubject() : link.nearness() >= PLAINLY_SAME_SUBJECT)
                    .findFirst()
                    .ifPresent(link -> {
                        raise(link.later(), lead, Signal.LATER, unasked ? STEP : -STEP);
                        followed.add(link.later());
                    });
        }
        return followed.stream().distinct().toList();
    }

    /** Named people talk with each other, and come back to a subject mostly to repeat themselves. */
    private boolean isNamed(long entryId) {
        PassageCandidate passage = passages.get(entryId);
        return passage != null && passage.speaker() != null;
    }

    private boolean hasAuthority(long entryId) {
        PassageCandidate passage = passages.get(entryId);
        return passage == null || passage.role() == Role.USER;
    }

    /** Whether the entry is more than a neighbour of a match: it matches by itself, or a leading hit needs it. */
    boolean earnsItsPlace(Score score) {
        PassageCandidate passage = passages.get(score.entryId());
        double own = Stream.of(Signal.DENSE, Signal.LEXICAL, Signal.MEMORY, Signal.PERIOD)
                .mapToDouble(score::part)
                .sum();
        return passage == null
                || raised.contains(score.entryId())
                || own >= (passage.role() == Role.USER ? USERS_OWN_MATCH : OWN_MATCH);
    }

    /** The verdict on a proposal, the options of a bare choice, or the explanation and working command of a failure. */
    private Stream<PassageCandidate> completing(PassageCandidate lead) {
        if (lead.role() == Role.ASSISTANT) {
            return best(lead, 1, other -> answers(other, lead, ANSWER_CHARS));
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

    private List<Long> leads(Predicate<Long> wanted, int most) {
        ranked.sort(Scoring.BEST_FIRST);
        return ranked.stream().map(Score::entryId).filter(wanted).limit(most).toList();
    }

    /** A memory, or what a person or the assistant said. */
    private boolean isStatement(long entryId) {
        PassageCandidate passage = passages.get(entryId);
        return passage == null || passage.role() != Role.TOOL;
    }

    private Score score(long entryId) {
        return Objects.requireNonNull(scores.get(entryId));
    }
}
