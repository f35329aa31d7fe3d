package dev.cairn.formats.export;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.work.ParkedQuestion;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

@JsonTypeName("confirmation")
public record ConfirmationItem(
        Scope scope, ParkedQuestion.Question question, Instant queuedAt, ParkedQuestion.@Nullable Answer answer)
        implements ExportItem {}
