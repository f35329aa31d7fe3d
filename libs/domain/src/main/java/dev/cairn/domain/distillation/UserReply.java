package dev.cairn.domain.distillation;

import dev.cairn.core.archive.Role;
import dev.cairn.core.compare.ComparedTerm;
import dev.cairn.core.compare.TermSplitter;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * What the user replied to the assistant's words that a claim rests on. The model judges whether it was assent, and code
 * checks that the words it cites are there, and are the user's.
 *
 * @param replies the user's next turns
 */
record UserReply(ProposedMemory claim, List<TurnExcerpt> replies) {
    /** The user may ask something before they agree. */
    private static final int REPLIES = 2;

    /** The most words, and Chinese characters, in a bare yes such as "yeah, go with B" or "好的，就这么办". */
    private static final int BARE_WORDS = 4;

    private static final int BARE_IDEOGRAPHS = 8;

    /** Short replies that refuse or put off without a negation. */
    private static final Pattern RESERVED =
            PhrasePattern.of("maybe|later|unsure|nope|nah|nein|non|nee|nej|нет", "再说|再想|再看|考虑|算了|いいえ|아니");

    static UserReply to(SupportingPassage source, ProposedMemory claim, TurnWindow window) {
        return new UserReply(
                claim,
                window.excerpts().stream()
                        .filter(excerpt -> excerpt.role() == Role.USER
                                && excerpt.turn().line()
                                        > source.excerpt().turn().line())
                        .limit(REPLIES)
                        .toList());
    }

    /** The words that accept the claim: those that the model quotes, or a bare reply that it cites by number. */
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

    /** Whether the model counts the reply among the claim's evidence. */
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
                && !RESERVED.matcher(reply).find();
    }

    /** A negation that stands by itself, as in "No, that is overkill", and not as in "no problem". */
    private static boolean opensWithNo(String reply) {
        List<ComparedTerm> terms = TermSplitter.of(reply);
        return !terms.isEmpty()
                && terms.get(0).role() == ComparedTerm.Role.NEGATION
                && (terms.size() == 1 || terms.get(1).text().codePoints().noneMatch(Character::isLetterOrDigit));
    }
}
