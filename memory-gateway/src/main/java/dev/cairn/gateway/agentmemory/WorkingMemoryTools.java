package dev.cairn.gateway.agentmemory;

import dev.cairn.core.identity.Caller;
import dev.cairn.domain.workingmemory.EpisodeService;
import dev.cairn.domain.workingmemory.WorkRequests.ClearWork;
import dev.cairn.domain.workingmemory.WorkRequests.EndSession;
import dev.cairn.domain.workingmemory.WorkRequests.PackEpisode;
import dev.cairn.domain.workingmemory.WorkRequests.ReadWork;
import dev.cairn.domain.workingmemory.WorkRequests.RefreshWork;
import dev.cairn.domain.workingmemory.WorkRequests.WriteWork;
import dev.cairn.domain.workingmemory.WorkingMemoryRefresher;
import dev.cairn.domain.workingmemory.WorkingMemoryService;
import dev.cairn.gateway.mcp.Tool;
import dev.cairn.gateway.mcp.ToolProvider;
import dev.cairn.gateway.mcp.ToolSet;
import dev.cairn.store.jobs.Job;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

@Singleton
class WorkingMemoryTools implements ToolProvider {
    private final WorkingMemoryService workingMemoryService;
    private final WorkingMemoryRefresher workingMemoryRefresher;
    private final SessionEnd ending;
    private final EpisodeService packing;

    WorkingMemoryTools(
            WorkingMemoryService workingMemoryService,
            WorkingMemoryRefresher workingMemoryRefresher,
            SessionEnd ending,
            EpisodeService packing) {
        this.workingMemoryService = workingMemoryService;
        this.workingMemoryRefresher = workingMemoryRefresher;
        this.ending = ending;
        this.packing = packing;
    }

    @Override
    public List<Tool<?>> tools() {
        return List.of(
                Tool.reading(
                                "memory_wm_read",
                                "Where the work in a scope stands: goal, todos, decisions and exact values.",
                                ReadWork.class,
                                (caller, read) -> workingMemoryService.read(caller, read.space(), read))
                        .in(ToolSet.CORE),
                Tool.writing(
                                "memory_wm_write",
                                "Record where the work stands, whenever that changes. Send the whole state, or set merge.",
                                WriteWork.class,
                                (caller, write) -> workingMemoryService.write(caller, write.space(), write))
                        .in(ToolSet.CORE),
                Tool.destructive(
                        "memory_wm_clear",
                        "Empty the working memory when its work is over.",
                        ClearWork.class,
                        (caller, clear) -> workingMemoryService.clear(caller, clear.space(), clear)),
                Tool.preparing(
                        "memory_wm_refresh",
                        "Have Cairn's LLM bring the working memory up to date from recent turns.",
                        RefreshWork.class,
                        (caller, refresh) -> workingMemoryRefresher.prepare(caller, refresh.space(), refresh)),
                Tool.preparing(
                                "memory_session_end",
                                "Call when a session ends: archives and distils it, and clears finished todos. Open todos veto it.",
                                EndSession.class,
                                this::end)
                        .reporting((caller, end, job) -> ending.report(caller, job))
                        .in(ToolSet.CORE),
                Tool.preparing(
                        "memory_episode_pack",
                        "Call before the context is compacted: saves exact identifiers, ports, paths, errors and constraints.",
                        PackEpisode.class,
                        (caller, pack) -> packing.prepare(caller, pack.space(), pack)));
    }

    private Supplier<Object> end(Caller caller, EndSession end) {
        Supplier<Job> archiving = ending.archiving(caller, end.space(), end);
        return () -> {
            Optional<SessionEnd.Vetoed> veto = ending.veto(caller, end.space(), end);
            return veto.isPresent() ? veto.get() : ending.end(caller, end.space(), end, archiving);
        };
    }
}
