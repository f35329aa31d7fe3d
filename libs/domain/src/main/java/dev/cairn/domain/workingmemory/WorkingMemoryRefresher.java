package dev.cairn.domain.workingmemory;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.archive.RedactedConversation.RedactedTurn;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.json.Json;
import dev.cairn.core.work.WorkState;
import dev.cairn.core.work.WorkingMemory;
import dev.cairn.domain.conversations.ConversationJsonReader;
import dev.cairn.domain.conversations.PromptTurn;
import dev.cairn.domain.llm.LlmCallAccount;
import dev.cairn.domain.llm.MeteredLlm;
import dev.cairn.domain.workingmemory.WorkingMemoryRequests.RefreshWorkingMemory;
import dev.cairn.domain.workingmemory.WorkingMemoryService.WorkingMemoryKey;
import dev.cairn.models.llm.LlmFailure;
import dev.cairn.models.llm.Prompt;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Has the LLM update the working memory (an agent's scratch state, such as its goal and todos) from recent turns. */
@Singleton
public class WorkingMemoryRefresher {
    private static final String INSTRUCTIONS = Prompt.load(WorkingMemoryRefresher.class, "refresh-working-memory");

    private record PromptInput(WorkState state, List<PromptTurn> turns) {}

    public record Refreshed(String status, int version, List<String> changed) {}

    public record Skipped(String status, String reason) {}

    private final WorkingMemoryService workingMemoryService;
    private final ConversationJsonReader turns;
    private final WorkingMemorySanitizer notes;
    private final MeteredLlm llm;

    WorkingMemoryRefresher(
            WorkingMemoryService workingMemoryService,
            ConversationJsonReader turns,
            WorkingMemorySanitizer notes,
            MeteredLlm llm) {
        this.workingMemoryService = workingMemoryService;
        this.turns = turns;
        this.notes = notes;
        this.llm = llm;
    }

    /**
     * Calls the LLM, and so must run outside a transaction. The returned supplier stores the new state, and fails if
     * the working memory was changed meanwhile.
     */
    public Supplier<?> prepare(Caller caller, @Nullable String space, RefreshWorkingMemory request) {
        List<RedactedTurn> said = turns.redacted(request.conversationJson());
        Integer watermark = request.currentTurn();
        WorkingMemoryKey key = workingMemoryService.key(caller, space, request.scope(), request.sessionId());
        try {
            return prepareUpdate(key, said, watermark);
        } catch (LlmFailure failure) {
            if (failure.reason().remedy() != LlmFailure.Remedy.DO_WITHOUT) {
                throw failure.unavailable();
            }
            return () -> new Skipped("skipped", failure.reason().detail() + " memory_wm_write needs none.");
        }
    }

    /**
     * Works like {@link #prepare}, but throws {@link LlmFailure} whenever the LLM gives no answer. {@code watermark} is
     * the number of the last turn that the new state reflects, or null to keep the stored number.
     */
    Supplier<Refreshed> prepareUpdate(WorkingMemoryKey key, List<RedactedTurn> said, @Nullable Integer watermark) {
        Optional<WorkingMemory> read = workingMemoryService.find(key);
        WorkState before = read.map(WorkingMemory::state).orElse(WorkState.EMPTY);
        WorkState after = llm.ask(
                LlmCallAccount.of(key.scopeRef().spaceId(), key.userId()),
                new Prompt(INSTRUCTIONS, Json.write(new PromptInput(before, PromptTurn.latest(said)))),
                reply -> applyReply(before, reply));
        int version = read.map(WorkingMemory::version).orElse(0);
        return () -> new Refreshed(
                "ok", workingMemoryService.change(key, version, watermark, old -> after), changedFields(before, after));
    }

    private Optional<WorkState> applyReply(WorkState before, JsonNode reply) {
        try {
            WorkState after = WorkStateParser.apply(before, notes.clean(reply).json());
            return reply.isObject() ? Optional.of(after.inheritingFrom(before)) : Optional.empty();
        } catch (CairnException wrongShape) {
            return Optional.empty();
        }
    }

    private static List<String> changedFields(WorkState before, WorkState after) {
        JsonNode old = Json.tree(before);
        return Json.tree(after)
                .propertyStream()
                .filter(field -> !field.getValue().equals(old.path(field.getKey())))
                .map(Map.Entry::getKey)
                .toList();
    }
}
