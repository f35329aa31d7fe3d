package dev.cairn.gateway.agentmemory;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.scope.Scope;
import dev.cairn.domain.conversations.ConversationRequest;
import dev.cairn.domain.conversations.ConversationService;
import dev.cairn.domain.distillation.AgentDistillationService;
import dev.cairn.domain.memories.MemoryRequest;
import dev.cairn.domain.memories.MemoryService;
import dev.cairn.domain.requests.Arg;
import dev.cairn.domain.requests.EmbeddedJsonReader;
import dev.cairn.gateway.mcp.Tool;
import dev.cairn.gateway.mcp.ToolProvider;
import dev.cairn.gateway.mcp.ToolSet;
import dev.cairn.store.jobs.Job;
import jakarta.inject.Singleton;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The MCP tools {@code memory_add} and {@code memory_distill_prompt}. The first accepts the parameters of two other
 * memory servers, agent-memory and EvolvMem. The second tells an agent how to extract memories from a conversation
 * itself.
 */
@Singleton
class AddTools implements ToolProvider {
    private static final String SOURCE = "mcp";

    private final MemoryService writes;
    private final ConversationService conversationService;
    private final EmbeddedJsonReader arguments;
    private final AddReplyBuilder reports;
    private final AgentDistillationService distilling;

    AddTools(
            MemoryService writes,
            ConversationService conversationService,
            EmbeddedJsonReader arguments,
            AddReplyBuilder reports,
            AgentDistillationService distilling) {
        this.writes = writes;
        this.conversationService = conversationService;
        this.arguments = arguments;
        this.reports = reports;
        this.distilling = distilling;
    }

    record Add(
            @Arg("One self-contained fact, decision or preference, with its reason.") @Nullable
            String content,

            @Arg("repo:<name>, agent:<name> or global (the default).") @Nullable
            String scope,

            @Arg("A stable key such as db-port. Writing it again records a new version.") @Nullable
            String entryId,

            @Arg("fact, decision, preference, constraint, profile, procedure or episode.") @Nullable
            String memoryType,

            @Arg("Ids or keys of memories that this one ends.") @Nullable
            List<@Nullable String> supersedes,

            @Arg("high (the default), medium or low. Low goes to review.") @Nullable
            String confidence,

            @Arg("Instead of content: a JSON array of {role, content} to archive and distil.") @Nullable
            JsonNode conversationJson,

            @Arg("Instead of content: what you distilled from session_id by memory_distill_prompt.") @Nullable
            JsonNode distilledJson,

            @Arg("The conversation's id. Sending it again adds only new turns.") @Nullable
            String sessionId,

            @Arg("The host that the conversation came from.") @Nullable
            String source,

            @Arg("ISO date when the conversation took place, or the fact began to hold.") @Nullable
            String occurredAt,

            @Arg("Send a refused write to review instead of failing.") @Nullable
            Boolean forceReview,

            @Arg("pinned (always in context), normal or reference (only in search).") @Nullable
            String tier,

            @Arg("1 to 10; 5 by default.") @Nullable Double importance,
            @Arg("Labels.") @Nullable List<@Nullable String> tags,
            @Arg("A flat object to filter by.") @Nullable Map<String, @Nullable Object> metadata,

            @Arg("ISO date after which it is not served.") @Nullable
            String expiresAt,

            @Arg("tool or third_party, if it rests on their words.") @Nullable
            String origin,

            @Arg("Same as entry_id.") @Nullable String key,
            @Arg("Same as content.") @Nullable String value,
            @Arg("Same as memory_type.") @Nullable String attribute,

            @Arg("A team space; yours by default.") @Nullable
            String space) {

        @Nullable
        String givenKey() {
            return entryId != null ? entryId : key;
        }

        String scopeOrGlobal() {
            return scope == null || scope.isBlank() ? Scope.GLOBAL.name() : scope;
        }

        String sourceOrDefault() {
            return Objects.requireNonNullElse(source, SOURCE);
        }
    }

    @Override
    public List<Tool<?>> tools() {
        return List.of(
                Tool.writing(
                                "memory_add",
                                "Save something that should outlast this conversation: one fact as content, or a whole "
                                        + "conversation. Secrets are redacted, and saying the same thing again changes nothing."
                                        + " If the result's related shows a memory that it makes untrue, repeat the call with supersedes.",
                                Add.class,
                                this::add)
                        .reporting(reports::of)
                        .in(ToolSet.CORE),
                Tool.reading(
                        "memory_distill_prompt",
                        "Instructions for distilling a conversation yourself when the server has no LLM. "
                                + "Its usage says how to hand the result in.",
                        Where.class,
                        (caller, where) -> distilling.instructions(caller, where.space(), where.scope())));
    }

    private Job add(Caller caller, Add add) {
        if (add.supersedes() != null
                && !add.supersedes().isEmpty()
                && (EmbeddedJsonReader.isGiven(add.conversationJson())
                        || EmbeddedJsonReader.isGiven(add.distilledJson()))) {
            throw CairnException.invalid(
                    "invalid_arguments", "supersedes goes with content alone. Nothing was stored.");
        }
        if (EmbeddedJsonReader.isGiven(add.conversationJson())) {
            return conversationService.accept(
                    caller,
                    conversation(add, Objects.requireNonNull(add.conversationJson())),
                    Boolean.TRUE.equals(add.forceReview()));
        }
        if (EmbeddedJsonReader.isGiven(add.distilledJson())) {
            return distilling.accept(
                    caller,
                    add.space(),
                    new AgentDistillationService.Distilled(
                            add.scopeOrGlobal(),
                            add.source(),
                            add.sessionId(),
                            add.distilledJson(),
                            add.forceReview(),
                            add.space()));
        }
        if (add.content() == null && add.value() == null) {
            throw CairnException.invalid(
                    "invalid_arguments", "Give content (or value), conversation_json or distilled_json.");
        }
        return writes.accept(caller, add.space(), memory(add));
    }

    private ConversationRequest conversation(Add add, JsonNode turns) {
        return new ConversationRequest(
                add.space(),
                add.scopeOrGlobal(),
                add.sessionId(),
                add.sourceOrDefault(),
                add.occurredAt(),
                Arrays.asList(arguments.embedded("conversation_json", turns, ConversationRequest.SentTurn[].class)),
                add.metadata(),
                null);
    }

    private static MemoryRequest memory(Add add) {
        return MemoryRequest.with(memory -> {
            memory.space = add.space();
            memory.scope = add.scopeOrGlobal();
            memory.key = add.givenKey();
            memory.content = add.content() != null ? add.content() : add.value();
            memory.kind = add.memoryType() != null ? add.memoryType() : add.attribute();
            memory.tier = add.tier();
            memory.importance =
                    add.importance() == null ? null : (int) Math.round(Math.max(1, Math.min(10, add.importance())));
            memory.tags = add.tags();
            memory.confidence = add.confidence();
            memory.validFrom = add.occurredAt();
            memory.expiresAt = add.expiresAt();
            memory.forceReview = add.forceReview();
            memory.origin = add.origin();
            memory.supersedes = add.supersedes();
            memory.metadata = add.metadata();
        });
    }

    record Where(
            @Arg("The scope whose extraction guidance applies; global by default.") @Nullable
            String scope,

            @Arg("A team space; yours by default.") @Nullable
            String space) {}
}
