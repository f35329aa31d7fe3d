package dev.cairn.domain.context;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.review.GateMode;
import dev.cairn.core.scope.Scope;
import dev.cairn.domain.context.ContextAssembler.AssembledContext;
import dev.cairn.domain.context.ContextAssembler.ContextInput;
import dev.cairn.domain.identity.TimeZoneService;
import dev.cairn.domain.requests.Arg;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.domain.requests.SearchFieldValidator;
import dev.cairn.domain.review.ReviewGate;
import dev.cairn.domain.tasks.ProjectNameResolver;
import dev.cairn.domain.tasks.TaskRequestParser;
import dev.cairn.domain.tasks.TaskRequests;
import dev.cairn.domain.tasks.TaskResumer;
import dev.cairn.domain.tasks.WorkspaceRef;
import dev.cairn.search.SearchResult;
import jakarta.inject.Singleton;
import jakarta.validation.constraints.Size;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Answers the requests for context that an agent makes itself, through a tool or REST and not through a hook. A request
 * names either a scope or, at the start of a session, a project.
 */
@Singleton
public class ContextService {
    public record ContextRequest(
            @Arg("repo:<name>, agent:<name>, user:<id> or global. global is always included.")
            String scope,

            @Arg("What you are about to work on. Without it nothing is recalled.") @Nullable
            String query,

            @Arg("The most hits to recall. Default 10.") @Nullable
            Integer k,

            @Arg("Size of the block. Default 6000.") @Nullable
            Integer maxChars,

            @Arg("Your turn number, to learn whether working memory is stale.") @Nullable
            Integer currentTurn,

            @Arg("Your session's id, for its own working memory. Default: the latest.") @Nullable
            String sessionId,

            @Arg("One space. Default: all of yours.") @Nullable
            String space,

            @Arg("Read although reviews are pending.") @Nullable
            Boolean acknowledgePending,

            @Arg(TimeZoneService.ARGUMENT) @Nullable String timezone) {}

    public record ContextReply(
            String status,
            String block,
            Map<String, String> sections,
            boolean staleWm,
            long pendingReviewCount,
            SearchResult.@Nullable Channels channels,
            SearchResult.@Nullable UnknownScope unknownScope,
            @Nullable GateMode gate,
            @Nullable String message) {
        static ContextReply of(ReviewGate.Blocked blocked) {
            return new ContextReply(
                    blocked.status(),
                    "",
                    Map.of(),
                    false,
                    blocked.pendingReviewCount(),
                    null,
                    null,
                    blocked.gate(),
                    blocked.message());
        }
    }

    public record SessionStart(
            @Arg("The project's name, or the path of its folder.")
            String project,

            @Arg("The user's first request.") String query,

            @Arg("Lowers the block's size from 6000.") @Nullable
            Integer maxChars,

            @Arg("The working folder; names the project when project is empty.")
            @Size(max = TaskRequests.MAX_PATH_CHARS)
            @Nullable
            String workspacePath,

            @Arg(TaskRequests.DEVICE) @Size(max = FieldChecks.MAX_NAME_CHARS) @Nullable
            String deviceId,

            @Arg(TaskRequests.REPO) TaskRequests.@Nullable RepoSnapshot repoSnapshot,
            @Arg(TimeZoneService.ARGUMENT) @Nullable String timezone)
            implements TaskRequests.HasWorkspace {}

    public record SessionOpening(
            String block,
            List<MemoryId> selectedIds,
            int usedChars,
            List<Excluded> excludedCounts,
            TaskResumer.ResumeCode continuationCode,
            TaskResumer.@Nullable ResumeReply continuation,
            SearchResult.@Nullable UnknownScope unknownScope) {}

    /** The number of memories and hits that were left out of the block for one reason. */
    public record Excluded(String reason, int count) {}

    private final ContextAssembler assembler;
    private final SearchFieldValidator fields;
    private final ProjectNameResolver projects;
    private final ReviewGate reviews;
    private final TaskRequestParser taskFields;
    private final TaskResumer taskResumer;
    private final TimeZoneService zones;

    ContextService(
            ContextAssembler assembler,
            SearchFieldValidator fields,
            ProjectNameResolver projects,
            ReviewGate reviews,
            TaskRequestParser taskFields,
            TaskResumer taskResumer,
            TimeZoneService zones) {
        this.assembler = assembler;
        this.fields = fields;
        this.projects = projects;
        this.reviews = reviews;
        this.taskFields = taskFields;
        this.taskResumer = taskResumer;
        this.zones = zones;
    }

    public ContextReply ofScope(Caller caller, Visibility visibility, ContextRequest request) {
        Scope scope = SearchFieldValidator.scope(request.scope());
        ReviewGate.GateStatus gate =
                reviews.check(visibility, scope, Boolean.TRUE.equals(request.acknowledgePending()));
        if (gate.blocked().isPresent()) {
            return ContextReply.of(gate.blocked().get());
        }
        AssembledContext context = assembler.read(
                new ContextInput(
                        caller,
                        visibility.in(zones.of(caller, request.timezone())),
                        scope,
                        fields.optionalQuery(request.query()),
                        request.currentTurn(),
                        FieldChecks.name("session_id", request.sessionId()),
                        null),
                SearchFieldValidator.hits("k", request.k(), ContextAssembler.DEFAULT_HITS),
                SearchFieldValidator.chars(request.maxChars(), ContextAssembler.DEFAULT_CHARS));
        return new ContextReply(
                "ok",
                context.block(),
                context.sections(),
                context.stale(),
                gate.pending(),
                context.indexed().channels(),
                context.indexed().unknownScope(),
                null,
                null);
    }

    public SessionOpening ofSessionStart(Caller caller, Visibility visibility, SessionStart start) {

        Optional<WorkspaceRef> workplace = taskFields.optionalWorkspace(start);
        Scope scope = projects.scopeOf(caller, visibility, start.project(), workplace);
        String query = fields.optionalQuery(start.query());
        Optional<TaskResumer.ResumeReply> continuation = query != null && ResumeRequestDetector.isAskedIn(query)
                ? Optional.of(taskResumer.resume(caller, visibility, scope, workplace))
                : Optional.empty();
        Integer given = start.maxChars();
        AssembledContext context = assembler.read(
                new ContextInput(
                        caller,
                        visibility.in(zones.of(caller, start.timezone())),
                        scope,
                        query,
                        null,
                        null,
                        workplace.orElse(null)),
                ContextAssembler.DEFAULT_HITS,
                SearchFieldValidator.chars(
                        given == null ? null : Math.min(given, ContextAssembler.DEFAULT_CHARS),
                        ContextAssembler.DEFAULT_CHARS));
        int overBudget = context.indexed().overBudget();
        return new SessionOpening(
                context.block(),
                context.indexed().memories(),
                context.block().length(),
                overBudget == 0 ? List.of() : List.of(new Excluded("budget", overBudget)),
                continuation.map(TaskResumer.ResumeReply::code).orElse(TaskResumer.ResumeCode.NO_CONTINUATION),
                continuation.orElse(null),
                context.indexed().unknownScope());
    }
}
