package dev.cairn.domain.distillation;

import dev.cairn.core.archive.Role;
import dev.cairn.core.archive.ToolCallLabel;
import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.Origin;
import dev.cairn.models.injection.InjectionDetector;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The passages that support a claim (a memory that a model proposed), and who said them. Both are looked up in the
 * turns, not taken from the model.
 *
 * @param words the supporting passages, with the claim's source first; empty if there are none
 */
record ClaimEvidence(
        List<SupportingPassage> words,
        Origin origin,
        @Nullable ClaimProblem objection) {
    /**
     * A user's turn is preferred as the source if it matches the claim at least this fraction as well as the best turn
     * does. The best match is often only the assistant repeating the user more fully.
     */
    private static final double USER_PREFERENCE = 0.6;

    /**
     * The fraction of a claim's terms that a turn must contain to be its source when the model cited no turn. A user's
     * turn must also contain this fraction for an agent's claim to count as the user's.
     */
    private static final double UNCITED_SHARE = 0.5;

    /** If a tool's output contains this share of a claim's terms, the claim counts as the tool's and not the assistant's. */
    private static final double ECHO_SHARE = 0.7;

    /**
     * Finds the evidence for a claim. {@code byAgent} means that an agent distilled it, and not Cairn's LLM. An agent's
     * claim without a quote must cite a user's turn, but need not share words with the turns that it cites.
     */
    static ClaimEvidence of(ProposedMemory claim, TurnWindow window, boolean byAgent) {
        ClaimEvidence found = find(claim, window, byAgent);
        // An agent's claim counts as the user's only if the cited user turn contains enough of its terms.
        boolean borrowed = byAgent
                && found.origin == Origin.USER
                && found.words.stream()
                        .allMatch(said -> SupportingPassage.best(claim.content(), said.excerpt())
                                        .share()
                                < UNCITED_SHARE);
        return borrowed ? new ClaimEvidence(found.words, Origin.ASSISTANT, found.objection) : found;
    }

    private static ClaimEvidence find(ProposedMemory claim, TurnWindow window, boolean byAgent) {
        List<TurnExcerpt> cited = window.excerpts().stream()
                .filter(excerpt -> excerpt.number() > 0 && claim.cites(excerpt.number()))
                .toList();
        if (!claim.quote().isEmpty()) {
            // Models miscount turns more often than they misquote, so the quote is also looked for in uncited turns.
            return Stream.concat(cited.stream(), window.excerpts().stream())
                    .flatMap(excerpt -> QuoteFinder.find(claim.quote(), excerpt).stream()
                            .map(span -> SupportingPassage.of(claim.content(), excerpt, span)))
                    .findFirst()
                    .map(quote -> quoted(claim, quote, cited, window))
                    .orElseGet(() -> doubted(claim, cited, ClaimProblem.QUOTE_NOT_FOUND));
        }
        if (byAgent && !citesAUserInRange(claim, cited)) {
            return doubted(claim, cited, ClaimProblem.NO_EVIDENCE);
        }
        return source(supports(claim, cited.isEmpty() ? window.excerpts() : cited))
                .filter(source -> byAgent || (cited.isEmpty() ? source.share() >= UNCITED_SHARE : source.share() > 0))
                .map(source -> attributed(claim, source, window, byAgent))
                .orElseGet(() -> doubted(claim, cited, ClaimProblem.NO_EVIDENCE));
    }

    static ClaimEvidence none(ClaimProblem objection) {
        return new ClaimEvidence(List.of(), Origin.ASSISTANT, objection);
    }

    /**
     * Builds the evidence for a claim whose quote was found. If the previous turn or another cited turn supports the
     * claim better, that turn becomes the source. Otherwise a quoted "thanks" would make the assistant's words the
     * user's.
     */
    private static ClaimEvidence quoted(
            ProposedMemory claim, SupportingPassage quote, List<TurnExcerpt> cited, TurnWindow window) {
        SupportingPassage around = SupportingPassage.best(claim.content(), quote.excerpt());
        List<TurnExcerpt> nearby = window.excerpts().stream()
                .filter(excerpt -> !excerpt.equals(quote.excerpt()))
                .filter(excerpt -> cited.contains(excerpt)
                        || excerpt.turn().line() == quote.excerpt().turn().line() - 1)
                .toList();
        SupportingPassage source = quote.excerpt().role() == Role.TOOL
                ? around
                : source(Stream.concat(Stream.of(around), supports(claim, nearby).stream())
                                .toList())
                        .orElseThrow();
        if (source.equals(around)) {
            return quote.share() == 0 && around.share() > 0
                    ? attributed(claim, around, window, false)
                    : attributed(claim, quote, window, false);
        }
        ClaimEvidence support = attributed(claim, source, window, false);
        boolean listed =
                support.words().stream().anyMatch(words -> words.excerpt().equals(quote.excerpt()));
        return listed ? support : support.with(quote);
    }

    private static Optional<SupportingPassage> source(List<SupportingPassage> supports) {
        Comparator<SupportingPassage> byShare = Comparator.comparingDouble(SupportingPassage::share);
        return supports.stream()
                .max(byShare)
                .map(best -> supports.stream()
                        .filter(support -> support.excerpt().role() == Role.USER && !support.asks())
                        .filter(support -> support.share() >= best.share() * USER_PREFERENCE)
                        .max(byShare)
                        .or(() -> supports.stream()
                                .filter(support -> support.excerpt().role() != Role.USER)
                                .filter(support ->
                                        support.share() > 0 && support.share() >= best.share() * USER_PREFERENCE)
                                .max(byShare))
                        .orElse(best));
    }

    private static ClaimEvidence attributed(
            ProposedMemory claim, SupportingPassage source, TurnWindow window, boolean citedByAgent) {
        return switch (source.excerpt().role()) {
            case USER -> new ClaimEvidence(List.of(source), source.isPasted() ? Origin.THIRD_PARTY : Origin.USER, null);
            case TOOL -> new ClaimEvidence(List.of(source), isOwnAction(source) ? Origin.ASSISTANT : Origin.TOOL, null);
            case ASSISTANT -> fromAssistant(claim, source, window, citedByAgent);
        };
    }

    /**
     * Builds the evidence for a claim that the assistant stated. It counts as the user's if the user agreed. Without
     * that, it is accepted only as a finding (something learnt by using tools), or as an agent's own claim that is no
     * decision or preference.
     */
    private static ClaimEvidence fromAssistant(
            ProposedMemory claim, SupportingPassage source, TurnWindow window, boolean citedByAgent) {
        UserAssentFinder answer = UserAssentFinder.to(source, claim, window);
        List<TurnExcerpt> work = window.excerpts().stream()
                .filter(excerpt -> excerpt.role() == Role.TOOL
                        && excerpt.turn().line() < source.excerpt().turn().line())
                .toList();
        boolean found = claim.isFinding() && !work.isEmpty();
        // A user's "ok" after a finding counts as assent only if the model quotes it as such.
        Optional<SupportingPassage> assent = found && claim.assent().isEmpty() ? Optional.empty() : answer.assent();
        if (assent.isPresent()) {
            return new ClaimEvidence(List.of(source, assent.get()), Origin.USER, null);
        }
        boolean needsNoAssent = (found || (citedByAgent && !claim.isChoice()))
                && !SupportingPassage.asks(source.inSentences())
                && !(answer.isCited() && answer.declines());
        if (needsNoAssent) {
            boolean echo = supports(claim, work).stream()
                    .anyMatch(output -> !isOwnAction(output) && output.share() >= ECHO_SHARE);
            boolean misled = work.stream()
                    .anyMatch(output -> InjectionDetector.find(output.text()).isPresent());
            return new ClaimEvidence(List.of(source), echo || misled ? Origin.TOOL : Origin.ASSISTANT, null);
        }
        boolean unwanted = answer.declines() || (answer.isMissing() && claim.knownKind() != Kind.PROCEDURE);
        return new ClaimEvidence(
                List.of(source), Origin.ASSISTANT, unwanted ? ClaimProblem.ASSISTANT_ONLY : ClaimProblem.UNCONFIRMED);
    }

    /** Returns whether the passage records the agent's own command or edit, as opposed to the tool's output. */
    private static boolean isOwnAction(SupportingPassage words) {
        String turn = words.excerpt().turn().text();
        ToolCallLabel note = ToolCallLabel.of(turn);
        return note != null && note != ToolCallLabel.FAILED && words.span().end() <= ToolCallLabel.outputStart(turn);
    }

    /** Builds the evidence for a claim that goes to review, from the cited passage that matches it best. */
    private static ClaimEvidence doubted(ProposedMemory claim, List<TurnExcerpt> cited, ClaimProblem objection) {
        return new ClaimEvidence(source(supports(claim, cited)).stream().toList(), Origin.ASSISTANT, objection);
    }

    private static boolean citesAUserInRange(ProposedMemory claim, List<TurnExcerpt> cited) {
        List<Integer> numbers = cited.stream().map(TurnExcerpt::number).toList();
        return numbers.containsAll(claim.evidenceTurns())
                && cited.stream().anyMatch(excerpt -> excerpt.role() == Role.USER);
    }

    private static List<SupportingPassage> supports(ProposedMemory claim, List<TurnExcerpt> excerpts) {
        return excerpts.stream()
                .map(excerpt -> SupportingPassage.best(claim.content(), excerpt))
                .toList();
    }

    private ClaimEvidence with(SupportingPassage more) {
        return new ClaimEvidence(Stream.concat(words.stream(), Stream.of(more)).toList(), origin, objection);
    }
}
