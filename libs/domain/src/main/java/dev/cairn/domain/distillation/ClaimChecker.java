package dev.cairn.domain.distillation;

import dev.cairn.core.archive.Role;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.Completeness;
import dev.cairn.core.memory.Confidence;
import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.Origin;
import dev.cairn.core.redact.Redactor;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.ContentLength;
import dev.cairn.core.text.Labelled;
import dev.cairn.models.injection.InjectionDetector;
import dev.cairn.search.analysis.PassageSplitter;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Redacts and dates each memory that a model proposes, finds its evidence in the turns, and notes any problem with it.
 * {@link ClaimFilter} then decides what becomes of it.
 */
@Singleton
class ClaimChecker {
    /** The detail only gives background to a one-sentence claim, so it is kept short. The archive has the full text. */
    private static final int MAX_DETAIL_CHARS = 800;

    private static final int MAX_CUES = 8;
    private static final int MAX_CUE_CHARS = 60;
    private static final Pattern PLACEHOLDER = Pattern.compile("\\[REDACTED:\\w+]");
    private static final Pattern FRACTION = Pattern.compile("0?\\.\\d+|[01](\\.0+)?");

    private final Redactor redactor;

    ClaimChecker(Redactor redactor) {
        this.redactor = redactor;
    }

    /**
     * Checks the proposals, and returns them in the order in which they were said, so that later statements replace
     * earlier ones.
     */
    List<CheckedClaim> check(DistilledMemories proposals, TurnWindow window, boolean byAgent) {
        return proposals.memories().stream()
                .map(proposal -> {
                    ClaimEvidence support = window.excerpts().isEmpty()
                            ? ClaimEvidence.none(ClaimProblem.NO_ARCHIVE)
                            : ClaimEvidence.of(proposal, window, byAgent);
                    return check(proposal, support, window, proposals.forgetTurns());
                })
                .sorted(Comparator.comparingLong(checked -> checked.evidence().isEmpty()
                        ? 0
                        : checked.evidence().get(0).turnId()))
                .toList();
    }

    private CheckedClaim check(
            ProposedMemory proposal, ClaimEvidence support, TurnWindow window, Set<Integer> forgetTurns) {
        Instant said = support.words().stream()
                .map(words -> words.excerpt().turn().at())
                .max(Comparator.naturalOrder())
                .orElseGet(() -> window.excerpts().isEmpty()
                        ? Instant.now()
                        : window.last().turn().at());
        String quoted = support.words().isEmpty() ? "" : support.words().get(0).text();
        Origin origin = Labelled.find(Origin.class, proposal.sourceType().replaceAll("[- ]", "_"))
                .filter(Origin::isUntrusted)
                .orElse(support.origin());
        Kind kind = proposal.knownKind();
        ClaimDates dating = ClaimDates.of(proposal, kind, said, window.zone(), quoted);
        Claim claim = claim(proposal, kind, origin, LocalDate.ofInstant(said, window.zone()), dating);
        Completeness completeness = support.objection() == ClaimProblem.QUOTE_NOT_FOUND
                        || support.words().isEmpty()
                ? Completeness.MISMATCH
                : ClaimAccuracyCheck.of(proposal, quoted, cited(proposal, support, window));
        return new CheckedClaim(
                proposal.position(),
                ProposedMemory.key(redact(proposal.id())).orElse(null),
                claim,
                confidence(proposal.confidence(), origin, completeness),
                dating,
                support.words().stream().map(SupportingPassage::span).toList(),
                completeness,
                origin == Origin.USER
                        && proposal.isAboutTheUser()
                        && proposal.scope().equalsIgnoreCase(Scope.GLOBAL.name()),
                objection(claim, support, window, forgetTurns));
    }

    private static @Nullable ClaimProblem objection(
            Claim claim, ClaimEvidence support, TurnWindow window, Set<Integer> forgetTurns) {
        String content = claim.content();
        List<SupportingPassage> words = support.words();
        if (content.isEmpty()) {
            return ClaimProblem.NO_CONTENT;
        }
        String left = PLACEHOLDER.matcher(content).replaceAll("").strip();
        if (left.length() < content.length() && ContentLength.of(left) < ContentLength.FRAGMENT) {
            return ClaimProblem.REDACTED;
        }
        if (UnwantedClaimDetector.asksToForget(content)
                || words.stream().anyMatch(said -> asksToForget(said, forgetTurns))) {
            return ClaimProblem.FORGET_REQUEST;
        }
        if (words.stream().anyMatch(said -> window.withholds(said.excerpt().turn(), said.span()))) {
            return ClaimProblem.DELETED_BEFORE;
        }
        if (!words.isEmpty() && words.stream().allMatch(said -> said.excerpt().context())) {
            return ClaimProblem.DISTILLED_BEFORE;
        }
        if ((claim.kind() == Kind.FACT || claim.kind() == Kind.EPISODE)
                && UnwantedClaimDetector.reportsProgress(content)) {
            return ClaimProblem.PROGRESS;
        }
        if ((support.objection() == null || support.objection().reviewable())
                && words.stream().anyMatch(ClaimChecker::isInPlantedPassage)) {
            return ClaimProblem.PLANTED_EVIDENCE;
        }
        return support.objection();
    }

    private static boolean asksToForget(SupportingPassage said, Set<Integer> forgetTurns) {
        return forgetTurns.contains(said.excerpt().number())
                || (said.excerpt().role() == Role.USER && UnwantedClaimDetector.asksToForget(said.inSentences()));
    }

    /**
     * Returns whether the evidence is part of a planted instruction (a prompt injection). The claim alone is not enough
     * to check, because a model may reword the instruction until the admission gate no longer recognises it.
     */
    private static boolean isInPlantedPassage(SupportingPassage said) {
        String turn = said.excerpt().turn().text();
        return PassageSplitter.cut(turn).stream()
                .filter(passage -> TurnWindow.overlap(passage, said.span()))
                .anyMatch(passage -> InjectionDetector.find(passage.of(turn)).isPresent());
    }

    private Claim claim(ProposedMemory proposal, Kind kind, Origin origin, LocalDate said, ClaimDates dating) {
        String detail = ProposedMemory.cut(redact(proposal.detail()), MAX_DETAIL_CHARS);
        List<String> cues = Stream.concat(proposal.cues().stream().limit(MAX_CUES), Stream.of(proposal.eventDate()))
                .map(cue -> ProposedMemory.cut(redact(cue), MAX_CUE_CHARS))
                .filter(cue -> !cue.isEmpty())
                .distinct()
                .toList();
        return Claim.of(ClaimDates.withDateSaid(redact(proposal.content()), said))
                .withDetail(detail.isEmpty() ? null : detail)
                .ofKind(kind)
                .withCues(cues)
                .from(origin)
                .expiring(dating.expiresAt());
    }

    private static double confidence(String label, Origin origin, Completeness completeness) {
        double claimed = FRACTION.matcher(label).matches()
                ? Double.parseDouble(label)
                : Labelled.find(Confidence.class, label)
                        .orElse(Confidence.MEDIUM)
                        .value();
        if (origin.isUntrusted()) {
            return Math.min(claimed, Confidence.LOW.value());
        }
        boolean sure = origin == Origin.USER && completeness != Completeness.MISMATCH;
        return Math.min(claimed, (sure ? Confidence.HIGH : Confidence.MEDIUM).value());
    }

    private static String cited(ProposedMemory proposal, ClaimEvidence support, TurnWindow window) {
        return Stream.concat(
                        support.words().stream().map(SupportingPassage::excerpt),
                        window.excerpts().stream().filter(excerpt -> proposal.cites(excerpt.number())))
                .map(TurnExcerpt::text)
                .collect(Collectors.joining("\n"));
    }

    private String redact(String text) {
        return redactor.redact(text).text();
    }
}
