package dev.cairn.domain.workingmemory;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.cairn.core.archive.RedactedConversation.RedactedTurn;
import dev.cairn.core.archive.Role;
import dev.cairn.core.identity.Actor;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.Confidence;
import dev.cairn.core.memory.Draft;
import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.memory.Origin;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Times;
import dev.cairn.core.work.WorkingMemory;
import dev.cairn.domain.conversations.ConversationJsonReader;
import dev.cairn.domain.llm.LlmCallAccount;
import dev.cairn.domain.memories.MemoryAdmissionService;
import dev.cairn.domain.memories.MemoryWriter;
import dev.cairn.domain.memories.WriteResult;
import dev.cairn.domain.memories.WriteResult.Outcome;
import dev.cairn.domain.workingmemory.LlmEpisodeCardBuilder.WrittenCard;
import dev.cairn.domain.workingmemory.WorkingMemoryRequests.PackEpisode;
import dev.cairn.domain.workingmemory.WorkingMemoryService.WorkingMemoryKey;
import dev.cairn.store.memory.MemoryRepository;
import dev.cairn.store.space.SpaceHashKeyRepository;
import jakarta.inject.Singleton;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Saves an episode card, a summary of a conversation that is about to be compacted, as a memory. The card's constraints
 * are also added to the working memory.
 */
@Singleton
public class EpisodeService {
    static final String DEFAULT_REASON = "compaction";
    private static final int KEY_BYTES = 4;

    /** The result of saving an episode card. {@code created} is the key of the memory that holds it. */
    public record PackedEpisode(
            String status,

            @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable
            String created,

            @Nullable MemoryId memoryId,
            @Nullable Outcome outcome,
            @Nullable String reason,
            @Nullable EpisodeCard card,
            String packedBy) {}

    private final WorkingMemoryService workingMemoryService;
    private final ConversationJsonReader turns;
    private final LlmEpisodeCardBuilder cards;
    private final WorkingMemorySanitizer notes;
    private final SpaceHashKeyRepository keys;
    private final MemoryAdmissionService admission;
    private final MemoryRepository memories;
    private final MemoryWriter memoryWriter;

    EpisodeService(
            WorkingMemoryService workingMemoryService,
            ConversationJsonReader turns,
            LlmEpisodeCardBuilder cards,
            WorkingMemorySanitizer notes,
            SpaceHashKeyRepository keys,
            MemoryAdmissionService admission,
            MemoryRepository memories,
            MemoryWriter memoryWriter) {
        this.workingMemoryService = workingMemoryService;
        this.turns = turns;
        this.cards = cards;
        this.notes = notes;
        this.keys = keys;
        this.admission = admission;
        this.memories = memories;
        this.memoryWriter = memoryWriter;
    }

    /**
     * Builds the card, which may call the LLM and so must run outside a transaction. The returned supplier stores it.
     */
    public Supplier<?> prepare(Caller caller, @Nullable String space, PackEpisode request) {
        List<RedactedTurn> said = turns.redacted(request.conversationJson());
        String given = request.reason();
        String reason = given == null || given.isBlank() ? DEFAULT_REASON : notes.clean(given);
        return prepare(workingMemoryService.key(caller, space, request.scope(), request.sessionId()), said, reason);
    }

    Supplier<PackedEpisode> prepare(WorkingMemoryKey key, List<RedactedTurn> said, String reason) {
        WrittenCard packed = cards.write(LlmCallAccount.of(key.scopeRef().spaceId(), key.userId()), said);
        String packedBy = packed.byLlm() ? "llm" : "rules";
        if (packed.card().hasNoItems()) {
            return () -> new PackedEpisode("ok", null, null, null, null, null, packedBy);
        }
        String cardKey = cardKey(key, said);
        return () -> {
            WriteResult result = store(key, cardKey, draft(key, cardKey, packed.card(), reason, said));
            boolean stored = result.outcome() == Outcome.ADDED || result.outcome() == Outcome.UNCHANGED;
            if (stored) {
                keepConstraints(key, packed.card().constraints());
            }
            return new PackedEpisode(
                    "ok",
                    stored ? cardKey : null,
                    result.memoryId(),
                    result.outcome(),
                    result.reason(),
                    packed.card(),
                    packedBy);
        };
    }

    /**
     * Stores the card as a memory, if the admission gate lets it in and it is not stored already. It is not checked for
     * conflicts with other memories, because the cards of one session always resemble each other.
     */
    private WriteResult store(WorkingMemoryKey key, String cardKey, Draft draft) {
        return admission
                .screen(key.scopeRef(), draft, Optional.empty())
                .or(() -> memories.activeWithKey(key.scopeRef(), cardKey)
                        .map(same -> WriteResult.of(Outcome.UNCHANGED, same)))
                .orElseGet(() -> WriteResult.of(
                        Outcome.ADDED, memoryWriter.add(key.scopeRef(), draft, Optional.empty(), MemoryStatus.ACTIVE)));
    }

    private void keepConstraints(WorkingMemoryKey key, List<String> constraints) {
        Optional<WorkingMemory> inUse = workingMemoryService.lockInUse(key);
        if (!inUse.map(memory -> memory.state().constraints()).orElse(List.of()).containsAll(constraints)) {
            WorkingMemoryKey target = new WorkingMemoryKey(
                    key.userId(),
                    key.scopeRef(),
                    inUse.map(WorkingMemory::session).orElse(key.session()));
            workingMemoryService.change(target, null, null, state -> state.plusConstraints(constraints));
        }
    }

    /**
     * Returns the key of the card's memory. The key includes a hash of the turns, so saving a card for the same turns
     * again adds nothing, even if the LLM words it differently.
     */
    private String cardKey(WorkingMemoryKey key, List<RedactedTurn> said) {
        byte[] hash = keys.hash(key.scopeRef().spaceId())
                .of(said.stream().map(turn -> turn.text().text()).toArray(String[]::new));
        String session = Scope.slug(notes.clean(key.session()));
        return "episode-" + (session.isEmpty() ? "live" : session) + "-"
                + HexFormat.of().formatHex(hash, 0, KEY_BYTES);
    }

    private static Draft draft(
            WorkingMemoryKey key, String cardKey, EpisodeCard card, String reason, List<RedactedTurn> said) {
        Origin origin = said.stream().anyMatch(turn -> turn.role() == Role.TOOL) ? Origin.TOOL : Origin.ASSISTANT;
        Claim claim = Claim.of(card.text())
                .ofKind(Kind.EPISODE)
                .withTags(List.of(reason))
                .from(origin);
        return new Draft(
                cardKey,
                claim,
                Set.of(),
                Confidence.HIGH.value(),
                Times.now(),
                List.of(),
                null,
                Actor.machineFor(key.userId()),
                false);
    }
}
