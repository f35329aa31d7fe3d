package dev.cairn.gateway.work;

import dev.cairn.core.identity.Caller;
import dev.cairn.gateway.mcp.Tool;
import dev.cairn.gateway.mcp.ToolProvider;
import dev.cairn.gateway.mcp.ToolSet;
import dev.cairn.gateway.work.WorkRequests.ClearWork;
import dev.cairn.gateway.work.WorkRequests.EndSession;
import dev.cairn.gateway.work.WorkRequests.PackEpisode;
import dev.cairn.gateway.work.WorkRequests.ReadWork;
import dev.cairn.gateway.work.WorkRequests.RefreshWork;
import dev.cairn.gateway.work.WorkRequests.WriteWork;
import dev.cairn.store.jobs.Job;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

@Singleton
class WorkTools implements ToolProvider {
    private final WorkDesk desk;
    private final Refreshing refreshing;
    private final SessionEnding ending;
    private final EpisodePacking packing;

    WorkTools(WorkDesk desk, Refreshing refreshing, SessionEnding ending, EpisodePacking packing) {
        this.desk = desk;
        this.refreshing = refreshing;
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
                                (caller, read) -> desk.read(caller, read.space(), read))
                        .in(ToolSet.CORE),
                Tool.writing(
                                "memory_wm_write",
                                "Record where the work stands, whenever that changes. Send the whole state, or set merge.",
                                WriteWork.class,
                                (caller, write) -> desk.write(caller, write.space(), write))
                        .in(ToolSet.CORE),
                Tool.destructive(
                        "memory_wm_clear",
                        "Empty the working memory when its work is over.",
                        ClearWork.class,
                        (caller, clear) -> desk.clear(caller, clear.space(), clear)),
                Tool.preparing(
                        "memory_wm_refresh",
                        "Have Cairn's LLM bring the working memory up to date from recent turns.",
                        RefreshWork.class,
                        (caller, refresh) -> refreshing.prepare(caller, refresh.space(), refresh)),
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
            Optional<SessionEnding.Vetoed> veto = ending.veto(caller, end.space(), end);
            return veto.isPresent() ? veto.get() : ending.end(caller, end.space(), end, archiving);
        };
    }
}
