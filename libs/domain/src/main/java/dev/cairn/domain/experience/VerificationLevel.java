package dev.cairn.domain.experience;

import dev.cairn.core.experience.OutcomeStatement.Outcome;
import dev.cairn.core.text.Labelled;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * How well an experience's method is proven. {@code verdicts} has one report for each trial (one attempt at the
 * method): its latest success or failure that has a proof.
 */
public record VerificationLevel(List<ExperienceReport> verdicts) {

    /** The confidence of an unproven method, in hundredths like the three constants below. */
    private static final int UNPROVEN = 50;

    private static final int PROVEN = 70;
    private static final int PER_SUCCESS = 5;
    private static final int CEILING = 95;

    /** The overall result of the trials. */
    public enum Validation implements Labelled {
        UNVERIFIED,
        SINGLE_VERIFIED,
        REPEATED_VERIFIED,
        CONTRADICTED
    }

    /** Computes the level from reports, which must be in the order in which they were made. */
    public static VerificationLevel of(List<ExperienceReport> reports) {
        Map<String, ExperienceReport> latest = new LinkedHashMap<>();
        reports.stream().filter(ExperienceReport::counts).forEach(report -> latest.put(report.trial(), report));
        return new VerificationLevel(List.copyOf(latest.values()));
    }

    public List<ExperienceReport> successes() {
        return verdicts.stream()
                .filter(report -> report.statement().outcome().isFor())
                .toList();
    }

    public int failures() {
        return verdicts.size() - successes().size();
    }

    public Validation validation() {
        if (verdicts.stream().anyMatch(report -> report.statement().outcome() == Outcome.CONTRADICTED)) {
            return Validation.CONTRADICTED;
        }
        if (successes().size() <= failures()) {
            return Validation.UNVERIFIED;
        }
        return successes().size() == 1 ? Validation.SINGLE_VERIFIED : Validation.REPEATED_VERIFIED;
    }

    public boolean isVerified() {
        return validation() == Validation.SINGLE_VERIFIED || validation() == Validation.REPEATED_VERIFIED;
    }

    public double confidence() {
        return (isVerified()
                        ? Math.min(CEILING, PROVEN + PER_SUCCESS * successes().size())
                        : UNPROVEN)
                / 100.0;
    }
}
