package dev.cairn.domain.workingmemory;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.domain.conversations.AgentLogFileReader;
import dev.cairn.domain.requests.Arg;
import dev.cairn.domain.requests.FieldChecks;
import jakarta.validation.constraints.PositiveOrZero;
import jakarta.validation.constraints.Size;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The request types of the working memory tools and routes. */
public final class WorkingMemoryRequests {
    static final String SCOPE = "repo:<name>, agent:<name> or global.";
    static final String SESSION = "Your session's id, to keep its state apart from parallel sessions.";
    static final String SPACE = "A team space; yours by default.";
    static final String TURNS = "A JSON array of {role, content}.";

    private WorkingMemoryRequests() {}

    public record ReadWorkingMemory(
            @Arg(SCOPE) String scope,

            @Arg("Your turn number, to learn whether the state is stale.") @PositiveOrZero @Nullable
            Integer currentTurn,

            @Arg(SESSION) @Size(max = FieldChecks.MAX_NAME_CHARS) @Nullable
            String sessionId,

            @Arg(SPACE) @Nullable String space) {}

    public record WriteWorkingMemory(
            @Arg(SCOPE) String scope,
            @Arg("What the work is for.") @Nullable String goal,

            @Arg("Each a string (pending), or {content, status: pending or done}.") @Nullable
            List<JsonNode> todos,

            @Arg("What has been settled, and why.") @Nullable
            List<String> decisions,

            @Arg("Exact values by name: ports, paths, ids.") @Nullable
            Map<String, JsonNode> variables,

            @Arg("Anything else.") @Nullable List<String> notes,

            @Arg("What the work must respect. Kept if left out.") @Nullable
            List<String> constraints,

            @Arg("What is undecided. Kept if left out.") @Nullable
            List<String> openQuestions,

            @Arg("Side tasks: {name, goal, constraints, todos, open_questions, variables}. Kept if left out.") @Nullable
            List<Map<String, JsonNode>> subtasks,

            @Arg("Keep every field that is left out.") @Nullable
            Boolean merge,

            @Arg("The turn that this reflects.") @PositiveOrZero @Nullable
            Integer turnWatermark,

            @Arg("Fail unless this is the current version; 0 for none.") @Nullable
            Integer expectedVersion,

            @Arg(SESSION) @Size(max = FieldChecks.MAX_NAME_CHARS) @Nullable
            String sessionId,

            @Arg(SPACE) @Nullable String space) {}

    public record ClearWorkingMemory(
            @Arg(SCOPE) String scope,

            @Arg(SESSION) @Size(max = FieldChecks.MAX_NAME_CHARS) @Nullable
            String sessionId,

            @Arg(SPACE) @Nullable String space) {}

    public record RefreshWorkingMemory(
            @Arg(SCOPE) String scope,
            @Arg("The recent turns. " + TURNS) JsonNode conversationJson,

            @Arg("Your turn number, which becomes the watermark.") @PositiveOrZero @Nullable
            Integer currentTurn,

            @Arg(SESSION) @Size(max = FieldChecks.MAX_NAME_CHARS) @Nullable
            String sessionId,

            @Arg(SPACE) @Nullable String space) {}

    public record EndSession(
            @Arg(SCOPE) String scope,
            @Arg("The conversation. " + TURNS) @Nullable JsonNode conversationJson,

            @Arg("In its place, the path of the host's session log.") @Nullable
            String logPath,

            @Arg("The log's format; detected by default.") @Nullable
            String adapter,

            @Arg("The host that the conversation came from.") @Nullable
            String source,

            @Arg("The conversation's id. Sending it again adds only new turns.")
            @Size(max = FieldChecks.MAX_NAME_CHARS)
            @Nullable
            String sessionId,

            @Arg("End although todos are open. They are kept.") @Nullable
            Boolean force,

            @Arg(SPACE) @Nullable String space)
            implements AgentLogFileReader.LogRequest {}

    public record PackEpisode(
            @Arg(SCOPE) String scope,

            @Arg("The turns that are about to be lost. " + TURNS)
            JsonNode conversationJson,

            @Arg("The conversation's id.") @Size(max = FieldChecks.MAX_NAME_CHARS) @Nullable
            String sessionId,

            @Arg("Why now; becomes a tag. Default compaction.") @Size(max = FieldChecks.MAX_NAME_CHARS) @Nullable
            String reason,

            @Arg(SPACE) @Nullable String space) {}
}
