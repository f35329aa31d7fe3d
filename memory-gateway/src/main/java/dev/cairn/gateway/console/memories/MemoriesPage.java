package dev.cairn.gateway.console.memories;

import dev.cairn.core.identity.Space;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.memory.Tier;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Page;
import dev.cairn.domain.memories.MemoryLookup;
import dev.cairn.domain.memories.MemoryView;
import dev.cairn.domain.memories.MemoryViews;
import dev.cairn.domain.review.SpotCheckRepository;
import dev.cairn.gateway.console.frame.ConsolePage;
import dev.cairn.gateway.console.frame.Form;
import dev.cairn.gateway.console.frame.PageCall;
import dev.cairn.gateway.console.frame.PageReply;
import dev.cairn.gateway.console.frame.Route;
import dev.cairn.gateway.console.frame.Section;
import dev.cairn.store.memory.MemoryListRepository;
import dev.cairn.store.space.ScopeRepository;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Lists memories, and shows one with its evidence and history. */
@Singleton
class MemoriesPage implements ConsolePage {
    private final MemoryListRepository lists;
    private final MemoryLookup lookup;
    private final MemoryViews views;
    private final ScopeRepository scopeRepository;
    private final SpotCheckRepository spotCheckRepository;

    MemoriesPage(
            MemoryListRepository lists,
            MemoryLookup lookup,
            MemoryViews views,
            ScopeRepository scopeRepository,
            SpotCheckRepository spotCheckRepository) {
        this.lists = lists;
        this.lookup = lookup;
        this.views = views;
        this.scopeRepository = scopeRepository;
        this.spotCheckRepository = spotCheckRepository;
    }

    record Listing(
            MemoryListRepository.Filter filter,
            List<MemoryStatus> statuses,
            List<Kind> kinds,
            List<Scope> scopes,
            Page<Memory> page) {
        public boolean filtered() {
            return !filter.equals(MemoryListRepository.Filter.active(null, null));
        }
    }

    /** A version beside the one before it in valid time; {@code verdict} is empty unless a person gave one. */
    record Step(MemoryViews.VersionView version, Claim before, boolean current, String verdict) {
        public boolean neverHeld() {
            return version.validFrom().equals(version.validTo());
        }
    }

    record Shown(
            MemoryView memory,
            String tags,
            List<Step> history,
            List<Scope> scopes,
            List<Kind> kinds,
            List<Tier> tiers) {}

    @Override
    public Section section() {
        return Section.MEMORIES;
    }

    @Override
    public List<Route> routes() {
        return List.of(Route.get("/memories", this::list), Route.get("/memories/:id", this::show));
    }

    private PageReply list(PageCall visit) {
        Form form = visit.form();
        MemoryListRepository.Filter filter = new MemoryListRepository.Filter(
                Scope.parseFilter(form.text("scope")),
                Objects.requireNonNullElse(form.choice("status", MemoryStatus.class), MemoryStatus.ACTIVE),
                form.choice("kind", Kind.class),
                form.has("pinned"),
                form.has("unchecked"));
        return PageReply.page(
                "memories/list",
                new Listing(
                        filter,
                        List.of(MemoryStatus.values()),
                        List.of(Kind.values()),
                        scopeRepository.scopes(visit.visibility()),
                        lists.page(visit.space(), filter, visit.page())));
    }

    private PageReply show(PageCall visit) {
        Memory memory = lookup.toRead(visit.caller(), null, Long.toString(visit.id("memory")));
        if (memory.scopeRef().spaceId() != Space.PUBLIC.id()) {
            visit.enter(memory.scopeRef().spaceId());
        }
        return PageReply.page(
                "memories/show",
                new Shown(
                        views.of(visit.caller(), memory),
                        String.join(", ", memory.claim().tags()),
                        history(visit, memory),
                        scopeRepository.scopes(visit.visibility()),
                        List.of(Kind.values()),
                        List.of(Tier.values())));
    }

    /** Newest first. */
    private List<Step> history(PageCall visit, Memory memory) {
        Map<Integer, Boolean> judged = spotCheckRepository.on(memory);
        List<Step> steps = new ArrayList<>();
        for (MemoryViews.VersionView version : views.history(visit.caller(), memory)) {
            Boolean correct = judged.get(version.version());
            steps.add(
                    0,
                    new Step(
                            version,
                            steps.isEmpty()
                                    ? version.claim()
                                    : steps.get(0).version().claim(),
                            version.version() == memory.current().number(),
                            correct == null ? "" : correct ? "right" : "wrong"));
        }
        return steps;
    }
}
