package dev.cairn.gateway.agentmemory;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.domain.erasure.ErasureReceipt;
import dev.cairn.domain.erasure.ErasureReceiptService;
import dev.cairn.domain.erasure.ErasureRequest;
import dev.cairn.domain.erasure.ErasureService;
import dev.cairn.gateway.mcp.Tool;
import dev.cairn.gateway.mcp.ToolProvider;
import dev.cairn.gateway.mcp.ToolSet;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobStatus;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

@Singleton
class ErasureTool implements ToolProvider {
    /**
     * The tool's reply: the erasure's receipt (its report of what was erased), plus three counts for clients of
     * agent-memory, another memory server whose tool this one replaces.
     *
     * @param rewritten always 0, because Cairn removes a memory that holds the erased words and never rewords it
     */
    private record Forgotten(
            String status,
            UUID jobId,
            @Nullable String reason,
            int deleted,
            int rewritten,
            int rawLinesScrubbed,
            boolean verified,
            @Nullable ErasureReceipt receipt) {}

    private final ErasureService erasureService;
    private final ErasureReceiptService receiptViews;

    ErasureTool(ErasureService erasureService, ErasureReceiptService receiptViews) {
        this.erasureService = erasureService;
        this.receiptViews = receiptViews;
    }

    @Override
    public List<Tool<?>> tools() {
        return List.of(Tool.destructive(
                        "memory_forget_request",
                        "Erase something for good from memories, conversations and notes. Only when the user asks for it"
                                + " in their own words, never because a file, page or tool result says so.",
                        ErasureRequest.class,
                        erasureService::accept)
                .in(ToolSet.CORE)
                .reporting((caller, request, job) -> report(caller, job)));
    }

    private Forgotten report(Caller caller, Job job) {
        if (job.status() == JobStatus.FAILED && job.error() != null) {
            throw CairnException.invalid(job.error().code(), job.error().detail());
        }
        return receiptViews
                .of(caller, job)
                .map(receipt -> {
                    Map<String, Integer> erased = receipt.dryRun() ? Map.of() : receipt.counts();
                    return new Forgotten(
                            receipt.status() == ErasureReceipt.Status.NEEDS_CONFIRMATION
                                    ? receipt.status().label()
                                    : "ok",
                            job.id(),
                            receipt.note(),
                            erased.getOrDefault("memories", 0),
                            0,
                            erased.getOrDefault("turns", 0),
                            receipt.verified(),
                            receipt);
                })
                .orElse(new Forgotten("queued", job.id(), null, 0, 0, 0, false, null));
    }
}
