package dev.cairn.memory.distil;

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
record Grounds(List<Support> words, Origin origin, @Nullable Objection objection) {
    /** An assistant often repeats the user more fully, so the user's words win with this much of its share. */
    private static final double USER_PREFERENCE = 0.6;

    /** What a turn must hold of a claim that neither quotes nor cites it, or that an agent ascribes to the user. */
    private static final double UNCITED_SHARE = 0.5;

    /** Finds the grounds. An agent that distils for itself must cite a user's turn, and is then taken at its word. */
    static Grounds of(Proposal claim, Window window, boolean byAgent) {
        Grounds found = find(claim, window, byAgent);
        // Pointing at a user's turn does not make an agent's claim the user's.
        boolean borrowed = byAgent
                && found.origin == Origin.USER
                && found.words.stream()
                        .allMatch(said ->
                                Support.best(claim.content(), said.excerpt()).share() < UNCITED_SHARE);
        return borrowed ? new Grounds(found.words, Origin.ASSISTANT, found.objection) : found;
    }

    private static Grounds find(Proposal claim, Window window, boolean byAgent) {
        List<Excerpt> cited = window.excerpts().stream()
                .filter(excerpt -> excerpt.number() > 0 && claim.cites(excerpt.number()))
                .toList();
        if (!claim.quote().isEmpty()) {
            // Models miscount turns more often than they misquote, so a true quote mends its own citation.
            return Stream.concat(cited.stream(), window.excerpts().stream())
                    .flatMap(excerpt -> Quotes.find(claim.quote(), excerpt).stream()
                            .map(span -> Support.of(claim.content(), excerpt, span)))
                    .findFirst()
                    .map(quote -> quoted(claim, quote, cited, window))
                    .orElseGet(() -> doubted(claim, cited, Objection.QUOTE_NOT_FOUND));
        }
        if (byAgent && !citesAUserInRange(claim, cited)) {
            return doubted(claim, cited, Objection.NO_EVIDENCE);
        }
        return source(supports(claim, cited.isEmpty() ? window.excerpts() : cited))
                .filter(source -> byAgent || (cited.isEmpty() ? source.share() >= UNCITED_SHARE : source.share() > 0))
                .map(source -> attributed(source, window, byAgent))
                .orElseGet(() -> doubted(claim, cited, Objection.NO_EVIDENCE));
    }

    static Grounds none(Objection objection) {
        return new Grounds(List.of(), Origin.ASSISTANT, objection);
    }

    /** A quote of "thanks" must not lend the user's authority to what the assistant or a tool said. */
    private static Grounds quoted(Proposal claim, Support quote, List<Excerpt> cited, Window window) {
        Support around = Support.best(claim.content(), quote.excerpt());
        List<Excerpt> nearby = window.excerpts().stream()
                .filter(excerpt -> !excerpt.equals(quote.excerpt()))
                .filter(excerpt -> cited.contains(excerpt)
                        || excerpt.turn().line() == quote.excerpt().turn().line() - 1)
                .toList();
        Support source = quote.excerpt().role() == Role.TOOL
                ? around
                : source(Stream.concat(Stream.of(around), supports(claim, nearby).stream())
                                .toList())
                        .orElseThrow();
        if (source.equals(around)) {
            return quote.share() == 0 && around.share() > 0
                    ? attributed(around, window, false)
                    : attributed(quote, window, false);
        }
        Grounds grounds = attributed(source, window, false);
        boolean listed =
                grounds.words().stream().anyMatch(words -> words.excerpt().equals(quote.excerpt()));
        return listed ? grounds : grounds.with(quote);
    }

    private static Optional<Support> source(List<Support> supports) {
        Comparator<Support> byShare = Comparator.comparingDouble(Support::share);
        return supports.stream()
                .max(byShare)
                .map(best -> supports.stream()
                        .filter(support -> support.excerpt().role() == Role.USER && !Wording.asks(support.text()))
                        .filter(support -> support.share() >= best.share() * USER_PREFERENCE)
                        .max(byShare)
                        .or(() -> supports.stream()
                                .filter(support -> support.excerpt().role() != Role.USER)
                                .filter(support ->
                                        support.share() > 0 && support.share() >= best.share() * USER_PREFERENCE)
                                .max(byShare))
                        .orElse(best));
    }

    private static Grounds attributed(Support source, Window window, boolean vouched) {
        return switch (source.excerpt().role()) {
            case USER -> new Grounds(List.of(source), isPasted(source) ? Origin.THIRD_PARTY : Origin.USER, null);
            case TOOL -> new Grounds(List.of(source), Origin.TOOL, null);
            case ASSISTANT -> fromAssistant(source, window, vouched);
        };
    }

    private static Grounds fromAssistant(Support source, Window window, boolean vouched) {
        Optional<Support> answer = window.excerpts().stream()
                .filter(excerpt -> excerpt.role() == Role.USER)
                .filter(excerpt ->
                        excerpt.turn().line() > source.excerpt().turn().line())
                .findFirst()
                .map(Support::opening);
        boolean declined =
                answer.filter(words -> Wording.declinesOrPutsOff(words.text())).isPresent();
        if (answer.isPresent() && !declined && Wording.assents(answer.get().text())) {
            return new Grounds(List.of(source, answer.get()), Origin.USER, null);
        }
        if (Wording.suggests(source.inSentences())) {
            Objection objection = declined || answer.isEmpty() ? Objection.ASSISTANT_ONLY : Objection.UNCONFIRMED;
            return new Grounds(List.of(source), Origin.ASSISTANT, objection);
        }
        return new Grounds(List.of(source), Origin.ASSISTANT, vouched && !declined ? null : Objection.UNCONFIRMED);
    }

    /** The reviewer is shown the cited words that come closest. */
    private static Grounds doubted(Proposal claim, List<Excerpt> cited, Objection objection) {
        return new Grounds(source(supports(claim, cited)).stream().toList(), Origin.ASSISTANT, objection);
    }

    private static boolean citesAUserInRange(Proposal claim, List<Excerpt> cited) {
        List<Integer> numbers = cited.stream().map(Excerpt::number).toList();
        return numbers.containsAll(claim.evidenceTurns())
                && cited.stream().anyMatch(excerpt -> excerpt.role() == Role.USER);
    }

    /** A line that begins with ">" is someone else's words. */
    private static boolean isPasted(Support source) {
        String turn = source.excerpt().turn().text();
        return turn.startsWith(">", turn.lastIndexOf('\n', source.span().start()) + 1);
    }

    private static List<Support> supports(Proposal claim, List<Excerpt> excerpts) {
        return excerpts.stream()
                .map(excerpt -> Support.best(claim.content(), excerpt))
                .toList();
    }

    private Grounds with(Support more) {
        return new Grounds(Stream.concat(words.stream(), Stream.of(more)).toList(), origin, objection);
    }
}
