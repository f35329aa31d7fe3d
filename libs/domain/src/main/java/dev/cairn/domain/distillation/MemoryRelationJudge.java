package dev.cairn.domain.distillation;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.json.Json;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.text.Labelled;
import dev.cairn.domain.distillation.ReconcileDecision.Action;
import dev.cairn.domain.llm.LlmCallAccount;
import dev.cairn.domain.llm.MeteredLlm;
import dev.cairn.models.llm.Prompt;
import dev.cairn.models.llm.TokenEstimate;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Asks the LLM how memories relate to each other, several per call, and parses its answers. It stores nothing. */
@Singleton
class MemoryRelationJudge {
    private static final String RECONCILE = Prompt.load(MemoryRelationJudge.class, "reconcile");
    private static final String PROPAGATE = Prompt.load(MemoryRelationJudge.class, "propagate");

    /** The LLM is shown at most this much of a memory. A longer memory is cut, and the LLM may then not replace it. */
    private static final int SHOWN_TOKENS = 300;

    private final MeteredLlm llm;

    MemoryRelationJudge(MeteredLlm llm) {
        this.llm = llm;
    }

    /** A new claim, with the similar memories that it may repeat or replace. */
    record ClaimWithNeighbours(String content, Instant said, List<Memory> neighbours) {}

    /** How a change to one memory affects a memory that depends on it. */
    enum Impact implements Labelled {
        UNAFFECTED,
        NEEDS_REVISION,
        INVALIDATED
    }

    record PromptMemory(long id, String kind, String content, Instant since) {
        static PromptMemory of(Memory memory) {
            return new PromptMemory(
                    memory.id().value(),
                    memory.claim().kind().label(),
                    shown(memory.content()),
                    memory.current().validFrom().truncatedTo(ChronoUnit.SECONDS));
        }
    }

    record Candidate(int index, String content, Instant said, List<PromptMemory> neighbours) {}

    record ChangedFact(String before, @Nullable String after, List<PromptMemory> dependents) {}

    static boolean seesAllOf(String content) {
        return TokenEstimate.of(content) <= SHOWN_TOKENS;
    }

    /**
     * Asks the LLM about each claim, and returns one decision for each, in order. A claim that the reply skips or
     * answers twice gets {@link ReconcileDecision#UNDECIDED}.
     */
    List<ReconcileDecision> decide(LlmCallAccount payer, List<ClaimWithNeighbours> cases) {
        List<Candidate> candidates = IntStream.range(0, cases.size())
                .mapToObj(index -> new Candidate(
                        index,
                        shown(cases.get(index).content()),
                        cases.get(index).said().truncatedTo(ChronoUnit.SECONDS),
                        cases.get(index).neighbours().stream()
                                .map(PromptMemory::of)
                                .toList()))
                .toList();
        Prompt prompt = new Prompt(RECONCILE, Json.write(Map.of("candidates", candidates)));
        List<JsonNode> entries = llm.ask(payer, prompt, reply -> entries(reply, "decisions", "action"));
        return IntStream.range(0, cases.size())
                .mapToObj(index -> decision(entries, index, cases.size()))
                .toList();
    }

    /** Asks how a changed fact affects each dependent memory, and returns the answers by memory id. */
    Map<Long, Impact> impacts(LlmCallAccount payer, String before, @Nullable String after, List<Memory> dependents) {
        ChangedFact change = new ChangedFact(
                shown(before),
                after == null ? null : shown(after),
                dependents.stream().map(PromptMemory::of).toList());
        Prompt prompt = new Prompt(PROPAGATE, Json.write(change));
        Map<Long, Impact> impacts = new HashMap<>();
        for (JsonNode entry : llm.ask(payer, prompt, reply -> entries(reply, "verdicts", "verdict"))) {
            long id = entry.path("id").asLong();
            Labelled.find(Impact.class, entry.path("verdict").asText())
                    .ifPresent(impact -> impacts.merge(id, impact, (one, other) -> Impact.NEEDS_REVISION));
        }
        return impacts;
    }

    /** Finds the answers in a reply, which may be an object with the named list, a bare list, or a single answer. */
    private static Optional<List<JsonNode>> entries(JsonNode reply, String list, String field) {
        JsonNode entries = reply.isArray() ? reply : reply.path(list);
        List<JsonNode> found = entries.isArray() ? entries.valueStream().toList() : List.of(reply);
        return Optional.of(found).filter(all -> all.stream().anyMatch(entry -> entry.hasNonNull(field)));
    }

    private static ReconcileDecision decision(List<JsonNode> entries, int index, int cases) {
        // Answers are matched by position if there is just one case, or one unnumbered answer for each case.
        boolean inOrder =
                entries.size() == cases && (cases == 1 || entries.stream().noneMatch(entry -> entry.has("index")));
        List<JsonNode> mine = inOrder
                ? List.of(entries.get(index))
                : entries.stream()
                        .filter(entry -> entry.path("index").asInt(-1) == index)
                        .toList();
        if (mine.size() != 1) {
            return ReconcileDecision.UNDECIDED;
        }
        JsonNode entry = mine.get(0);
        long target = entry.path("target_id").asLong(-1);
        return new ReconcileDecision(
                Labelled.find(Action.class, entry.path("action").asText()).orElse(Action.CONFLICT),
                target < 0 ? OptionalLong.empty() : OptionalLong.of(target),
                entry.path("add_new").asBoolean(true));
    }

    private static String shown(String content) {
        return seesAllOf(content) ? content : content.substring(0, TokenEstimate.end(content, 0, SHOWN_TOKENS)) + "…";
    }
}
