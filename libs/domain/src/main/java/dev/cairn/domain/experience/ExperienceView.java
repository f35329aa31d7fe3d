package dev.cairn.domain.experience;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.cairn.core.archive.Role;
import dev.cairn.core.experience.ExperienceMethod;
import dev.cairn.core.experience.OutcomeStatement;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.domain.tasks.ProjectNameResolver;
import dev.cairn.search.block.ExcerptSelector;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An experience (a recorded method for solving a problem) as the API shows it. {@code evidence} lists all reports on
 * it, and {@code sources} the proofs of the successes and failures that currently count.
 */
public record ExperienceView(
        long id,
        String project,
        @JsonUnwrapped ExperienceMethod method,
        MemoryStatus status,
        int version,
        double confidence,
        VerificationLevel.Validation validationLevel,
        int successCount,
        int failureCount,
        List<ProofView> sources,
        Verification verification,
        List<ReportView> evidence,
        Instant updatedAt) {

    /**
     * The version of every experience. A changed method is recorded as a new experience, so there is never a second
     * version.
     */
    static final int VERSION = 1;

    /**
     * The value of {@code quoteChars} that leaves quotes out. Replies to writes use it, because they are stored for
     * retries, and a turn's words may be stored only in the archive.
     */
    static final int NO_QUOTES = 0;

    /** The turn in which a proof's quote was found. */
    public record ProofView(
            long sourceId,
            String sourceRef,
            String sessionId,
            int line,
            Role role,
            @Nullable String quote) {

        static ProofView of(ExperienceReport.Proof proof, @Nullable String quote) {
            return new ProofView(
                    proof.turn().id(),
                    "archive:" + proof.session().id() + "#" + proof.turn().line(),
                    proof.session().externalId(),
                    proof.turn().line(),
                    proof.turn().role(),
                    quote);
        }
    }

    /** Whether the method is verified, with the level and proof of its latest success. */
    public record Verification(
            boolean verified,
            OutcomeStatement.@Nullable Level level,
            @Nullable ProofView proof) {

        public static Verification of(VerificationLevel verification, int quoteChars) {
            Optional<ExperienceReport> latest =
                    verification.successes().stream().reduce((earlier, later) -> later);
            return new Verification(
                    verification.isVerified(),
                    latest.map(report -> report.statement().level()).orElse(null),
                    latest.map(report -> source(report, quoteChars)).orElse(null));
        }
    }

    public record ReportView(
            @JsonUnwrapped OutcomeStatement statement,
            String eventId,
            int revision,
            @Nullable ProofView source,
            Instant recordedAt) {}

    public static ExperienceView of(Experience experience, List<ExperienceReport> reports, int quoteChars) {
        VerificationLevel verification = VerificationLevel.of(reports);
        return new ExperienceView(
                experience.id(),
                ProjectNameResolver.nameOf(experience.scopeRef().scope()),
                experience.method(),
                verification.isVerified() ? MemoryStatus.ACTIVE : MemoryStatus.CANDIDATE,
                VERSION,
                verification.confidence(),
                verification.validation(),
                verification.successes().size(),
                verification.failures(),
                verification.verdicts().stream()
                        .flatMap(report -> Optional.ofNullable(source(report, quoteChars)).stream())
                        .toList(),
                Verification.of(verification, quoteChars),
                reports.stream()
                        .map(report -> new ReportView(
                                report.statement(),
                                report.eventId(),
                                report.revision(),
                                source(report, quoteChars),
                                report.at()))
                        .toList(),
                reports.isEmpty()
                        ? experience.createdAt()
                        : reports.get(reports.size() - 1).at());
    }

    private static @Nullable ProofView source(ExperienceReport report, int quoteChars) {
        ExperienceReport.Proof proof = report.proof();
        return proof == null
                ? null
                : ProofView.of(
                        proof,
                        quoteChars == NO_QUOTES ? null : new ExcerptSelector("").marked(proof.quote(), quoteChars));
    }
}
