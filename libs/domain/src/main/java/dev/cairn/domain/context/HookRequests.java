package dev.cairn.domain.context;

import dev.cairn.core.error.CairnException;
import dev.cairn.domain.conversations.ConversationRequest.SentTurn;
import dev.cairn.domain.requests.Fields;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the hooks' routes take. */
public final class HookRequests {
    private HookRequests() {}

    /**
     * The start of a conversation, or a prompt in it.
     *
     * @param remote the repository's git remote
     * @param captureProblem the code of what is keeping the host's turns on its machine
     * @param maxBytes the most that the host will inject, as UTF-8
     * @param opening whether a prompt is also to be answered as a start is
     * @param judged whether the caller will wait for the LLM, having been told that it is judging
     * @param readOnly whether the agent has no tool that writes
     * @param delivered the receipt of the last reply that reached the agent, or empty; if absent, a reply counts as shown
     */
    public record HookCall(
            @Nullable String host,
            @Nullable String sessionId,
            @Nullable String scope,
            @Nullable String workspacePath,
            @Nullable String remote,
            @Nullable String captureProblem,
            @Nullable Integer maxBytes,
            @Nullable String prompt,
            @Nullable Boolean opening,
            @Nullable Boolean judged,
            @Nullable Boolean readOnly,
            @Nullable String delivered,
            @Nullable String timezone) {}

    /**
     * A conversation's new turns.
     *
     * @param live false for history, which is archived and distilled but changes no working memory or task
     */
    public record CapturedTurns(
            @Nullable String host,
            @Nullable String sessionId,
            @Nullable String scope,
            @Nullable List<@Nullable SentTurn> turns,
            @Nullable Boolean live,
            @Nullable String timezone) {}

    /** A compaction, which is given a card if at least {@code minTurns} turns have none. The card goes to the conversation's scope, whichever is sent. */
    public record Compaction(
            @Nullable String host,
            @Nullable String sessionId,
            @Nullable String scope,
            @Nullable Integer minTurns,
            @Nullable String timezone) {}

    static String host(@Nullable String host) {
        return label("host", Fields.required("host", host));
    }

    static String session(@Nullable String sessionId) {
        return Fields.required("session_id", Fields.name("session_id", sessionId));
    }

    /** These are stored and shown as they are, so they must be no more than labels. */
    static String label(String field, String value) {
        if (!value.matches("[a-z0-9_-]{1,40}")) {
            throw CairnException.invalid(
                    "invalid_" + field,
                    field + " must be up to 40 lower-case letters, digits, hyphens or underscores.");
        }
        return value;
    }
}
