package dev.cairn.domain.erasure;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.erasure.ErasurePermissions;
import dev.cairn.core.erasure.PhraseMatcher;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.json.Json;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.redact.Redactor;
import dev.cairn.core.text.CleanText;
import dev.cairn.core.text.TextRange;
import dev.cairn.domain.llm.LlmCallAccount;
import dev.cairn.domain.llm.MeteredLlm;
import dev.cairn.models.llm.LlmFailure;
import dev.cairn.models.llm.Prompt;
import dev.cairn.search.Hit;
import dev.cairn.search.ResultBudget;
import dev.cairn.search.SearchQuery;
import dev.cairn.search.read.Searcher;
import dev.cairn.store.archive.SessionRepository;
import dev.cairn.store.archive.TurnRepository;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.memory.MemoryRepository;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds what a description of something to forget refers to. Search finds candidates, the LLM chooses among them, and
 * code checks its choice.
 */
@Singleton
class DescriptionResolver {
    private static final String INSTRUCTIONS = Prompt.load(DescriptionResolver.class, "resolve-erasure");

    /** The LLM is shown this many memories and this many passages, which makes at most about 6,000 tokens. */
    private static final int CANDIDATES = 15;

    private static final int CANDIDATE_CHARS = 24_000;

    /** A fact is seldom in more memories than this. If the LLM chooses more, a person must confirm. */
    private static final int MAX_MEMORIES = 20;

    private static final int MAX_TURNS = 100;

    /** Words that occur in most memories, whatever their subject. A phrase made only of these is not erased. */
    private static final Set<String> COMMON = MemoryEvidenceSelector.terms("user user's assistant 用户 助手");

    private static final String CONFIRM =
            " Nothing was erased for the description: choose the candidates that should go.";

    /**
     * What a description was resolved to.
     *
     * @param chosen what the LLM chose, limited to what really occurs in the candidates
     * @param open the candidates that a person must still judge
     * @param judged whether the LLM gave a usable answer
     */
    public record ResolvedDescription(
            ErasureTarget chosen,
            List<Candidate> open,
            boolean judged,
            @Nullable String note) {}

    /** A search hit, with the target that would erase only that hit. */
    public record Candidate(ErasureMatch match, long spaceId, String text, ErasureTarget target) {}

    private record Question(String request, List<Stored> memories, List<String> turns) {}

    private record Stored(MemoryId id, String text) {}

    private final Searcher searcher;
    private final TurnRepository archive;
    private final SessionRepository sessions;
    private final MemoryRepository memories;
    private final MeteredLlm llm;
    private final ErasurePlanner planner;

    DescriptionResolver(
            Searcher searcher,
            TurnRepository archive,
            SessionRepository sessions,
            MemoryRepository memories,
            MeteredLlm llm,
            ErasurePlanner planner) {
        this.searcher = searcher;
        this.archive = archive;
        this.sessions = sessions;
        this.memories = memories;
        this.llm = llm;
        this.planner = planner;
    }

    /**
     * Resolves the description. If the LLM gives no answer, all candidates are left for a person. Call it with no
     * transaction open.
     */
    public ResolvedDescription resolve(Job job, ErasurePermissions allowed, String description) {
        List<Candidate> found = search(allowed, description);
        List<Candidate> shown = found.stream()
                .filter(candidate -> llm.isOn(candidate.spaceId()))
                .toList();
        if (shown.isEmpty()) {
            return new ResolvedDescription(
                    ErasureTarget.NOTHING,
                    found,
                    false,
                    found.isEmpty()
                            ? "Search found nothing like the description. Try the exact words as a phrase."
                            : "No LLM may judge what search found." + CONFIRM);
        }
        ErasureTarget chosen;
        try {
            chosen = llm.ask(
                    new LlmCallAccount(shown.get(0).spaceId(), job.userId(), job.id(), false, false),
                    new Prompt(INSTRUCTIONS, Json.write(question(description, shown))),
                    reply -> checked(reply, shown));
        } catch (LlmFailure failure) {
            return new ResolvedDescription(
                    ErasureTarget.NOTHING, found, false, failure.reason().detail() + CONFIRM);
        }
        if (chosen.namesNothing()) {
            return new ResolvedDescription(chosen, found, true, "The LLM chose none of what search found." + CONFIRM);
        }
        if (overreaches(chosen, shown) || isSweeping(allowed, chosen)) {
            return new ResolvedDescription(
                    ErasureTarget.NOTHING, found, false, "What the LLM chose stands in too many places." + CONFIRM);
        }
        List<Candidate> unseen =
                found.stream().filter(candidate -> !shown.contains(candidate)).toList();
        return new ResolvedDescription(
                chosen,
                unseen,
                true,
                unseen.isEmpty()
                        ? null
                        : "The candidates are in a space that is kept from the LLM; confirm those that should go too.");
    }

    private List<Candidate> search(ErasurePermissions allowed, String description) {
        Visibility visibility = allowed.visibility();
        ResultBudget budget =
                new ResultBudget(2 * CANDIDATES, CANDIDATES, CANDIDATES, CANDIDATE_CHARS, CANDIDATE_CHARS);
        return searcher.replay(visibility, SearchQuery.of(description, null, budget)).hits().stream()
                .flatMap(hit -> hit instanceof Hit.OfMemory memory
                        ? ofMemory(visibility, memory)
                        : ofTurn(visibility, (Hit.OfTurn) hit))
                .toList();
    }

    private Stream<Candidate> ofMemory(Visibility visibility, Hit.OfMemory hit) {
        return memories.find(visibility, hit.memoryId()).stream()
                .map(memory -> new Candidate(
                        new ErasureMatch.OfMemory(memory.id()),
                        memory.scopeRef().spaceId(),
                        hit.detail() == null ? hit.text() : hit.text() + "\n" + hit.detail(),
                        ErasureTarget.ofMemories(List.of(memory.id()))));
    }

    private Stream<Candidate> ofTurn(Visibility visibility, Hit.OfTurn hit) {
        return sessions.find(visibility, hit.archiveId()).stream()
                .flatMap(session -> archive.lines(visibility, session.id(), hit.line(), hit.line()).stream()
                        .map(turn -> {
                            ErasureMatch.OfTurn match = ErasureMatch.of(
                                    turn,
                                    new TextRange(
                                            hit.start(),
                                            hit.start() + hit.text().length()));
                            ErasureTarget target =
                                    ErasureTarget.ofQuotes(ErasureTarget.Quote.of(match.span(), turn.text()));
                            return new Candidate(match, session.scopeRef().spaceId(), hit.text(), target);
                        }));
    }

    private static Question question(String description, List<Candidate> candidates) {
        return new Question(
                description,
                candidates.stream()
                        .flatMap(candidate ->
                                candidate.target().memories().stream().map(id -> new Stored(id, candidate.text())))
                        .toList(),
                candidates.stream()
                        .filter(candidate -> candidate.match() instanceof ErasureMatch.OfTurn)
                        .map(Candidate::text)
                        .toList());
    }

    /** Keeps only the ids that the LLM was shown, and the phrases that occur in the text that it was shown. */
    private static Optional<ErasureTarget> checked(JsonNode reply, List<Candidate> shown) {
        if (!reply.path("phrases").isArray() && !reply.path("memory_ids").isArray()) {
            return Optional.empty();
        }
        Set<String> ids =
                reply.path("memory_ids").valueStream().map(JsonNode::asText).collect(Collectors.toSet());
        List<String> phrases = reply.path("phrases")
                .valueStream()
                .map(phrase -> CleanText.of(phrase.asText()))
                .filter(phrase ->
                        !COMMON.containsAll(MemoryEvidenceSelector.terms(Redactor.withoutPlaceholders(phrase))))
                .filter(phrase -> shown.stream()
                        .anyMatch(candidate -> PhraseMatcher.of(List.of(phrase)).occurIn(candidate.text())))
                .toList();
        List<MemoryId> chosen = shown.stream()
                .flatMap(candidate -> candidate.target().memories().stream())
                .filter(id -> ids.contains(id.toString()))
                .toList();
        return Optional.of(new ErasureTarget(phrases, List.of(), chosen, List.of()));
    }

    /** Whether the chosen phrases also occur in more than one memory that the LLM saw and did not choose. */
    private static boolean overreaches(ErasureTarget chosen, List<Candidate> shown) {
        PhraseMatcher phrases = PhraseMatcher.of(chosen.phrases());
        return shown.stream()
                        .filter(candidate -> !chosen.memories()
                                        .containsAll(candidate.target().memories())
                                && phrases.occurIn(candidate.text()))
                        .count()
                > 1;
    }

    private boolean isSweeping(ErasurePermissions allowed, ErasureTarget chosen) {
        ErasurePlan plan = planner.plan(allowed, chosen, ErasureProgress.NOTHING);
        return plan.turns().size() > MAX_TURNS || plan.memories().size() > MAX_MEMORIES;
    }
}
