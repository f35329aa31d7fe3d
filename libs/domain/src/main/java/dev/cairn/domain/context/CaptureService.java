package dev.cairn.domain.context;

import dev.cairn.core.archive.Role;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.scope.Scope;
import dev.cairn.domain.context.AgentConversationRepository.AgentConversation;
import dev.cairn.domain.context.HookRequests.CapturedTurns;
import dev.cairn.domain.conversations.ConversationRequest;
import dev.cairn.domain.conversations.ConversationService;
import dev.cairn.domain.distillation.LiveSessionBatcher;
import dev.cairn.domain.tasks.ProjectNameResolver;
import dev.cairn.store.archive.ConversationJobInput;
import dev.cairn.store.jobs.Job;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Archives the turns that the CLI's hooks send, and records which agent hosts have sent any. Sending turns again is safe. */
@Singleton
public class CaptureService {
    /** The result of archiving a hook's turns. Turns that were archived before are counted as skipped. */
    public record Captured(UUID jobId, int added, int skipped, List<String> conflicts) {}

    private final ConversationService archiving;
    private final ProjectNameResolver projects;
    private final AgentConversationRepository conversations;
    private final ShownItemRepository injections;
    private final AgentHostRepository hosts;
    private final LiveSessionBatcher batcher;
    private final HookSettings settings;

    CaptureService(
            ConversationService archiving,
            ProjectNameResolver projects,
            AgentConversationRepository conversations,
            ShownItemRepository injections,
            AgentHostRepository hosts,
            LiveSessionBatcher batcher,
            HookSettings settings) {
        this.batcher = batcher;
        this.settings = settings;
        this.archiving = archiving;
        this.projects = projects;
        this.conversations = conversations;
        this.injections = injections;
        this.hosts = hosts;
    }

    @Transactional
    public Captured accept(Caller caller, @Nullable String space, CapturedTurns request) {
        String host = HookRequests.host(request.host());
        String session = HookRequests.session(request.sessionId());
        Scope scope = projects.resolveAlias(caller.visibility(space), Scope.parse(request.scope()));
        Job job = archiving.accept(
                caller, new ConversationRequest(space, scope.name(), session, host, null, request.turns()));
        ConversationJobInput appended = job.input(ConversationJobInput.class);
        if (appended.added() > 0) {
            boolean live = !Boolean.FALSE.equals(request.live());
            AgentConversation conversation = conversations.touch(caller, host, session, 0);
            injections.attach(conversation, appended.session());
            conversations.captured(
                    conversation,
                    appended.session(),
                    live ? appended.lastLine() : 0,
                    live ? Math.min(prompts(request).size(), appended.added()) : 0);
            if (live) {
                batcher.gather(job, prompts(request), settings.idle());
            }
            hosts.captured(caller.tokenId(), host, appended.added());
        }
        return new Captured(job.id(), appended.added(), appended.skipped(), appended.conflicts());
    }

    /** Lists the caller's agent hosts, with the time at which each last sent turns. */
    public List<AgentHostRepository.Connected> agents(Caller caller) {
        return hosts.of(caller.userId());
    }

    private static List<String> prompts(CapturedTurns request) {
        return Objects.requireNonNullElse(request.turns(), List.<ConversationRequest.SentTurn>of()).stream()
                .filter(turn -> turn != null && Role.USER.label().equalsIgnoreCase(turn.role()))
                .map(turn -> Objects.requireNonNullElse(turn.content(), ""))
                .toList();
    }
}
