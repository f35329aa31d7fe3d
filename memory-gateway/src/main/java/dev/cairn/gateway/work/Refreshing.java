package dev.cairn.gateway.work;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.archive.RedactedConversation.Said;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.json.Json;
import dev.cairn.core.work.WorkState;
import dev.cairn.core.work.WorkingMemory;
import dev.cairn.gateway.work.WorkDesk.Place;
import dev.cairn.gateway.work.WorkRequests.RefreshWork;
import dev.cairn.memory.llm.MeteredLlm;
import dev.cairn.memory.llm.Payer;
import dev.cairn.models.llm.LlmFailure;
import dev.cairn.models.llm.Prompt;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Has the LLM fold recent turns into the working memory. */
@Singleton
class Refreshing {
    private static final String INSTRUCTIONS = Prompt.load(Refreshing.class, "refresh-working-memory");

    private record Question(WorkState state, List<SentTurns.Shown> turns) {}

    record Refreshed(String status, int version, List<String> changed) {}

    record Skipped(String status, String reason) {}

    private final WorkDesk desk;
    private final SentTurns turns;
    private final NoteText notes;
    private final MeteredLlm llm;

    Refreshing(WorkDesk desk, SentTurns turns, NoteText notes, MeteredLlm llm) {
        this.desk = desk;
        this.turns = turns;
        this.notes = notes;
        this.llm = llm;
    }

    /** Asks with no transaction open. The supplier stores the answer, unless someone has written meanwhile. */
    Supplier<?> prepare(Caller caller, @Nullable String space, RefreshWork request) {
        List<Said> said = turns.redacted(request.conversationJson());
        Integer watermark = WorkDesk.turn("current_turn", request.currentTurn());
        Place place = desk.place(caller, space, request.scope(), request.sessionId());
        try {
            return fold(place, said, watermark);
        } catch (LlmFailure failure) {
            if (failure.reason().remedy() != LlmFailure.Remedy.DO_WITHOUT) {
                throw failure.unavailable();
            }
            return () -> new Skipped("skipped", failure.reason().detail() + " memory_wm_write needs none.");
        }
    }

    /** As {@link #prepare}, but throws {@link LlmFailure} whenever there is no answer. */
    Supplier<Refreshed> fold(Place place, List<Said> said, @Nullable Integer watermark) {
        Optional<WorkingMemory> read = desk.find(place);
        WorkState before = read.map(WorkingMemory::state).orElse(WorkState.EMPTY);
        WorkState after = llm.ask(
                Payer.of(place.shelf().spaceId(), place.userId()),
                new Prompt(INSTRUCTIONS, Json.write(new Question(before, SentTurns.latest(said)))),
                reply -> folded(before, reply));
        int version = read.map(WorkingMemory::version).orElse(0);
        return () -> new Refreshed("ok", desk.change(place, version, watermark, old -> after), changed(before, after));
    }

    private Optional<WorkState> folded(WorkState before, JsonNode reply) {
        try {
            WorkState after = WorkFields.over(before, notes.clean(reply).json());
            return reply.isObject() ? Optional.of(after.inheritingFrom(before)) : Optional.empty();
        } catch (CairnException wrongShape) {
            return Optional.empty();
        }
    }

    private static List<String> changed(WorkState before, WorkState after) {
        JsonNode old = Json.tree(before);
        return Json.tree(after)
                .propertyStream()
                .filter(field -> !field.getValue().equals(old.path(field.getKey())))
                .map(Map.Entry::getKey)
                .toList();
    }
}
