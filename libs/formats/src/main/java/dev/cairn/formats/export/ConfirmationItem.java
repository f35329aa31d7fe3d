package dev.cairn.formats.export;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.work.Confirmation;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

@JsonTypeName("confirmation")
public record ConfirmationItem(
        Scope scope, Confirmation.Question question, Instant queuedAt, Confirmation.@Nullable Answer answer)
        implements ExportItem {}
