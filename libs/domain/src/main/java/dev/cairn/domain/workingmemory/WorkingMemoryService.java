package dev.cairn.domain.workingmemory;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.core.archive.Session;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.json.Json;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.core.work.Todo;
import dev.cairn.core.work.WorkState;
import dev.cairn.core.work.WorkingMemory;
import dev.cairn.domain.identity.TimeZoneService;
import dev.cairn.domain.workingmemory.WorkingMemoryRequests.ClearWorkingMemory;
import dev.cairn.domain.workingmemory.WorkingMemoryRequests.ReadWorkingMemory;
import dev.cairn.domain.workingmemory.WorkingMemoryRequests.WriteWorkingMemory;
import dev.cairn.domain.workingmemory.WorkingMemoryService.WorkingMemoryKey;
import dev.cairn.search.block.WorkingMemoryBlock;
import dev.cairn.store.archive.ConversationJobInput;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.space.ScopeRepository;
import jakarta.inject.Singleton;
import jakarta.validation.Valid;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Reads and changes a caller's working memory: an agent's scratch state, such as its goal and todos. A read looks only
 * in the space that a write would go to, so the version number that it returns is the one that a write checks. Changes
 * must run in a transaction.
 */
@Singleton
public class WorkingMemoryService {
    /**
     * The most characters (about 500 tokens) in the text form of the state that a reply carries. That text may be cut
     * short, since the reply also holds the whole state as JSON.
     */
    private static final int BLOCK_CHARS = 2000;

    private final WorkingMemoryRepository memories;
    private final ScopeRepository scopes;
    private final WorkingMemorySanitizer notes;
    private final TimeZoneService zones;

    WorkingMemoryService(
            WorkingMemoryRepository memories,
            ScopeRepository scopes,
            WorkingMemorySanitizer notes,
            TimeZoneService zones) {
        this.memories = memories;
        this.scopes = scopes;
        this.notes = notes;
        this.zones = zones;
    }

    /** Identifies one working memory, by user, scope and session. */
    public record WorkingMemoryKey(long userId, ScopeRef scopeRef, String session) {
        Visibility space() {
            return Visibility.ofSpace(scopeRef.spaceId());
        }
    }

    public record WorkingMemoryView(
            Scope scope,
            @Nullable String sessionId,
            @JsonUnwrapped WorkState state,
            int turnWatermark,
            int version,
            Instant updatedAt) {}

    public record WorkingMemoryReply(
            String status,
            boolean exists,
            String block,

            @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable
            WorkingMemoryView workingMemory,

            boolean staleWm,
            int turnWatermark) {}

    public record WorkingMemoryWritten(
            String status,
            int version,
            int redactedFields,
            @Nullable String warning) {}

    public record WorkingMemoryCleared(
            String status, @Nullable String note) {}

    public WorkingMemoryReply read(Caller caller, @Nullable String space, @Valid ReadWorkingMemory request) {
        Scope scope = Scope.parse(request.scope());
        return find(Visibility.of(caller.readable(space, scope)), caller.userId(), scope, session(request.sessionId()))
                .map(memory -> reply(memory, isStale(memory, request.currentTurn()), zones.of(caller)))
                .orElse(new WorkingMemoryReply("ok", false, "", null, false, 0));
    }

    public WorkingMemoryWritten write(Caller caller, @Nullable String space, WriteWorkingMemory request) {
        ObjectNode sent = Json.MAPPER.valueToTree(request);
        sent.remove(List.of("scope", "session_id", "space"));
        notes.requireWithinLimit("Working memory", sent);
        WorkingMemorySanitizer.CleanedJson fields = notes.clean(sent);
        boolean merge = Boolean.TRUE.equals(request.merge());
        int version = change(
                key(caller, space, request.scope(), request.sessionId()),
                request.expectedVersion(),
                request.turnWatermark(),
                old -> WorkStateParser.apply(merge ? old : old.lasting(), fields.json())
                        .inheritingFrom(old));
        int withheld = WorkingMemoryBlock.withheld(WorkStateParser.apply(WorkState.EMPTY, fields.json()));
        return new WorkingMemoryWritten(
                "ok",
                version,
                fields.redacted(),
                withheld == 0
                        ? null
                        : "Entries that read as planted instructions are stored but kept out of the block: " + withheld
                                + ".");
    }

    public WorkingMemoryCleared clear(Caller caller, @Nullable String space, @Valid ClearWorkingMemory request) {
        WorkingMemoryKey key = key(caller, space, request.scope(), request.sessionId());
        memories.lock(key.scopeRef(), key.userId());
        if (find(key).isEmpty()) {
            return new WorkingMemoryCleared("ok", "already empty");
        }
        memories.clear(key.scopeRef(), key.userId(), key.session());
        return new WorkingMemoryCleared("ok", null);
    }

    public WorkingMemoryKey key(
            Caller caller, @Nullable String space, @Nullable String scope, @Nullable String sessionId) {
        Scope parsed = Scope.parse(scope);
        return new WorkingMemoryKey(
                caller.userId(), scopes.open(caller.writable(space, parsed).id(), parsed), session(sessionId));
    }

    Optional<WorkingMemory> find(WorkingMemoryKey key) {
        return find(key.space(), key.userId(), key.scopeRef().scope(), key.session());
    }

    /**
     * Finds a session's working memory. If the session has none, returns an unsaved copy of the user's latest working
     * memory in the scope. If {@code session} is null, returns that latest one unchanged.
     */
    public Optional<WorkingMemory> find(Visibility visibility, long userId, Scope scope, @Nullable String session) {
        return memories.findOwnOrLatest(visibility, userId, scope, session)
                .filter(memory -> !memory.cleared())
                .map(memory ->
                        session == null || memory.session().equals(session) ? memory : memory.inheritedBy(session));
    }

    /**
     * Locks the user's working memories in the scope. Returns the session's own working memory, or else the one that
     * was written without a session id.
     */
    public Optional<WorkingMemory> lockInUse(WorkingMemoryKey key) {
        memories.lock(key.scopeRef(), key.userId());
        return memories.findInUse(key.space(), key.userId(), key.scopeRef().scope(), key.session());
    }

    /**
     * Applies a change under the lock, and returns the new version. {@code watermark} is the number of the last turn
     * that the new state reflects, or null to keep the stored number.
     */
    public int change(
            WorkingMemoryKey key,
            @Nullable Integer expectedVersion,
            @Nullable Integer watermark,
            UnaryOperator<WorkState> change) {
        memories.lock(key.scopeRef(), key.userId());
        Optional<WorkingMemory> old = find(key);
        int version = old.map(WorkingMemory::version).orElse(0);
        if (expectedVersion != null && expectedVersion != version) {
            throw CairnException.conflict(
                    "version_conflict",
                    "The working memory is at version " + version + ", not " + expectedVersion
                            + ". Read it and try again.");
        }
        WorkState state = change.apply(old.map(WorkingMemory::state).orElse(WorkState.EMPTY));
        notes.requireWithinLimit("Working memory", state);
        return memories.write(
                key.scopeRef(),
                key.userId(),
                key.session(),
                state,
                watermark != null
                        ? watermark
                        : old.map(WorkingMemory::turnWatermark).orElse(0));
    }

    public static boolean isStale(WorkingMemory memory, @Nullable Integer currentTurn) {
        return currentTurn != null && currentTurn > memory.turnWatermark();
    }

    private static String session(@Nullable String sessionId) {
        return sessionId == null || sessionId.isBlank() ? WorkingMemory.NO_SESSION : sessionId;
    }

    private static WorkingMemoryReply reply(WorkingMemory memory, boolean stale, ZoneId zone) {
        WorkingMemoryView view = new WorkingMemoryView(
                memory.scopeRef().scope(),
                memory.session().isEmpty() ? null : memory.session(),
                memory.state(),
                memory.turnWatermark(),
                memory.version(),
                memory.updatedAt());
        return new WorkingMemoryReply(
                "ok",
                true,
                WorkingMemoryBlock.write(memory, stale, BLOCK_CHARS, zone),
                view,
                stale,
                memory.turnWatermark());
    }

    /**
     * Removes the finished todos when a session ends. It writes the state even if no todo is finished. That makes this
     * the latest working memory, which the next session starts from.
     */
    public void endSession(Caller caller, WorkingMemory memory, Job job) {
        List<Todo> todos = memory.state().todos();
        change(
                new WorkingMemoryKey(caller.userId(), memory.scopeRef(), memory.session()),
                null,
                null,
                state -> state.withTodos(
                        todos.stream().filter(todo -> !todo.done()).toList()));
        memories.markEnded(
                memory,
                caller.userId(),
                job.input(ConversationJobInput.class).session(),
                todos.stream().filter(Todo::done).map(Todo::content).toList());
    }

    /** Finds the caller's working memory for an archived session. */
    public Optional<WorkingMemory> findForArchivedSession(Caller caller, Session session) {
        return memories.findForArchivedSession(caller.visibility(), caller.userId(), session);
    }
}
