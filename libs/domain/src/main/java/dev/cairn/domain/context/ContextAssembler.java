package dev.cairn.domain.context;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.work.WorkingMemory;
import dev.cairn.domain.evolve.SummaryRepository;
import dev.cairn.domain.evolve.SummaryRepository.Summary;
import dev.cairn.domain.tasks.Task;
import dev.cairn.domain.tasks.TaskBlockFormatter;
import dev.cairn.domain.tasks.TaskResumer;
import dev.cairn.domain.tasks.WorkspaceRef;
import dev.cairn.domain.workingmemory.WorkingMemoryService;
import dev.cairn.search.ContextQuery;
import dev.cairn.search.ContextResult;
import dev.cairn.search.Retrieval;
import dev.cairn.search.block.WorkingMemoryBlock;
import jakarta.inject.Singleton;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Assembles the text that an agent gets when it asks for context. Its sections are the profile (the memories that are
 * given whatever the query), working memory, the current task, summaries and search results.
 */
@Singleton
class ContextAssembler {
    static final int DEFAULT_CHARS = 6000;
    static final int DEFAULT_HITS = 10;

    /** Working memory, the task and the summaries each take at most this share of the budget. */
    private static final double SECTION_SHARE = 0.25;

    private static final int MAX_SUMMARIES = 4;
    private static final String GAP = "\n\n";

    /** The validated fields of a request for context. A null {@code scope} means every scope. */
    record ContextInput(
            Caller caller,
            Visibility visibility,
            @Nullable Scope scope,
            @Nullable String query,
            @Nullable Integer currentTurn,
            @Nullable String sessionId,
            @Nullable WorkspaceRef workspace) {}

    /**
     * An assembled context.
     *
     * @param block the sections that are not empty, joined in order
     * @param stale whether the conversation has moved on since working memory was written
     */
    record AssembledContext(String block, Map<String, String> sections, boolean stale, ContextResult indexed) {}

    private final Retrieval retrieval;
    private final TaskResumer taskResumer;
    private final WorkingMemoryService workingMemories;
    private final SummaryRepository summaries;

    ContextAssembler(
            Retrieval retrieval,
            TaskResumer taskResumer,
            WorkingMemoryService workingMemories,
            SummaryRepository summaries) {
        this.retrieval = retrieval;
        this.taskResumer = taskResumer;
        this.workingMemories = workingMemories;
        this.summaries = summaries;
    }

    AssembledContext read(ContextInput input, int hits, int maxChars) {
        Visibility visibility = input.visibility();
        Scope scope = input.scope();
        ZoneId zone = visibility.zone();
        int share = (int) (maxChars * SECTION_SHARE);
        Optional<Task> task = taskResumer.focused(input.caller(), visibility, scope, input.workspace());
        Optional<WorkingMemory> notes = workingMemory(input.caller(), visibility, scope, input.sessionId());
        boolean stale = notes.isPresent() && WorkingMemoryService.isStale(notes.get(), input.currentTurn());

        // An empty entry keeps the profile's place at the top. Its text is set last, because it shares the remaining
        // room with the search results.
        Map<String, String> sections = new LinkedHashMap<>();
        sections.put("profile", "");
        sections.put(
                "working_memory",
                notes.map(memory -> WorkingMemoryBlock.write(memory, stale, share, zone))
                        .orElse(""));
        sections.put(
                "task",
                task.map(focused -> TaskBlockFormatter.of(focused, share, zone)).orElse(""));
        sections.put(
                "summary",
                SummaryBlock.write(summaries(visibility, scope), share, zone).text());
        sections.replaceAll((name, block) -> block.length() <= share ? block : "");
        int used = nonEmpty(sections)
                .mapToInt(block -> block.length() + GAP.length())
                .sum();
        ContextResult indexed =
                retrieval.context(visibility, new ContextQuery(scope, input.query(), hits, maxChars - used));
        sections.put("profile", indexed.profile());
        sections.put("recall", indexed.recall());
        return new AssembledContext(nonEmpty(sections).collect(Collectors.joining(GAP)), sections, stale, indexed);
    }

    /** Finds the working memory of the named session, or else the latest one in the scope. */
    Optional<WorkingMemory> workingMemory(
            Caller caller, Visibility visibility, @Nullable Scope scope, @Nullable String sessionId) {
        if (scope == null) {
            return Optional.empty();
        }
        List<Space> spaces = visibility.spaces();
        Optional<Space> home = spaces.size() == 1 ? Optional.of(spaces.get(0)) : caller.defaultSpace();
        return home.flatMap(space -> workingMemories.find(Visibility.of(space), caller.userId(), scope, sessionId));
    }

    /** Lists the project's summary, followed by the summaries of its latest sessions. */
    List<Summary> summaries(Visibility visibility, @Nullable Scope scope) {
        return scope == null ? List.of() : summaries.served(visibility, scope, MAX_SUMMARIES);
    }

    private static Stream<String> nonEmpty(Map<String, String> sections) {
        return sections.values().stream().filter(block -> !block.isEmpty());
    }
}
