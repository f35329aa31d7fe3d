package dev.cairn.formats.export;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.cairn.core.experience.ExperienceMethod;
import dev.cairn.core.experience.OutcomeStatement;
import dev.cairn.core.scope.Scope;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An exported experience: a method and the reports of its use. An import works out from the proofs whether it is
 * verified.
 */
@JsonTypeName("experience")
public record ExperienceItem(
        String ref,
        Scope scope,
        ExperienceMethod method,
        @Nullable String parent,
        Instant createdAt,
        List<Event> reports)
        implements ExportItem {
    /** A report at its latest revision. {@code task} is the ref of the task that it counts for. */
    public record Event(
            @Nullable String task,
            String eventId,
            int revision,
            OutcomeStatement statement,
            @Nullable Citation proof,
            Instant at) {}
}
