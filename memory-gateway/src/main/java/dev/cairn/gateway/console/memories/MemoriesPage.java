package dev.cairn.gateway.console.memories;

import dev.cairn.core.identity.Space;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.memory.Tier;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Page;
import dev.cairn.domain.memories.MemoryListService;
import dev.cairn.domain.memories.MemoryLookup;
import dev.cairn.domain.memories.MemoryView;
import dev.cairn.domain.memories.MemoryViewService;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.domain.review.CorrectionService;
import dev.cairn.gateway.console.ConsolePage;
import dev.cairn.gateway.security.Roles;
import dev.cairn.store.memory.MemoryListRepository;
import dev.cairn.store.memory.MemoryListRepository.MemoryOrder;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Lists memories, and shows one with its evidence and history. */
@Path("/memories")
@RolesAllowed(Roles.PERSON)
public class MemoriesPage extends ConsolePage {
    private static final List<Kind> KINDS = List.of(Kind.values());
    private static final List<Tier> TIERS = List.of(Tier.values());

    private final MemoryListService memories;
    private final MemoryLookup lookup;
    private final MemoryViewService views;
    private final CorrectionService corrections;

    MemoriesPage(
            MemoryListService memories, MemoryLookup lookup, MemoryViewService views, CorrectionService corrections) {
        this.memories = memories;
        this.lookup = lookup;
        this.views = views;
        this.corrections = corrections;
    }

    @CheckedTemplate(basePath = "memories")
    static class Templates {
        static native TemplateInstance list(
                MemoryListRepository.Filter filter,
                boolean filtered,
                List<MemoryStatus> statuses,
                List<Kind> kinds,
                List<MemoryOrder> orders,
                MemoryOrder order,
                Page<Memory> page);

        static native TemplateInstance add(Claim claim, List<Kind> kinds, List<Tier> tiers);

        static native TemplateInstance show(
                MemoryView memory,
                boolean keyGiven,
                String tags,
                List<Step> history,
                List<Kind> kinds,
                List<Tier> tiers);
    }

    /**
     * One row of a memory's history. {@code before} is the previous version's content, to show the difference, or this
     * version's own if it is the first. {@code verdict} is "right" or "wrong" if a person judged this version, and
     * otherwise empty.
     */
    public record Step(MemoryViewService.VersionView version, Claim before, boolean current, String verdict) {
        public boolean neverHeld() {
            return version.validFrom().equals(version.validTo());
        }
    }

    @GET
    public TemplateInstance list(
            @RestQuery @Nullable String scope,
            @RestQuery("status") @DefaultValue("active") MemoryStatus status,
            @RestQuery("kind") @Nullable Kind kind,
            @RestQuery boolean pinned,
            @RestQuery boolean unchecked,
            @RestQuery @Nullable String q,
            @RestQuery("order") @DefaultValue("newest") MemoryOrder order) {
        MemoryListRepository.Filter filter =
                new MemoryListRepository.Filter(Scope.parseFilter(scope), status, kind, pinned, unchecked, q);
        return Templates.list(
                filter,
                !filter.equals(MemoryListRepository.Filter.active(null, null)),
                List.of(MemoryStatus.values()),
                KINDS,
                List.of(MemoryOrder.values()),
                order,
                memories.page(call.space(), filter, order, call.paging()));
    }

    @GET
    @Path("new")
    public TemplateInstance blank() {
        call.caller().writable(call.spaceName());
        return Templates.add(Claim.of(""), KINDS, TIERS);
    }

    @GET
    @Path("{id}")
    public TemplateInstance show(@RestPath String id) {
        Memory memory = lookup.toRead(call.caller(), null, Long.toString(FieldChecks.id("memory", id)));
        if (memory.scopeRef().spaceId() != Space.PUBLIC.id()) {
            call.enter(memory.scopeRef().spaceId());
        }
        return Templates.show(
                views.of(call.caller(), memory),
                memory.keyGiven(),
                String.join(", ", memory.claim().tags()),
                history(memory),
                KINDS,
                TIERS);
    }

    /** Returns the memory's versions, newest first. */
    private List<Step> history(Memory memory) {
        Map<Integer, Boolean> judged = corrections.verdicts(memory);
        List<Step> steps = new ArrayList<>();
        for (MemoryViewService.VersionView version : views.history(call.caller(), memory)) {
            Boolean correct = judged.get(version.version());
            Claim before =
                    steps.isEmpty() ? version.claim() : steps.get(0).version().claim();
            String verdict = correct == null ? "" : correct ? "right" : "wrong";
            steps.add(
                    0,
                    new Step(
                            version,
                            before,
                            version.version() == memory.current().number(),
                            verdict));
        }
        return steps;
    }
}
