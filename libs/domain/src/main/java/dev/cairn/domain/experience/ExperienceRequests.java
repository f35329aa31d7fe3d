package dev.cairn.domain.experience;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.cairn.core.experience.OutcomeStatement.Level;
import dev.cairn.core.experience.OutcomeStatement.Outcome;
import dev.cairn.domain.experience.ProofRules.SourceKind;
import dev.cairn.domain.requests.Arg;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The request types of the experience tools and routes. */
public final class ExperienceRequests {

    static final String OUTCOME = "success, confirmed, failure, contradicted, used, inapplicable or unknown.";
    static final String TASK = "The session's id, a workstream id, or current (the default).";
    static final String EVENT = "Names this report, so that it can be corrected.";
    static final String LEVEL = "For a success: technical, business or user_confirmed.";
    static final String KIND = "tool_result, user_confirmation or historical_record.";
    static final String REF = "archive:<session>#<line>. Default: the task's session is searched.";
    static final String SOURCE = "A source_id from an earlier reply, in place of source_ref.";
    static final String QUOTE = "Exact words of an archived tool result or user turn.";
    static final String NOTE = "A remark.";
    static final String HELD = "The conditions that held; a verdict must repeat the case's.";
    static final String REVISION = "Default 1; one more corrects the event.";
    static final String VERSION = "Always 1.";
    static final String SPACE = "A team space.";

    private ExperienceRequests() {}

    public record ExperienceCase(
            @Arg("The project's name or alias; empty for global.")
            String project,

            @Arg("What was wrong, in up to 400 characters.") String problem,
            @Arg("What to do, in order.") List<@Nullable String> steps,

            @Arg("What must hold, as names and values.") @Nullable
            Map<String, @Nullable String> conditions,

            @Arg("Why it works.") @Nullable String rationale,
            @Arg("What came of it.") @Nullable String result,
            @Arg("Where it applies.") @Nullable List<@Nullable String> applicability,
            @Arg("Where it does not.") @Nullable List<@Nullable String> exclusions,

            @Arg("Whether other projects may use it.") @Nullable
            Boolean transferable,

            @Arg("The experience that this one amends.") @Nullable
            Long parentExperienceId) {}

    public record OutcomeEvidence(
            @Arg(OUTCOME) @NotNull Outcome outcome,
            @Arg(TASK) @Nullable String taskId,
            @Arg(EVENT) @Nullable String eventId,
            @Arg(LEVEL) @Nullable Level level,
            @Arg(KIND) @Nullable SourceKind sourceKind,
            @Arg(REF) @Nullable String sourceRef,
            @Arg(SOURCE) @Nullable Long sourceId,
            @Arg(QUOTE) @Nullable String quote,
            @Arg(NOTE) @Nullable String note,
            @Arg(HELD) @Nullable Map<String, @Nullable String> conditions,
            @Arg(REVISION) @Nullable Integer revision,
            @Arg(VERSION) @Nullable Integer experienceVersion) {}

    public record RecordExperience(
            @Arg("The method.") @JsonProperty("case") ExperienceCase method,

            @Arg("Its proof. Without any it stays a candidate.") @Valid @Nullable
            OutcomeEvidence evidence,

            @Arg(SPACE) @Nullable String space) {

        /** Treats empty evidence as absent, because some hosts send an empty object for an argument that was left out. */
        public RecordExperience {
            if (evidence != null && evidence.outcome() == null && evidence.quote() == null) {
                evidence = null;
            }
        }
    }

    public record OutcomeRequest(
            @Arg("An experience's id, or a memory's id or key.") @NotBlank
            String id,

            @Arg(OUTCOME) @NotNull Outcome outcome,
            @Arg(TASK) @Nullable String taskId,
            @Arg(EVENT) @Nullable String eventId,
            @Arg(LEVEL) @Nullable Level level,
            @Arg(KIND) @Nullable SourceKind sourceKind,
            @Arg(REF) @Nullable String sourceRef,
            @Arg(SOURCE) @Nullable Long sourceId,
            @Arg(QUOTE) @Nullable String quote,
            @Arg(NOTE) @Nullable String note,
            @Arg(HELD) @Nullable Map<String, @Nullable String> conditions,
            @Arg(REVISION) @Nullable Integer revision,
            @Arg(VERSION) @Nullable Integer experienceVersion,
            @Arg(SPACE) @Nullable String space) {

        OutcomeEvidence evidence() {
            return new OutcomeEvidence(
                    outcome,
                    taskId,
                    eventId,
                    level,
                    sourceKind,
                    sourceRef,
                    sourceId,
                    quote,
                    note,
                    conditions,
                    revision,
                    experienceVersion);
        }
    }

    public record RecallRequest(
            @Arg("The problem, with its error text.") String query,

            @Arg("The project. Without it, only methods that transfer.") @Nullable
            String project,

            @Arg("What holds here, as names and values.") @Nullable
            Map<String, @Nullable String> constraints,

            @Arg("The task in hand.") @Nullable String workstreamId,

            @Arg("full (default), or hook for the best one alone.") @Nullable
            String mode,

            @Arg("Default 1500.") @Nullable Integer maxChars,
            @Arg(SPACE) @Nullable String space) {}
}
