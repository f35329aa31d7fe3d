package dev.cairn.domain.evolve;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.json.Json;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.core.text.Labelled;
import dev.cairn.domain.llm.LlmCallAccount;
import dev.cairn.domain.llm.MeteredLlm;
import dev.cairn.models.llm.LlmFailure;
import dev.cairn.models.llm.LlmFailure.Reason;
import dev.cairn.models.llm.LlmFailure.Remedy;
import dev.cairn.models.llm.Prompt;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Gives a {@link Proposer} the request, scope and LLM for one step of a run, and records skipped work. */
public final class EvolveRunContext {

    /** The tasks of an evolve run that need an LLM, each with its prompt. */
    public enum Task implements Labelled {
        COMPARE_WORDINGS("evolve-compare"),
        RECHECK_MEANING("evolve-recheck"),
        INDUCE("evolve-induce"),
        WRITE_SUMMARIES("evolve-summary");

        private final String instructions;

        Task(String prompt) {
            instructions = Prompt.load(Task.class, prompt);
        }
    }

    /** A task that an evolve run skipped, with the reason. */
    public record Skipped(String what, String code, String detail) {}

    private final ScopeRef scopeRef;
    private final EvolveRequest request;
    private final MeteredLlm llm;
    private final LlmCallAccount payer;
    private final Set<Skipped> skipped;
    private final int maxFlags;
    private int flagged;
    private int examined;

    public EvolveRunContext(
            ScopeRef scopeRef,
            EvolveRequest request,
            MeteredLlm llm,
            LlmCallAccount payer,
            List<Skipped> skippedSoFar,
            int flaggedSoFar,
            int maxFlags) {
        this.flagged = flaggedSoFar;
        this.maxFlags = maxFlags;
        this.scopeRef = scopeRef;
        this.request = request;
        this.llm = llm;
        this.payer = payer;
        this.skipped = new LinkedHashSet<>(skippedSoFar);
    }

    public List<Skipped> skipped() {
        return List.copyOf(skipped);
    }

    /** Returns how many memories this step has compared with their neighbours. */
    public int examined() {
        return examined;
    }

    /** Reports these tasks as skipped if the space has no LLM, even if they would have had nothing to do. */
    public void noteMissingLlm(List<Task> tasks) {
        if (!hasLlm()) {
            llm.refusalReason(payer).ifPresent(reason -> tasks.forEach(task -> skip(task, reason)));
        }
    }

    int flagged() {
        return flagged;
    }

    ScopeRef scopeRef() {
        return scopeRef;
    }

    Visibility space() {
        return Visibility.ofSpace(scopeRef.spaceId());
    }

    EvolveRequest request() {
        return request;
    }

    void countExamined(int memories) {
        examined += memories;
    }

    /**
     * Returns whether the run may flag one more near miss (two memories that differ in one value) for review, and
     * counts it if so. The limit keeps a run from flooding the review queue.
     */
    boolean mayFlag() {
        if (flagged >= maxFlags) {
            String detail = "A run flags at most " + maxFlags + " near misses. The next run takes up the rest.";
            skipped.add(new Skipped("flag_near_misses", "flag_limit", detail));
            return false;
        }
        flagged++;
        return true;
    }

    boolean hasLlm() {
        return llm.isOn(payer);
    }

    /** Returns the id of the user whose own model this run uses, or null if it uses the server's LLM. */
    @Nullable
    Long ownUser() {
        return payer.ownWork() ? payer.userId() : null;
    }

    boolean serverHasLlm() {
        return llm.isOn(scopeRef.spaceId());
    }

    /**
     * Asks the LLM. Without an answer it returns empty and reports the task as skipped. An endpoint that is down is not
     * tried again in the same run.
     */
    <T> Optional<T> ask(Task task, Object data, Function<JsonNode, Optional<T>> reader) {
        Optional<Reason> outage = Arrays.stream(Reason.values())
                .filter(reason -> reason.remedy() != Remedy.ASK_AGAIN)
                .filter(reason ->
                        skipped.stream().anyMatch(earlier -> earlier.code().equals(reason.code())))
                .findFirst();
        if (outage.isPresent()) {
            skip(task, outage.get());
            return Optional.empty();
        }
        try {
            return Optional.of(llm.ask(payer, new Prompt(task.instructions, Json.write(data)), reader));
        } catch (LlmFailure failure) {
            skip(task, failure.reason());
            return Optional.empty();
        }
    }

    /**
     * Asks the LLM for a verdict on each item, and returns them by the item's {@code id}. Missing and unknown verdicts
     * are left out.
     */
    <V extends Enum<V> & Labelled> Map<Long, V> verdicts(Task task, String name, List<?> items, Class<V> type) {
        Map<Long, V> verdicts = new HashMap<>();
        if (!items.isEmpty()) {
            ask(
                            task,
                            Map.of(name, items),
                            reply -> Optional.of(reply.path("verdicts")).filter(JsonNode::isArray))
                    .ifPresent(entries -> entries.forEach(entry -> Labelled.find(
                                    type, entry.path("verdict").asText())
                            .ifPresent(verdict -> verdicts.put(entry.path("id").asLong(-1), verdict))));
        }
        return verdicts;
    }

    private void skip(Task task, Reason reason) {
        skipped.add(new Skipped(task.label(), reason.code(), reason.detail()));
    }
}
