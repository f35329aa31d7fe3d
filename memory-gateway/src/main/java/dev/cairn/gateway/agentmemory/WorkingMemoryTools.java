package dev.cairn.gateway.agentmemory;

import dev.cairn.core.archive.Session;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.work.WorkingMemory;
import dev.cairn.domain.conversations.ConversationService;
import dev.cairn.domain.workingmemory.EpisodeService;
import dev.cairn.domain.workingmemory.SessionEndService;
import dev.cairn.domain.workingmemory.WorkingMemoryRefresher;
import dev.cairn.domain.workingmemory.WorkingMemoryRequests.ClearWorkingMemory;
import dev.cairn.domain.workingmemory.WorkingMemoryRequests.EndSession;
import dev.cairn.domain.workingmemory.WorkingMemoryRequests.PackEpisode;
import dev.cairn.domain.workingmemory.WorkingMemoryRequests.ReadWorkingMemory;
import dev.cairn.domain.workingmemory.WorkingMemoryRequests.RefreshWorkingMemory;
import dev.cairn.domain.workingmemory.WorkingMemoryRequests.WriteWorkingMemory;
import dev.cairn.domain.workingmemory.WorkingMemoryService;
import dev.cairn.gateway.mcp.Tool;
import dev.cairn.gateway.mcp.ToolProvider;
import dev.cairn.gateway.mcp.ToolSet;
import dev.cairn.store.jobs.Job;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

@Singleton
class WorkingMemoryTools implements ToolProvider {
    private final WorkingMemoryService workingMemoryService;
    private final WorkingMemoryRefresher workingMemoryRefresher;
    private final SessionEndService sessionEnds;
    private final EpisodeService episodes;
    private final ConversationService conversationService;
    private final AddReplyBuilder reports;

    WorkingMemoryTools(
            WorkingMemoryService workingMemoryService,
            WorkingMemoryRefresher workingMemoryRefresher,
            SessionEndService sessionEnds,
            EpisodeService episodes,
            ConversationService conversationService,
            AddReplyBuilder reports) {
        this.reports = reports;
        this.conversationService = conversationService;
        this.workingMemoryService = workingMemoryService;
        this.workingMemoryRefresher = workingMemoryRefresher;
        this.sessionEnds = sessionEnds;
        this.episodes = episodes;
    }

    @Override
    public List<Tool<?>> tools() {
        return List.of(
                Tool.reading(
                                "memory_wm_read",
                                "Where the work in a scope stands: goal, todos, decisions and exact values.",
                                ReadWorkingMemory.class,
                                (caller, read) -> workingMemoryService.read(caller, read.space(), read))
                        .in(ToolSet.CORE),
                Tool.writing(
                                "memory_wm_write",
                                "Record where the work stands, whenever that changes. Send the whole state, or set merge.",
                                WriteWorkingMemory.class,
                                (caller, write) -> workingMemoryService.write(caller, write.space(), write))
                        .in(ToolSet.CORE),
                Tool.destructive(
                        "memory_wm_clear",
                        "Empty the working memory when its work is over.",
                        ClearWorkingMemory.class,
                        (caller, clear) -> workingMemoryService.clear(caller, clear.space(), clear)),
                Tool.preparing(
                        "memory_wm_refresh",
                        "Have Cairn's LLM bring the working memory up to date from recent turns.",
                        RefreshWorkingMemory.class,
                        (caller, refresh) -> workingMemoryRefresher.prepare(caller, refresh.space(), refresh)),
                Tool.preparing(
                                "memory_session_end",
                                "Call when a session ends: archives and distils it, and clears finished todos. Open todos veto it.",
                                EndSession.class,
                                this::end)
                        .reporting((caller, end, job) -> report(caller, job))
                        .in(ToolSet.CORE),
                Tool.preparing(
                        "memory_episode_pack",
                        "Call before the context is compacted: saves exact identifiers, ports, paths, errors and constraints.",
                        PackEpisode.class,
                        (caller, pack) -> episodes.prepare(caller, pack.space(), pack)));
    }

    private Supplier<Object> end(Caller caller, EndSession end) {
        Supplier<Job> archiving = sessionEnds.prepareArchiving(caller, end.space(), end);
        return () -> {
            Optional<SessionEndService.Vetoed> veto = sessionEnds.veto(caller, end.space(), end);
            return veto.isPresent() ? veto.get() : sessionEnds.end(caller, end.space(), end, archiving);
        };
    }

    record Ended(
            String status,
            UUID jobId,
            String sessionId,
            String archivePath,
            AddReplyBuilder.Reply distill,
            int todosCleared,
            int todosKept,
            List<AddReplyBuilder.Pending> pendingReview,
            @Nullable String warning,
            @Nullable String wmHint) {}

    /** Builds the reply from the job, whether it has ended or not. */
    private Ended report(Caller caller, Job job) {
        Session session = conversationService.sessionOf(caller, job);
        AddReplyBuilder.Reply distill = reports.conversation(caller, session.source(), null, job);
        Optional<WorkingMemory> memory = workingMemoryService.findForArchivedSession(caller, session);
        int kept = memory.map(found -> found.state().todos().size()).orElse(0);
        return new Ended(
                distill.status(),
                job.id(),
                session.externalId(),
                session.source() + "/" + session.externalId(),
                distill,
                memory.map(found -> found.finished().size()).orElse(0),
                kept,
                distill.tally().pendingReview(),
                distill.warning(),
                memory.isPresent() && kept == 0 ? "No todo is left. If the work is over, call memory_wm_clear." : null);
    }
}
