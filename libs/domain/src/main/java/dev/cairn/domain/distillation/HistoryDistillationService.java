package dev.cairn.domain.distillation;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Space;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Times;
import dev.cairn.domain.conversations.DistillationProgressRepository;
import dev.cairn.domain.llm.LlmCallAccount;
import dev.cairn.domain.llm.MeteredLlm;
import dev.cairn.models.llm.LlmFailure.Remedy;
import dev.cairn.models.llm.LlmSettings;
import dev.cairn.store.audit.AuditLog;
import jakarta.inject.Singleton;
import jakarta.validation.constraints.NotBlank;
import java.time.Instant;
import java.util.Objects;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** Estimates the cost of distilling old conversations, and starts that work for a person who administers the space. */
@Singleton
public class HistoryDistillationService {
    private final MeteredLlm llm;
    private final LlmSettings settings;
    private final DistillationProgressRepository marks;
    private final AuditLog audit;

    HistoryDistillationService(
            MeteredLlm llm, LlmSettings settings, DistillationProgressRepository marks, AuditLog audit) {
        this.llm = llm;
        this.settings = settings;
        this.marks = marks;
        this.audit = audit;
    }

    /** A request to distil the turns said since a time. */
    @Schema(name = "Since")
    public record DistilHistoryRequest(
            @NotBlank String since,
            @Nullable String scope,
            @Nullable Boolean dryRun,
            @Nullable String space) {}

    /** The estimated cost of distilling old conversations, and whether the work has started. */
    @Schema(name = "Started")
    public record DistilHistoryResult(@JsonUnwrapped CostEstimate estimate, boolean started) {}

    public DistilHistoryResult distil(Caller caller, @Nullable String spaceName, DistilHistoryRequest request) {
        Space space = caller.administered(spaceName);
        Instant since = Objects.requireNonNull(Times.parse("since", request.since()));
        Scope scope = request.scope() == null || request.scope().equals("*") ? null : Scope.parse(request.scope());
        CostEstimate estimate =
                CostEstimate.of(marks.history(space.id(), scope, since, CostEstimate.TOOL_BYTES), settings);
        if (Boolean.TRUE.equals(request.dryRun())) {
            return new DistilHistoryResult(estimate, false);
        }
        caller.requirePerson("send old conversations to the LLM");
        llm.refusalReason(LlmCallAccount.of(space.id(), caller.userId()).asOwnWork())
                .filter(reason -> reason.remedy() == Remedy.DO_WITHOUT)
                .ifPresent(reason -> {
                    throw CairnException.conflict(reason.code(), reason.detail());
                });
        marks.markPendingSince(space.id(), scope, since, caller.userId());
        audit.record(space.id(), caller.userId(), "space.distillation_started", space.id());
        return new DistilHistoryResult(estimate, true);
    }
}
