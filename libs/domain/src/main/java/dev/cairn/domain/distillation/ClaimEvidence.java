package dev.cairn.domain.distillation;

import dev.cairn.core.archive.Role;
import dev.cairn.core.memory.Origin;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The words that a claim really rests on, and whose they are, whatever the model said of either.
 *
 * @param words the claim's source first; empty when it has none
 */
record ClaimEvidence(
        List<TurnSupport> words, Origin origin, @Nullable ClaimObjection objection) {
    /** An assistant often repeats the user more fully, so the user's words win with this much of its share. */
    private static final double USER_PREFERENCE = 0.6;

    /** What a turn must hold of a claim that neither quotes nor cites it, or that an agent ascribes to the user. */
    private static final double UNCITED_SHARE = 0.5;

    /** Finds the grounds. An agent that distils for itself must cite a user's turn, and is then taken at its word. */
    static ClaimEvidence of(ProposedMemory claim, TurnWindow window, boolean byAgent) {
        ClaimEvidence found = find(claim, window, byAgent);
        // Pointing at a user's turn does not make an agent's claim the user's.
        boolean borrowed = byAgent
                && found.origin == Origin.USER
                && found.words.stream()
                        .allMatch(said -> TurnSupport.best(claim.content(), said.excerpt())
                                        .share()
                                < UNCITED_SHARE);
        return borrowed ? new ClaimEvidence(found.words, Origin.ASSISTANT, found.objection) : found;
    }

    private static ClaimEvidence find(ProposedMemory claim, TurnWindow window, boolean byAgent) {
        List<TurnExcerpt> cited = window.excerpts().stream()
                .filter(excerpt -> excerpt.number() > 0 && claim.cites(excerpt.number()))
                .toList();
        if (!claim.quote().isEmpty()) {
            // Models miscount turns more often than they misquote, so a true quote mends its own citation.
            return Stream.concat(cited.stream(), window.excerpts().stream())
                    .flatMap(excerpt -> QuoteFinder.find(claim.quote(), excerpt).stream()
                            .map(span -> TurnSupport.of(claim.content(), excerpt, span)))
                    .findFirst()
                    .map(quote -> quoted(claim, quote, cited, window))
                    .orElseGet(() -> doubted(claim, cited, ClaimObjection.QUOTE_NOT_FOUND));
        }
        if (byAgent && !citesAUserInRange(claim, cited)) {
            return doubted(claim, cited, ClaimObjection.NO_EVIDENCE);
        }
        return source(supports(claim, cited.isEmpty() ? window.excerpts() : cited))
                .filter(source -> byAgent || (cited.isEmpty() ? source.share() >= UNCITED_SHARE : source.share() > 0))
                .map(source -> attributed(source, window, byAgent))
                .orElseGet(() -> doubted(claim, cited, ClaimObjection.NO_EVIDENCE));
    }

    static ClaimEvidence none(ClaimObjection objection) {
        return new ClaimEvidence(List.of(), Origin.ASSISTANT, objection);
    }

    /** A quote of "thanks" must not lend the user's authority to what the assistant or a tool said. */
    private static ClaimEvidence quoted(
            ProposedMemory claim, TurnSupport quote, List<TurnExcerpt> cited, TurnWindow window) {
        TurnSupport around = TurnSupport.best(claim.content(), quote.excerpt());
        List<TurnExcerpt> nearby = window.excerpts().stream()
                .filter(excerpt -> !excerpt.equals(quote.excerpt()))
                .filter(excerpt -> cited.contains(excerpt)
                        || excerpt.turn().line() == quote.excerpt().turn().line() - 1)
                .toList();
        TurnSupport source = quote.excerpt().role() == Role.TOOL
                ? around
                : source(Stream.concat(Stream.of(around), supports(claim, nearby).stream())
                                .toList())
                        .orElseThrow();
        if (source.equals(around)) {
            return quote.share() == 0 && around.share() > 0
                    ? attributed(around, window, false)
                    : attributed(quote, window, false);
        }
        ClaimEvidence grounds = attributed(source, window, false);
        boolean listed =
                grounds.words().stream().anyMatch(words -> words.excerpt().equals(quote.excerpt()));
        return listed ? grounds : grounds.with(quote);
    }

    private static Optional<TurnSupport> source(List<TurnSupport> supports) {
        Comparator<TurnSupport> byShare = Comparator.comparingDouble(TurnSupport::share);
        return supports.stream()
                .max(byShare)
                .map(best -> supports.stream()
                        .filter(support -> support.excerpt().role() == Role.USER && !StockPhrases.asks(support.text()))
                        .filter(support -> support.share() >= best.share() * USER_PREFERENCE)
                        .max(byShare)
                        .or(() -> supports.stream()
                                .filter(support -> support.excerpt().role() != Role.USER)
                                .filter(support ->
                                        support.share() > 0 && support.share() >= best.share() * USER_PREFERENCE)
                                .max(byShare))
                        .orElse(best));
    }

    private static ClaimEvidence attributed(TurnSupport source, TurnWindow window, boolean vouched) {
        return switch (source.excerpt().role()) {
            case USER -> new ClaimEvidence(List.of(source), isPasted(source) ? Origin.THIRD_PARTY : Origin.USER, null);
            case TOOL -> new ClaimEvidence(List.of(source), Origin.TOOL, null);
            case ASSISTANT -> fromAssistant(source, window, vouched);
        };
    }

    private static ClaimEvidence fromAssistant(TurnSupport source, TurnWindow window, boolean vouched) {
        Optional<TurnSupport> answer = window.excerpts().stream()
                .filter(excerpt -> excerpt.role() == Role.USER)
                .filter(excerpt ->
                        excerpt.turn().line() > source.excerpt().turn().line())
                .findFirst()
                .map(TurnSupport::opening);
        boolean declined = answer.filter(words -> StockPhrases.declinesOrPutsOff(words.text()))
                .isPresent();
        if (answer.isPresent() && !declined && StockPhrases.assents(answer.get().text())) {
            return new ClaimEvidence(List.of(source, answer.get()), Origin.USER, null);
        }
        if (StockPhrases.suggests(source.inSentences())) {
            ClaimObjection objection =
                    declined || answer.isEmpty() ? ClaimObjection.ASSISTANT_ONLY : ClaimObjection.UNCONFIRMED;
            return new ClaimEvidence(List.of(source), Origin.ASSISTANT, objection);
        }
        return new ClaimEvidence(
                List.of(source), Origin.ASSISTANT, vouched && !declined ? null : ClaimObjection.UNCONFIRMED);
    }

    /** The reviewer is shown the cited words that come closest. */
    private static ClaimEvidence doubted(ProposedMemory claim, List<TurnExcerpt> cited, ClaimObjection objection) {
        return new ClaimEvidence(source(supports(claim, cited)).stream().toList(), Origin.ASSISTANT, objection);
    }

    private static boolean citesAUserInRange(ProposedMemory claim, List<TurnExcerpt> cited) {
        List<Integer> numbers = cited.stream().map(TurnExcerpt::number).toList();
        return numbers.containsAll(claim.evidenceTurns())
                && cited.stream().anyMatch(excerpt -> excerpt.role() == Role.USER);
    }

    /** A line that begins with ">" is someone else's words. */
    private static boolean isPasted(TurnSupport source) {
        String turn = source.excerpt().turn().text();
        return turn.startsWith(">", turn.lastIndexOf('\n', source.span().start()) + 1);
    }

    private static List<TurnSupport> supports(ProposedMemory claim, List<TurnExcerpt> excerpts) {
        return excerpts.stream()
                .map(excerpt -> TurnSupport.best(claim.content(), excerpt))
                .toList();
    }

    private ClaimEvidence with(TurnSupport more) {
        return new ClaimEvidence(Stream.concat(words.stream(), Stream.of(more)).toList(), origin, objection);
    }
}
