package dev.cairn.domain.context;

import dev.cairn.core.identity.Byline;
import dev.cairn.core.memory.Confidence;
import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.memory.Tier;
import dev.cairn.core.text.PageRequest;
import dev.cairn.domain.context.AgentConversationRepository.Conversation;
import dev.cairn.domain.context.ContextSource.Occasion;
import dev.cairn.domain.review.ReviewGate;
import dev.cairn.domain.tasks.ProjectNames;
import dev.cairn.domain.tasks.Task;
import dev.cairn.domain.tasks.TaskBlock;
import dev.cairn.domain.tasks.TaskResumer;
import dev.cairn.search.block.ClaimList;
import dev.cairn.store.memory.MemoryRepository;
import dev.cairn.store.space.AuthorRepository;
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
class OpeningBuilder {
    /** Each part takes at most this share of the room that the ones before it leave. Decisions get the rest. */
    private static final double TASK_SHARE = 0.2;

    private static final double EPISODE_SHARE = 0.4;
    private static final double CONTEXT_SHARE = 0.7;

    /** Far more than fit. */
    private static final PageRequest DECISIONS = PageRequest.parse(null, "200");

    private final ContextService contextService;
    private final TaskResumer taskResumer;
    private final MemoryRepository memories;
    private final AuthorRepository authors;
    private final AgentHostRepository hosts;
    private final AgentConversationRepository conversations;

    OpeningBuilder(
            ContextService contextService,
            TaskResumer taskResumer,
            MemoryRepository memories,
            AuthorRepository authors,
            AgentHostRepository hosts,
            AgentConversationRepository conversations) {
        this.contextService = contextService;
        this.taskResumer = taskResumer;
        this.memories = memories;
        this.authors = authors;
        this.hosts = hosts;
        this.conversations = conversations;
    }

    String write(HookContext visit, ReviewGate.Passage gate, int maxBytes) {
        HookBlocks blocks = new HookBlocks(maxBytes);
        List<Task> tasks = gate.blocked().isPresent()
                ? List.of()
                : taskResumer.toResume(visit.caller(), visit.visibility(), visit.scope(), visit.workplace());
        blocks.add(HookBlocks.notice(notice(visit, gate, tasks)));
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
                .filter(MemoryDepths::holdsNow)
                .ifPresent(card ->
                        blocks.add(share(blocks, EPISODE_SHARE), writer(ClaimList.EPISODE, visit, List.of(card))));
        Set<MemoryId> shown = new HashSet<>();
        blocks.add(share(blocks, CONTEXT_SHARE), chars -> context(visit, chars, shown));
        blocks.add(blocks.room(), writer(ClaimList.DECISIONS, visit, decisions(visit, shown)));
        return blocks.toString();
    }

    private List<String> notice(HookContext visit, ReviewGate.Passage gate, List<Task> tasks) {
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
    private String context(HookContext visit, int maxChars, Set<MemoryId> shown) {
        ContextService.Context context = contextService.read(
                new Occasion(visit.caller(), visit.visibility(), visit.scope(), null, null, visit.sessionId(), null),
                ContextService.DEFAULT_HITS,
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
    private List<Memory> decisions(HookContext visit, Set<MemoryId> shown) {
        List<Memory> all = memories.list(
                        visit.visibility(), visit.scope(), MemoryStatus.ACTIVE, Kind.DECISION, DECISIONS)
                .items();
        Set<String> said = all.stream()
                .filter(memory -> shown.contains(memory.id()))
                .map(memory -> memory.claim().content())
                .collect(Collectors.toCollection(HashSet::new));
        return all.stream()
                .filter(memory -> MemoryDepths.holdsNow(memory)
                        && memory.claim().tier() != Tier.REFERENCE
                        && Confidence.nearest(memory.confidence()) != Confidence.LOW)
                .sorted(Comparator.comparingInt(
                                (Memory memory) -> memory.claim().importance())
                        .thenComparing(memory -> memory.current().validFrom())
                        .reversed())
                .filter(memory -> said.add(memory.claim().content()))
                .toList();
    }

    private IntFunction<String> writer(ClaimList list, HookContext visit, List<Memory> claims) {
        Function<Memory, Byline> bylines = authors.ofMemories(visit.visibility(), claims);
        return chars ->
                list.write(claims, bylines, chars, visit.visibility().zone()).text();
    }

    private static int share(HookBlocks blocks, double share) {
        return (int) (blocks.room() * share);
    }
}
