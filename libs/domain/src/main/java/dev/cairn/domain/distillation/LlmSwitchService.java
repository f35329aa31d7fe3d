package dev.cairn.domain.distillation;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.Visibility;
import dev.cairn.domain.conversations.DistillationProgressRepository;
import dev.cairn.domain.llm.LlmStatus;
import dev.cairn.domain.llm.LlmSwitchRepository;
import dev.cairn.domain.llm.MeteredLlm;
import dev.cairn.domain.llm.OwnModelRepository;
import dev.cairn.domain.llm.OwnModelStatus;
import dev.cairn.domain.llm.OwnModelStatus.HostUse;
import dev.cairn.store.audit.AuditLog;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** Controls whether the LLM may see a space, and reports the LLM's state. Only a person who administers a space can change it. */
@Singleton
public class LlmSwitchService {
    private final MeteredLlm llm;
    private final LlmSwitchRepository switches;
    private final DistillationProgressRepository marks;
    private final OwnModelRepository ownModels;
    private final AuditLog audit;

    LlmSwitchService(
            MeteredLlm llm,
            LlmSwitchRepository switches,
            DistillationProgressRepository marks,
            OwnModelRepository ownModels,
            AuditLog audit) {
        this.llm = llm;
        this.switches = switches;
        this.marks = marks;
        this.ownModels = ownModels;
        this.audit = audit;
    }

    /**
     * The LLM's state, the spaces that it may not see ({@code keptSpaces}), and how many sessions have pending turns.
     */
    @Schema(name = "Standing")
    public record LlmOverview(
            @JsonUnwrapped LlmStatus status,
            List<String> keptSpaces,
            long sessionsWaiting,
            @Nullable OwnModelStatus ownModel) {
        /** Returns a warning for each configured model that is failing or cannot be used now. */
        public List<String> notices() {
            List<String> notices = new ArrayList<>(ownModel == null ? List.of() : ownModel.notices());
            if (status.state().equals("paused") || status.state().equals("capped")) {
                notices.add("Distilling is deferred, and resumes by itself. " + status.detail());
            } else if (status.state().equals("failing")) {
                notices.add("The last call to the LLM failed. " + status.detail());
            }
            return notices;
        }
    }

    public LlmOverview overview(Caller caller, Visibility visibility) {
        List<String> kept = visibility.spaces().stream()
                .filter(space -> !switches.isAllowed(space.id()))
                .map(Space::name)
                .toList();
        LlmStatus status = llm.status(caller.userId());
        return new LlmOverview(
                caller.admin() ? status : status.withoutOthersUse(),
                kept,
                marks.sessionsPending(visibility),
                ownModel(caller, visibility));
    }

    /**
     * Returns the status of the user's own models. It is null if there are none, or if the caller's token is limited.
     */
    private @Nullable OwnModelStatus ownModel(Caller caller, Visibility visibility) {
        List<HostUse> hosts =
                ownModels.of(caller.userId()).stream().map(HostUse::of).toList();
        return hosts.isEmpty() || caller.limits().restricts()
                ? null
                : new OwnModelStatus(hosts, marks.sessionsUndistilled(caller.userId(), visibility));
    }

    public LlmOverview allow(Caller caller, @Nullable String spaceName, boolean allowed) {
        Space space = caller.administered(spaceName);
        caller.requirePerson("change what the LLM may see");
        switches.set(space.id(), allowed);
        audit.record(space.id(), caller.userId(), allowed ? "space.llm_allowed" : "space.kept_from_llm", space.id());
        return overview(caller, caller.visibility());
    }
}
