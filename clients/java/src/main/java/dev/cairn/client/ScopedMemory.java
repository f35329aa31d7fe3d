package dev.cairn.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.client.model.Archived;
import dev.cairn.client.model.ContextReply;
import dev.cairn.client.model.ContextRequest;
import dev.cairn.client.model.ConversationRequest;
import dev.cairn.client.model.ErasureReceipt;
import dev.cairn.client.model.FilterRequest;
import dev.cairn.client.model.MemoryRequest;
import dev.cairn.client.model.MemoryView;
import dev.cairn.client.model.Remembered;
import dev.cairn.client.model.SearchReply;
import dev.cairn.client.model.SearchRequest;
import dev.cairn.client.model.SentTurn;
import dev.cairn.client.model.SessionSummary;
import dev.cairn.client.model.Stage;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads and writes the memories and conversations of one scope. Any {@code scope} set in a request is overridden. */
public final class ScopedMemory {
    /** The server's default limit on a query. */
    private static final int QUERY_CHARS = 8000;

    private final ServerConnection connection;
    private final String scope;

    ScopedMemory(ServerConnection connection, String scope) {
        this.connection = connection;
        this.scope = scope;
    }

    public String scope() {
        return scope;
    }

    public Remembered remember(String content) {
        return remember(new MemoryRequest().content(content));
    }

    /** Saves a memory. If the server refuses its content, the result has the outcome {@code REJECTED} and a reason. */
    public Remembered remember(MemoryRequest request) {
        return connection.job("/memories", scoped(request), Remembered.class);
    }

    /**
     * Archives a conversation, and waits until the server's LLM, if it has one, has made memories from it. Sending the
     * same session id again adds only new turns.
     */
    public Archived addConversation(ConversationRequest request) {
        return connection.job("/conversations", scoped(request), Archived.class);
    }

    /**
     * Adds a user message and its reply to a conversation, and skips either one if it is blank. If {@code sessionId} is
     * null, they go to a conversation named after today's date in UTC. It returns once the text is searchable, without
     * waiting for the server's LLM.
     */
    public void record(@Nullable String user, @Nullable String assistant, @Nullable String sessionId) {
        List<SentTurn> turns =
                Stream.concat(turn("user", user), turn("assistant", assistant)).toList();
        if (!turns.isEmpty()) {
            String session = sessionId == null ? "chat-" + LocalDate.now(ZoneOffset.UTC) : sessionId;
            connection.follow(
                    "/conversations",
                    scoped(new ConversationRequest().sessionId(session).turns(turns)),
                    "0.25",
                    job -> job.getStage() != Stage.INDEXING);
        }
    }

    public SearchReply search(String query) {
        return search(new SearchRequest().query(query));
    }

    public SearchReply search(SearchRequest request) {
        return connection.call("POST", "/search", scoped(request), SearchReply.class);
    }

    /**
     * Returns text to put in a prompt: the profile (the memories that apply to every message, such as pinned ones) and
     * the memories that are relevant to this message. Tags mark the text as reference material. It may be empty.
     */
    public String context(String message) {
        return connection
                .call("POST", "/context", scoped(new ContextRequest().query(shortened(message))), ContextReply.class)
                .getBlock();
    }

    /** Lists the active memories, newest first. */
    public List<MemoryView> memories() {
        return connection.every("/memories", Map.of("scope", scope), MemoryView.class);
    }

    public List<MemoryView> memories(FilterRequest filter) {
        return connection.every("/memories", filtered(filter), MemoryView.class);
    }

    /** Lists the conversations, newest first. */
    public List<SessionSummary> sessions() {
        return connection.every("/sessions", Map.of("scope", scope), SessionSummary.class);
    }

    public List<SessionSummary> sessions(FilterRequest filter) {
        return connection.every("/sessions", filtered(filter), SessionSummary.class);
    }

    public MemoryView get(String idOrKey) {
        return connection.call("GET", path(idOrKey), null, MemoryView.class);
    }

    /**
     * Saves a new version of a memory. If the request has an expected version, it fails when the memory has changed
     * since.
     */
    public MemoryView update(String idOrKey, MemoryRequest changes) {
        return connection.call("PATCH", path(idOrKey), ServerConnection.JSON.valueToTree(changes), MemoryView.class);
    }

    /** Marks a memory as deleted. It can still be restored. */
    public MemoryView forget(String idOrKey) {
        return connection.call("DELETE", path(idOrKey), null, MemoryView.class);
    }

    /** Exports everything in the scope as JSON Lines. */
    public String export() {
        return connection.text("GET", "/export", null, Map.of("scope", scope));
    }

    /** Permanently erases everything in the scope. */
    public ErasureReceipt erase() {
        return connection.job("/erasures", scoped(Map.of("everything", true)), ErasureReceipt.class);
    }

    private JsonNode scoped(Object request) {
        return ServerConnection.JSON.<ObjectNode>valueToTree(request).put("scope", scope);
    }

    private Map<String, String> filtered(FilterRequest filter) {
        return Map.of(
                "scope",
                scope,
                "filter",
                ServerConnection.JSON.valueToTree(filter).toString());
    }

    private static Stream<SentTurn> turn(String role, @Nullable String content) {
        return content == null || content.isBlank()
                ? Stream.empty()
                : Stream.of(new SentTurn()
                        .role(role)
                        .content(content)
                        .id(UUID.randomUUID().toString()));
    }

    /** Cuts an over-long message to its start and its end, where its question usually is. */
    private static String shortened(String message) {
        return message.codePointCount(0, message.length()) <= QUERY_CHARS
                ? message
                : message.substring(0, message.offsetByCodePoints(0, QUERY_CHARS / 2 - 1)) + " "
                        + message.substring(message.offsetByCodePoints(message.length(), -QUERY_CHARS / 2));
    }

    private static String path(String idOrKey) {
        if (idOrKey.matches("[.\\s]*")) {
            throw new CairnClientException("invalid_memory", "Name a memory by its id or its key.");
        }
        return "/memories/" + ServerConnection.escape(idOrKey);
    }
}
