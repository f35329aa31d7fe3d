package dev.cairn.domain.context;

import dev.cairn.core.identity.SpaceAndAuthor;
import dev.cairn.core.memory.Confidence;
import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.memory.Tier;
import dev.cairn.core.work.WorkingMemory;
import dev.cairn.domain.context.AgentConversationRepository.AgentConversation;
import dev.cairn.domain.context.QuoteBlock.WrittenQuotes;
import dev.cairn.domain.context.ShownItem.MemoryVersion;
import dev.cairn.domain.evolve.SummaryRepository.Summary;
import dev.cairn.domain.review.ReviewGate;
import dev.cairn.domain.tasks.ProjectNameResolver;
import dev.cairn.domain.tasks.Task;
import dev.cairn.domain.tasks.TaskBlockFormatter;
import dev.cairn.domain.tasks.TaskResumer;
import dev.cairn.search.block.MemoryListBlockKind;
import dev.cairn.search.block.MemoryListBlockKind.WrittenMemories;
import dev.cairn.search.block.WorkingMemoryBlock;
import dev.cairn.store.index.UsageRepository;
import dev.cairn.store.memory.MemoryRepository;
import dev.cairn.store.space.AuthorRepository;
import jakarta.inject.Singleton;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Builds the context that an agent gets at the start of a session. The manual calls this text the opening. */
@Singleton
class StartContextBuilder {
    static final int USUAL_BYTES = 9_000;

    /**
     * The character limit that goes with {@link #USUAL_BYTES}. It grows in proportion if a caller allows more bytes.
     */
    private static final int USUAL_CHARS = 5_000;

    /** The largest share of the remaining room that each part may take. The quotes get what is left at the end. */
    private static final double TASK_SHARE = 0.25;

    private static final double EPISODE_SHARE = 0.4;
    private static final double SECTION_SHARE = 0.25;

    /**
     * The largest share that is held back for a later part. It applies twice: saved memories leave room for the quotes,
     * and among the saved memories, the profile (all but the unpinned decisions) leaves room for the decisions.
     */
    private static final double RESERVED_SHARE = 0.35;

    /** The session-start text, with the tasks, memories and quotes that it shows and the files that it names. */
    record StartContext(
            String block, List<Task> tasks, List<Memory> memories, WrittenQuotes quoted, List<FileMention> files) {}

    private final ContextAssembler assembler;
    private final StartContextRepository repository;
    private final QuoteSelector quoteSelector;
    private final TaskResumer taskResumer;
    private final MemoryRepository memories;
    private final AuthorRepository authors;
    private final AgentHostRepository hosts;
    private final AgentConversationRepository conversations;
    private final ShownItemRepository injections;
    private final ShownMemoryFilter shownFilter;
    private final UsageRepository usage;

    StartContextBuilder(
            ContextAssembler assembler,
            StartContextRepository repository,
            QuoteSelector quoteSelector,
            TaskResumer taskResumer,
            MemoryRepository memories,
            AuthorRepository authors,
            AgentHostRepository hosts,
            AgentConversationRepository conversations,
            ShownItemRepository injections,
            ShownMemoryFilter shownFilter,
            UsageRepository usage) {
        this.assembler = assembler;
        this.repository = repository;
        this.quoteSelector = quoteSelector;
        this.taskResumer = taskResumer;
        this.memories = memories;
        this.authors = authors;
        this.hosts = hosts;
        this.conversations = conversations;
        this.injections = injections;
        this.shownFilter = shownFilter;
        this.usage = usage;
    }

    /**
     * Builds the text. If the call belongs to a conversation, the contents are recorded as shown to that conversation.
     */
    StartContext build(HookContext hook, ReviewGate.GateStatus gate, int maxBytes) {
        StartContextBudget budget =
                new StartContextBudget(maxBytes, Math.max(USUAL_CHARS, maxBytes * USUAL_CHARS / USUAL_BYTES));
        List<Task> tasks = gate.blocked().isPresent()
                ? List.of()
                : taskResumer.toResume(hook.caller(), hook.visibility(), hook.scope(), hook.workplace());
        budget.add(1, chars -> HookReplyBuilder.notice(notice(hook, gate, tasks)));
        if (gate.blocked().isPresent()) {
            return new StartContext(budget.text(), tasks, List.of(), WrittenQuotes.NOTHING, List.of());
        }
        ExcludedItems unhelpful = injections.unhelpful(hook.caller().userId(), hook.scope());
        List<ShownItem> work = addCurrentWork(budget, hook, tasks, unhelpful);
        List<Memory> saved = saved(hook).stream()
                .filter(memory -> unhelpful.allow(ShownItem.of(memory)))
                .toList();
        QuoteBlock quotes = quoteSelector.read(hook, saved).without(unhelpful);
        double quotesShare = Math.min(
                RESERVED_SHARE, budget.shareOf(quotes.write(budget.chars()).text()));
        List<Memory> shown = addSaved(budget, hook, saved, 1 - quotesShare);
        WrittenQuotes quoted = budget.add(1, quotes::write, WrittenQuotes::text);
        record(hook, work, shown, quoted);
        Stream<FileMention> files = Stream.concat(shown.stream().flatMap(FileMention::in), quoted.files());
        return new StartContext(budget.text(), tasks, shown, quoted, FileMention.shownIn(budget.text(), files));
    }

    /**
     * Adds the task to resume, the summary that was saved when the host last compacted this conversation, working
     * memory, and the project's summaries. Returns the items that fit.
     */
    private List<ShownItem> addCurrentWork(
            StartContextBudget budget, HookContext hook, List<Task> tasks, ExcludedItems unhelpful) {
        List<ShownItem> added = new ArrayList<>();
        Predicate<Memory> wanted = memory -> unhelpful.allow(ShownItem.of(memory));
        AgentConversation conversation = hook.conversation();
        ZoneId zone = hook.visibility().zone();
        if (!tasks.isEmpty()) {
            Task task = tasks.get(0);
            if (budget.add(TASK_SHARE, chars -> TaskBlockFormatter.of(task, chars, zone))) {
                added.add(new ShownItem.TaskCheckpoint(task.checkpointId()));
            }
            if (conversation != null && conversation.taskId() == null) {
                conversations.worksOn(conversation, task.id());
            }
        }
        Optional.ofNullable(conversation)
                .map(AgentConversation::episodeId)
                .flatMap(id -> memories.find(hook.visibility(), id))
                .filter(wanted.and(MemoryDetailService::isValidNow))
                .ifPresent(card -> {
                    var episode = writer(MemoryListBlockKind.EPISODE, hook, List.of(card));
                    if (budget.add(EPISODE_SHARE, chars -> episode.apply(chars).text())) {
                        added.add(ShownItem.of(card));
                    }
                });
        Optional<WorkingMemory> notes =
                assembler.workingMemory(hook.caller(), hook.visibility(), hook.scope(), hook.sessionId());
        if (notes.isPresent()
                && budget.add(SECTION_SHARE, chars -> WorkingMemoryBlock.write(notes.get(), false, chars, zone))) {
            added.add(new ShownItem.WorkingState());
        }
        List<Summary> summaries = assembler.summaries(hook.visibility(), hook.scope()).stream()
                .filter(summary -> wanted.test(summary.memory()))
                .toList();
        budget.add(SECTION_SHARE, chars -> SummaryBlock.write(summaries, chars, zone), SummaryBlock::text)
                .memories()
                .forEach(summary -> added.add(ShownItem.of(summary)));
        return added;
    }

    /**
     * Lists the memories to show. A memory of low confidence is left out unless it is pinned. If several have the same
     * text, as a memory and its copy in a team space do, only the first is kept.
     */
    private List<Memory> saved(HookContext hook) {
        Set<String> said = new HashSet<>();
        return repository.memories(hook.visibility(), hook.scope()).stream()
                .filter(memory -> memory.claim().tier() == Tier.PINNED
                        || Confidence.nearest(memory.confidence()) != Confidence.LOW)
                .filter(memory -> said.add(memory.claim().content()))
                .toList();
    }

    /** Adds the profile and the decisions within this share of the room, and returns the memories that fit. */
    private List<Memory> addSaved(StartContextBudget budget, HookContext hook, List<Memory> saved, double share) {
        List<Memory> decided = saved.stream()
                .filter(memory ->
                        memory.claim().kind() == Kind.DECISION && memory.claim().tier() != Tier.PINNED)
                .toList();
        IntFunction<WrittenMemories> decisions = writer(MemoryListBlockKind.DECISIONS, hook, decided);
        IntFunction<WrittenMemories> profile = writer(
                MemoryListBlockKind.PROFILE,
                hook,
                saved.stream().filter(memory -> !decided.contains(memory)).toList());
        double decisionsShare = Math.min(
                RESERVED_SHARE * share,
                budget.shareOf(decisions.apply(budget.chars()).text()));
        double before = budget.chars();
        Set<MemoryId> shown = new HashSet<>(budget.add(share - decisionsShare, profile, WrittenMemories::text)
                .memories());
        double rest = 1 - (1 - share) * before / Math.max(1, budget.chars());
        shown.addAll(budget.add(rest, decisions, WrittenMemories::text).memories());
        return saved.stream().filter(memory -> shown.contains(memory.id())).toList();
    }

    /**
     * Records what the conversation was shown. A turn counts as shown only if most of its text was quoted, so a later
     * prompt can still bring up the other turns.
     */
    private void record(HookContext hook, List<ShownItem> work, List<Memory> shown, WrittenQuotes quoted) {
        AgentConversation conversation = hook.conversation();
        String session = hook.sessionId();
        if (conversation == null || session == null) {
            return;
        }
        usage.addUses(shown.stream().map(Memory::id).toList());
        List<MemoryVersion> versions = shown.stream().map(ShownItem::of).toList();
        shownFilter.markShown(hook.caller(), session, versions);
        quoted.mostlyShown().forEach(turn -> conversations.markTurnShown(conversation, turn.sessionId(), turn.line()));
        List<ShownItem> items = new ArrayList<>(work);
        items.addAll(versions);
        quoted.items().forEach(items::add);
        injections.add(conversation, HookEventKind.START, items);
    }

    private List<String> notice(HookContext hook, ReviewGate.GateStatus gate, List<Task> tasks) {
        List<String> lines = new ArrayList<>();
        String project = ProjectNameResolver.nameOf(hook.scope());
        lines.add("Cairn memory is on, and this conversation is captured. In its tools, use exactly the scope "
                + hook.scope() + (project.isEmpty() ? "" : " (project " + project + ")") + ".");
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
        if (hook.captureProblem() != null) {
            waiting.add("Capture is failing with " + hook.captureProblem() + " (`cairn capture status`).");
        }
        int failed = hosts.failedJobs(hook.caller().userId());
        if (failed > 0) {
            waiting.add("Captured conversations that the server failed to process: " + failed + " (see its jobs).");
        }
        if (!waiting.isEmpty()) {
            lines.add("Mention to the user once: " + String.join(" ", waiting));
        }
        return lines;
    }

    private IntFunction<WrittenMemories> writer(MemoryListBlockKind list, HookContext hook, List<Memory> claims) {
        Function<Memory, SpaceAndAuthor> bylines = authors.ofMemories(hook.visibility(), claims);
        return chars -> list.write(claims, bylines, chars, hook.visibility().zone());
    }
}
