package dev.cairn.gateway.evolvmem;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Sentences;
import dev.cairn.domain.evolve.EvolveRequest;
import dev.cairn.domain.evolve.Proposal;
import dev.cairn.domain.evolve.ProposalMemory;
import dev.cairn.domain.evolve.ProposalService;
import dev.cairn.domain.evolve.ProposalStatus;
import dev.cairn.domain.evolve.ProposalViewBuilder;
import dev.cairn.domain.requests.Arg;
import dev.cairn.gateway.mcp.Tool;
import dev.cairn.gateway.mcp.ToolProvider;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobStatus;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.hibernate.validator.constraints.Range;
import org.jspecify.annotations.Nullable;

/**
 * The MCP tool {@code memory_consolidate}. It starts an evolve run (a search for improvements to memories) that only
 * merges near-duplicates, and reports each merge as pairs of a kept and a dropped memory.
 */
@Singleton
class ConsolidateTool implements ToolProvider {
    private static final double DEFAULT_THRESHOLD = 0.92;
    private static final int PREVIEW_CHARS = 80;

    /** The reply lists at most this many pairs, to save the agent's tokens. {@code cairn evolve list} shows all. */
    private static final int MAX_PAIRS = 50;

    record Request(
            @Arg("Only list the pairs. Default true.") @Nullable
            Boolean dryRun,

            @Arg("The least similarity, from 0 to 1. Default 0.92.") @Range(min = 0, max = 1) @Nullable
            Double threshold,

            @Arg("One scope. Default: all.") @Nullable String scope,

            @Arg("The space. Default: the one you write to.") @Nullable
            String space) {}

    record Side(MemoryId id, String key, String preview, int importance) {
        static Side of(Memory memory) {
            return new Side(
                    memory.id(),
                    memory.key(),
                    Sentences.shorten(memory.claim().content(), PREVIEW_CHARS),
                    memory.claim().importance());
        }
    }

    record Pair(Side keep, Side drop, @Nullable Double similarity, long proposalId, ProposalStatus status) {}

    record Reply(String status, UUID jobId, boolean dryRun, long merged, List<Pair> pairs, int pairCount) {}

    private final ProposalService proposalService;
    private final ProposalViewBuilder views;

    ConsolidateTool(ProposalService proposalService, ProposalViewBuilder views) {
        this.proposalService = proposalService;
        this.views = views;
    }

    @Override
    public List<Tool<?>> tools() {
        return List.of(Tool.writing(
                        "memory_consolidate",
                        "Merge near-duplicate memories. Each merge is checked and can be undone; texts with another"
                                + " number, name or negation are never merged.",
                        Request.class,
                        this::start)
                .reporting(this::report));
    }

    private Job start(Caller caller, Request request) {
        double threshold = Objects.requireNonNullElse(request.threshold(), DEFAULT_THRESHOLD);
        boolean dryRun = !Boolean.FALSE.equals(request.dryRun());
        return proposalService.start(
                caller,
                request.space(),
                new EvolveRequest(Scope.parseFilter(request.scope()), dryRun, false, threshold));
    }

    private Reply report(Caller caller, Request request, Job job) {
        Job.Cause error = job.error();
        if (job.status() == JobStatus.FAILED && error != null) {
            throw CairnException.unavailable(error.code(), error.detail());
        }
        boolean done = job.status() == JobStatus.SUCCEEDED;
        List<Pair> pairs = done ? pairs(caller, job) : List.of();
        return new Reply(
                done ? "ok" : "queued",
                job.id(),
                job.input(EvolveRequest.class).dryRun(),
                pairs.stream()
                        .filter(pair -> pair.status() == ProposalStatus.PROMOTED)
                        .count(),
                pairs.stream().limit(MAX_PAIRS).toList(),
                pairs.size());
    }

    private List<Pair> pairs(Caller caller, Job job) {
        List<Proposal> merges = proposalService.ofRun(caller, job);
        Map<MemoryId, Memory> named = views.named(caller, merges);
        List<Pair> pairs = new ArrayList<>();
        for (Proposal merge : merges) {
            Memory kept = named.get(merge.plan().ids(ProposalMemory.Part.KEPT).get(0));
            for (ProposalMemory subject : merge.plan().subjects()) {
                Memory dropped = named.get(subject.id());
                if (subject.part() == ProposalMemory.Part.RETIRED && kept != null && dropped != null) {
                    pairs.add(new Pair(
                            Side.of(kept), Side.of(dropped), subject.similarity(), merge.id(), merge.status()));
                }
            }
        }
        return pairs;
    }
}
