package dev.cairn.domain.workingmemory;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.archive.RedactedConversation.RedactedTurn;
import dev.cairn.core.archive.Session;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.json.Json;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.redact.Redactor;
import dev.cairn.domain.conversations.PromptTurn;
import dev.cairn.domain.workingmemory.WorkingMemoryService.WorkingMemoryKey;
import dev.cairn.store.archive.ForgetRequestRepository;
import dev.cairn.store.archive.TurnRepository;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Updates working memory (an agent's scratch state) and builds {@link EpisodeCard}s from a session's archived turns.
 * {@link #refresh} and {@link #pack} do their slow work outside a transaction, and return a function that stores the
 * result.
 */
@Singleton
public class ArchivedSessionSummaryService {
    /** The most turns that are read to build an LLM prompt. This is more than a prompt has room for. */
    private static final int PROMPT_LINES = 200;

    /** The most turns that are read to build an episode card. This is more than an agent's context window holds. */
    private static final int CARD_LINES = 2000;

    private final TurnRepository archive;
    private final ForgetRequestRepository hidden;
    private final WorkingMemoryRefresher workingMemoryRefresher;
    private final EpisodeService episodes;
    private final Redactor redactor;

    ArchivedSessionSummaryService(
            TurnRepository archive,
            ForgetRequestRepository hidden,
            WorkingMemoryRefresher workingMemoryRefresher,
            EpisodeService episodes,
            Redactor redactor) {
        this.archive = archive;
        this.hidden = hidden;
        this.workingMemoryRefresher = workingMemoryRefresher;
        this.episodes = episodes;
        this.redactor = redactor;
    }

    /** Has the LLM update the session's working memory from the turns whose line number is above {@code afterLine}. */
    public Runnable refresh(Caller caller, Session session, int afterLine) {
        List<RedactedTurn> said = turnsAfter(caller, session, afterLine, PROMPT_LINES);
        if (said.isEmpty()) {
            return () -> {};
        }
        Supplier<?> write = workingMemoryRefresher.prepareUpdate(key(caller, session), said, null);
        return () -> {
            var unused = write.get();
        };
    }

    /** Builds an episode card from the turns whose line number is above {@code afterLine}. */
    public Supplier<Optional<MemoryId>> pack(Caller caller, Session session, int afterLine) {
        List<RedactedTurn> said = turnsAfter(caller, session, afterLine, CARD_LINES);
        if (said.isEmpty()) {
            return Optional::empty;
        }
        Supplier<EpisodeService.PackedEpisode> card =
                episodes.prepare(key(caller, session), said, EpisodeService.DEFAULT_REASON);
        return () -> Optional.ofNullable(card.get().memoryId());
    }

    /** Returns the end of the conversation, in the form that is sent to an LLM. */
    public JsonNode excerpt(Caller caller, Session session) {
        return Json.tree(PromptTurn.latest(turnsAfter(caller, session, 0, PROMPT_LINES)));
    }

    private List<RedactedTurn> turnsAfter(Caller caller, Session session, int afterLine, int most) {
        int first = Math.max(afterLine, session.turnCount() - most) + 1;
        List<Long> ids = new ArrayList<>(archive.ids(session.id(), first, session.turnCount()));
        Collections.reverse(ids);
        Map<Long, Turn> latest = archive.turns(caller.visibility(), archive.leading(ids, TurnRepository.PAGE_BYTES));
        return hidden.strikeOutHidden(latest.values()).stream()
                .sorted(Comparator.comparingInt(Turn::line))
                .map(turn ->
                        new RedactedTurn(turn.externalId(), turn.role(), null, turn.at(), redactor.redact(turn.text())))
                .toList();
    }

    private static WorkingMemoryKey key(Caller caller, Session session) {
        caller.writable(session.scopeRef().spaceId());
        return new WorkingMemoryKey(caller.userId(), session.scopeRef(), session.externalId());
    }
}
