package dev.cairn.domain.context;

import dev.cairn.core.error.CairnException;
import dev.cairn.domain.conversations.ConversationRequest.SentTurn;
import dev.cairn.domain.requests.FieldChecks;
import java.util.List;
import org.hibernate.validator.constraints.Range;
import org.jspecify.annotations.Nullable;

/** Defines the request bodies of the hook routes, and the checks on their fields. */
public final class HookRequests {
    private HookRequests() {}

    /**
     * A hook's call at the start of a conversation or on a prompt.
     *
     * @param remote the repository's git remote
     * @param captureProblem the error code that says why the host's turns cannot be sent
     * @param maxBytes the size limit of the reply's text, in UTF-8 bytes
     * @param opening whether the reply to a prompt should also include the session-start context
     * @param judged true when the hook repeats its call for a prompt, because the first reply asked it to wait while an
     *     LLM picks the memories
     * @param readOnly true if the agent has no tool that writes to Cairn, so that it is not asked to save its work
     * @param delivered the {@code receipt} (the list of item ids) of the last reply that the hook printed, or empty if
     *     there is none. If the field is absent, this call's reply counts as shown at once.
     */
    public record HookCall(
            @Nullable String host,
            @Nullable String sessionId,
            @Nullable String scope,
            @Nullable String workspacePath,
            @Nullable String remote,
            @Nullable String captureProblem,
            @Nullable @Range(min = 1_000, max = 64_000) Integer maxBytes,
            @Nullable String prompt,
            @Nullable Boolean opening,
            @Nullable Boolean judged,
            @Nullable Boolean readOnly,
            @Nullable String delivered,
            @Nullable String timezone) {}

    /**
     * The new turns of a conversation, which a hook sends to be archived.
     *
     * @param live false if the turns are old history, which is archived and distilled but changes no working memory or
     *     task
     */
    public record CapturedTurns(
            @Nullable String host,
            @Nullable String sessionId,
            @Nullable String scope,
            @Nullable List<@Nullable SentTurn> turns,
            @Nullable Boolean live,
            @Nullable String timezone) {}

    /**
     * Reports that a host is compacting a conversation (shortening it to free context). Cairn then saves a summary,
     * called an episode card, if at least {@code minTurns} turns have not been summarised yet. The card goes to the
     * conversation's own scope, and {@code scope} is ignored.
     */
    public record Compaction(
            @Nullable String host,
            @Nullable String sessionId,
            @Nullable String scope,
            @Nullable Integer minTurns,
            @Nullable String timezone) {}

    static String host(@Nullable String host) {
        return label("host", FieldChecks.required("host", host));
    }

    static String session(@Nullable String sessionId) {
        return FieldChecks.required("session_id", FieldChecks.name("session_id", sessionId));
    }

    /** Checks that a value is a short identifier, because it is stored and shown without redaction. */
    static String label(String field, String value) {
        if (!value.matches("[a-z0-9_-]{1,40}")) {
            throw CairnException.invalid(
                    "invalid_" + field,
                    field + " must be up to 40 lower-case letters, digits, hyphens or underscores.");
        }
        return value;
    }
}
