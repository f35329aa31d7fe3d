package dev.cairn.domain.workingmemory;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.work.Todo;
import dev.cairn.domain.conversations.AgentLogFileReader;
import dev.cairn.domain.conversations.ConversationJsonReader;
import dev.cairn.domain.conversations.ConversationRequest;
import dev.cairn.domain.conversations.ConversationService;
import dev.cairn.domain.requests.EmbeddedJsonReader;
import dev.cairn.domain.workingmemory.WorkingMemoryRequests.EndSession;
import dev.cairn.domain.workingmemory.WorkingMemoryService.WorkingMemoryKey;
import dev.cairn.store.jobs.Job;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Ends a session: archives its turns, queues a job to distil memories from them, and removes the finished todos from
 * its working memory. {@link #veto} and {@link #end} must run in a transaction.
 */
@Singleton
public class SessionEndService {
    private static final String DEFAULT_SOURCE = "mcp";

    private final WorkingMemoryService workingMemoryService;
    private final ConversationJsonReader turns;
    private final ConversationService conversationService;
    private final AgentLogFileReader logs;

    SessionEndService(
            WorkingMemoryService workingMemoryService,
            ConversationJsonReader turns,
            ConversationService conversationService,
            AgentLogFileReader logs) {
        this.workingMemoryService = workingMemoryService;
        this.turns = turns;
        this.conversationService = conversationService;
        this.logs = logs;
    }

    public record Vetoed(String status, List<String> pendingTodos, String message) {}

    /**
     * Returns a refusal if the session has open todos and the request does not set {@code force}. Todos inherited from
     * another session do not count. Call this before {@link #end}: it locks the working memory until the transaction
     * ends.
     */
    public Optional<Vetoed> veto(Caller caller, @Nullable String space, EndSession request) {
        List<String> open =
                workingMemoryService
                        .lockInUse(workingMemoryService.key(caller, space, request.scope(), request.sessionId()))
                        .stream()
                        .flatMap(memory -> memory.state().todos().stream())
                        .filter(todo -> !todo.done() && !todo.inherited())
                        .map(Todo::content)
                        .toList();
        if (open.isEmpty() || Boolean.TRUE.equals(request.force())) {
            return Optional.empty();
        }
        return Optional.of(new Vetoed(
                "vetoed",
                open,
                "Nothing was archived, because todos are open: " + open.size()
                        + ". Finish them and mark them done, or set force to end and keep them for the next session."));
    }

    /**
     * Returns a function that archives the request's turns. If the request names the agent host's log file instead of
     * sending turns, this method reads that file first. It needs no transaction.
     */
    public Supplier<Job> prepareArchiving(Caller caller, @Nullable String space, EndSession request) {
        if (request.logPath() != null
                && !request.logPath().isBlank()
                && !EmbeddedJsonReader.isGiven(request.conversationJson())) {
            return conversationService.prepareLog(caller, logs.conversation(caller, space, request));
        }
        return () -> conversationService.accept(
                caller,
                new ConversationRequest(
                        space,
                        request.scope(),
                        request.sessionId(),
                        Objects.requireNonNullElse(request.source(), DEFAULT_SOURCE),
                        null,
                        turns.sent(request.conversationJson())));
    }

    public Job end(Caller caller, @Nullable String space, EndSession request, Supplier<Job> archiving) {
        WorkingMemoryKey key = workingMemoryService.key(caller, space, request.scope(), request.sessionId());
        Job job = archiving.get();
        workingMemoryService
                .lockInUse(key)
                .filter(memory -> !memory.cleared())
                .ifPresent(memory -> workingMemoryService.endSession(caller, memory, job));
        return job;
    }
}
