package dev.cairn.formats.export;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.cairn.core.experience.ExperienceMethod;
import dev.cairn.core.experience.OutcomeStatement;
import dev.cairn.core.scope.Scope;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An exported experience: a method that solved a problem, and the reports of its use. Whether the method is verified is
 * not exported. An import works that out again from the quotes that the reports give as proof.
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
    /**
     * The latest revision of one report on using the method. {@code task} is the {@linkplain ItemRefs ref} of the task
     * in which the method was used.
     */
    public record Event(
            @Nullable String task,
            String eventId,
            int revision,
            OutcomeStatement statement,
            @Nullable Citation proof,
            Instant at) {}
}
