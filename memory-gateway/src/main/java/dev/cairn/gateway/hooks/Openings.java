package dev.cairn.gateway.hooks;

import dev.cairn.core.identity.Byline;
import dev.cairn.core.memory.Confidence;
import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.memory.Tier;
import dev.cairn.core.task.Task;
import dev.cairn.core.text.PageRequest;
import dev.cairn.gateway.context.ContextSource.Occasion;
import dev.cairn.gateway.context.Contexts;
import dev.cairn.gateway.context.Layers;
import dev.cairn.gateway.reviews.ReviewGate;
import dev.cairn.gateway.search.ProjectNames;
import dev.cairn.gateway.tasks.Resumptions;
import dev.cairn.gateway.tasks.TaskBlock;
import dev.cairn.search.block.ClaimList;
import dev.cairn.store.hooks.AgentConversations;
import dev.cairn.store.hooks.AgentConversations.Conversation;
import dev.cairn.store.hooks.AgentHosts;
import dev.cairn.store.identity.Authors;
import dev.cairn.store.memory.MemoryRepository;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;

/** What a conversation is told at its start. */
@Singleton
class Openings {
    /** Each part takes at most this share of the room that the ones before it leave. Decisions get the rest. */
    private static final double TASK_SHARE = 0.2;

    private static final double EPISODE_SHARE = 0.4;
    private static final double CONTEXT_SHARE = 0.7;

    /** Far more than fit. */
    private static final PageRequest DECISIONS = PageRequest.parse(null, "200");

    private final Contexts contexts;
    private final Resumptions resumptions;
    private final MemoryRepository memories;
    private final Authors authors;
    private final AgentHosts hosts;
    private final AgentConversations conversations;

    Openings(
            Contexts contexts,
            Resumptions resumptions,
            MemoryRepository memories,
            Authors authors,
            AgentHosts hosts,
            AgentConversations conversations) {
        this.contexts = contexts;
        this.resumptions = resumptions;
        this.memories = memories;
        this.authors = authors;
        this.hosts = hosts;
        this.conversations = conversations;
    }

    String write(Visit visit, ReviewGate.Passage gate, int maxBytes) {
        Blocks blocks = new Blocks(maxBytes);
        List<Task> tasks = gate.blocked().isPresent()
                ? List.of()
                : resumptions.toResume(visit.caller(), visit.visibility(), visit.scope(), visit.workplace());
        blocks.add(Blocks.notice(notice(visit, gate, tasks)));
        if (gate.blocked().isPresent()) {
            return blocks.toString();
        }
        Conversation conversation = visit.conversation();
        if (!tasks.isEmpty()) {
            blocks.add(
                    share(blocks, TASK_SHARE),
                    chars ->
                            TaskBlock.of(tasks.get(0), chars, visit.visibility().zone()));
            if (conversation != null && conversation.taskId() == null) {
                conversations.worksOn(conversation, tasks.get(0).id());
            }
        }
        Optional.ofNullable(conversation)
                .map(Conversation::episodeId)
                .flatMap(id -> memories.find(visit.visibility(), id))
                .filter(Layers::holdsNow)
                .ifPresent(card ->
                        blocks.add(share(blocks, EPISODE_SHARE), writer(ClaimList.EPISODE, visit, List.of(card))));
        Set<MemoryId> shown = new HashSet<>();
        blocks.add(share(blocks, CONTEXT_SHARE), chars -> context(visit, chars, shown));
        blocks.add(blocks.room(), writer(ClaimList.DECISIONS, visit, decisions(visit, shown)));
        return blocks.toString();
    }

    private List<String> notice(Visit visit, ReviewGate.Passage gate, List<Task> tasks) {
        List<String> lines = new ArrayList<>();
        String project = ProjectNames.nameOf(visit.scope());
        lines.add("Cairn memory is on, and this conversation is captured. In its tools, use exactly the scope "
                + visit.scope() + (project.isEmpty() ? "" : " (project " + project + ")") + ".");
        if (!tasks.isEmpty()) {
            lines.add("The task below is unfinished; continuity_resume takes it up if the user wants that."
                    + (tasks.size() == 1 ? "" : " Other unfinished tasks here: " + (tasks.size() - 1) + "."));
        }
        List<String> waiting = new ArrayList<>();
        if (gate.blocked().isPresent()) {
            waiting.add(gate.blocked().get().message());
        } else if (gate.pending() > 0) {
            waiting.add("Memories waiting for review: " + gate.pending() + " (`cairn review`).");
        }
        if (visit.captureProblem() != null) {
            waiting.add("Capture is failing with " + visit.captureProblem() + " (`cairn capture status`).");
        }
        int failed = hosts.failedJobs(visit.caller().userId());
        if (failed > 0) {
            waiting.add("Captured conversations that the server failed to process: " + failed + " (see its jobs).");
        }
        if (!waiting.isEmpty()) {
            lines.add("Mention to the user once: " + String.join(" ", waiting));
        }
        return lines;
    }

    /** The profile, working memory and summary. The context's own task is left out, as it knows only the focus. */
    private String context(Visit visit, int maxChars, Set<MemoryId> shown) {
        Contexts.Context context = contexts.read(
                new Occasion(visit.caller(), visit.visibility(), visit.scope(), null, null, visit.sessionId(), null),
                Contexts.DEFAULT_HITS,
                maxChars);
        shown.clear();
        shown.addAll(context.indexed().memories());
        return context.sections().entrySet().stream()
                .filter(section ->
                        !section.getKey().equals("task") && !section.getValue().isEmpty())
                .map(Map.Entry::getValue)
                .collect(Collectors.joining("\n\n"));
    }

    /** The weightiest first, then the newest. One that has been shared with a team is given once. */
    private List<Memory> decisions(Visit visit, Set<MemoryId> shown) {
        List<Memory> all = memories.list(
                        visit.visibility(), visit.scope(), MemoryStatus.ACTIVE, Kind.DECISION, DECISIONS)
                .items();
        Set<String> said = all.stream()
                .filter(memory -> shown.contains(memory.id()))
                .map(memory -> memory.claim().content())
                .collect(Collectors.toCollection(HashSet::new));
        return all.stream()
                .filter(memory -> Layers.holdsNow(memory)
                        && memory.claim().tier() != Tier.REFERENCE
                        && Confidence.nearest(memory.confidence()) != Confidence.LOW)
                .sorted(Comparator.comparingInt(
                                (Memory memory) -> memory.claim().importance())
                        .thenComparing(memory -> memory.current().validFrom())
                        .reversed())
                .filter(memory -> said.add(memory.claim().content()))
                .toList();
    }

    private IntFunction<String> writer(ClaimList list, Visit visit, List<Memory> claims) {
        Function<Memory, Byline> bylines = authors.ofMemories(visit.visibility(), claims);
        return chars ->
                list.write(claims, bylines, chars, visit.visibility().zone()).text();
    }

    private static int share(Blocks blocks, double share) {
        return (int) (blocks.room() * share);
    }
}
