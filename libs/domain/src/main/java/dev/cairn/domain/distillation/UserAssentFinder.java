package dev.cairn.domain.distillation;

import dev.cairn.core.archive.Role;
import dev.cairn.core.compare.ComparedTerm;
import dev.cairn.core.compare.TermSplitter;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The user's reply to an assistant's statement from which a model made a claim (a proposed memory). The model judges
 * whether the user agreed, and this class checks that the cited words exist and are the user's own.
 *
 * @param replies the user's next turns
 */
record UserAssentFinder(ProposedMemory claim, List<TurnExcerpt> replies) {
    /** Two user turns are read, because the user may ask a question before agreeing. */
    private static final int REPLIES = 2;

    /** A plain yes, such as "yeah, go with B" or "好的，就这么办", has at most this many words or Chinese characters. */
    private static final int BARE_WORDS = 4;

    private static final int BARE_IDEOGRAPHS = 8;

    /** Matches short replies that decline or postpone without using a negation. */
    private static final Pattern HESITATION =
            PhrasePattern.of("maybe|later|unsure|nope|nah|nein|non|nee|nej|нет", "再说|再想|再看|考虑|算了|いいえ|아니");

    static UserAssentFinder to(SupportingPassage source, ProposedMemory claim, TurnWindow window) {
        return new UserAssentFinder(
                claim,
                window.excerpts().stream()
                        .filter(excerpt -> excerpt.role() == Role.USER
                                && excerpt.turn().line()
                                        > source.excerpt().turn().line())
                        .limit(REPLIES)
                        .toList());
    }

    /**
     * Finds the user's assent: the words that the model quotes, or, if it quotes none, a plain yes at the start of the
     * user's first reply, provided that the model cites that reply.
     */
    Optional<SupportingPassage> assent() {
        if (claim.assent().isEmpty()) {
            return opening().filter(words -> isCited() && !words.asks() && !words.isPasted() && isBare(words.text()));
        }
        return replies.stream()
                .flatMap(reply -> QuoteFinder.find(claim.assent(), reply).stream()
                        .map(span -> new SupportingPassage(reply, span, 0)))
                .filter(words ->
                        !words.isPasted() && !SupportingPassage.asks(claim.assent()) && !opensWithNo(words.text()))
                .findFirst();
    }

    boolean isMissing() {
        return replies.isEmpty();
    }

    boolean declines() {
        return opening().filter(words -> opensWithNo(words.text())).isPresent();
    }

    /** Returns whether the model cites the user's first reply as evidence for the claim. */
    boolean isCited() {
        return !replies.isEmpty() && claim.cites(replies.get(0).number());
    }

    private Optional<SupportingPassage> opening() {
        return replies.stream().findFirst().map(SupportingPassage::opening);
    }

    private static boolean isBare(String reply) {
        List<ComparedTerm> words = TermSplitter.of(reply).stream()
                .filter(term -> term.text().codePoints().anyMatch(Character::isLetterOrDigit))
                .toList();
        return words.size() <= (reply.codePoints().anyMatch(Character::isIdeographic) ? BARE_IDEOGRAPHS : BARE_WORDS)
                && words.stream().noneMatch(term -> term.role() == ComparedTerm.Role.NEGATION)
                && !HESITATION.matcher(reply).find();
    }

    /** Returns whether the reply starts with a separate "no", as in "No, that is overkill" but not "no problem". */
    private static boolean opensWithNo(String reply) {
        List<ComparedTerm> terms = TermSplitter.of(reply);
        return !terms.isEmpty()
                && terms.get(0).role() == ComparedTerm.Role.NEGATION
                && (terms.size() == 1 || terms.get(1).text().codePoints().noneMatch(Character::isLetterOrDigit));
    }
}
