package dev.cairn.evals.hosts;

import static dev.cairn.evals.hosts.ScriptedModel.event;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Laptop;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Claude Code, and Anthropic's Messages API. */
final class RealClaudeCode extends RealHost {
    RealClaudeCode(Laptop laptop) throws IOException {
        super(HostPackage.CLAUDE_CODE, new MessagesApi(), laptop);
    }

    @Override
    Map<String, String> variables() {
        return Map.of(
                "ANTHROPIC_BASE_URL", model.url(),
                "ANTHROPIC_API_KEY", "sk-ant-made-up",
                "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1",
                "DISABLE_TELEMETRY", "1",
                "DISABLE_AUTOUPDATER", "1",
                "DISABLE_ERROR_REPORTING", "1");
    }

    @Override
    List<String> headless(String prompt, List<String> options) {
        return words(List.of("-p", prompt, "--allowedTools", "Bash"), options);
    }

    @Override
    List<String> allowingErasure() {
        return List.of("--allowedTools", "mcp__cairn__memory_forget_request");
    }

    @Override
    List<String> resuming() {
        return List.of("--continue");
    }

    private static final class MessagesApi implements ScriptedModel.Wire {
        @Override
        public boolean isForModel(String path) {
            return path.equals("/v1/messages");
        }

        @Override
        public boolean offersTools(JsonNode request) {
            return !request.path("tools").isEmpty();
        }

        @Override
        public String reply(ModelRequest request, Step step) {
            return switch (step.kind()) {
                case TEXT ->
                    message(
                            step,
                            Body.of("type", "text", "text", ""),
                            Body.of("type", "text_delta", "text", step.value()));
                case SHELL -> toolUse(step, "Bash", Body.of("command", step.value()));
                case CAIRN_TOOL -> toolUse(step, "mcp__cairn__" + step.value(), step.arguments());
                case HOST_TOOL -> toolUse(step, step.value(), step.arguments());
            };
        }

        private static String toolUse(Step step, String name, JsonNode input) {
            return message(
                    step,
                    Body.of("type", "tool_use", "id", "toolu_" + UUID.randomUUID(), "name", name, "input", Body.of()),
                    Body.of("type", "input_json_delta", "partial_json", input.toString()));
        }

        private static String message(Step step, JsonNode block, JsonNode delta) {
            JsonNode usage = Body.of("input_tokens", step.tokens(990_000), "output_tokens", 10);
            JsonNode message = Body.of("type", "message", "role", "assistant", "content", List.of(), "usage", usage)
                    .put("id", "msg_" + UUID.randomUUID())
                    .put("model", "scripted");
            JsonNode stop = Body.of("stop_reason", step.kind() == Step.Kind.TEXT ? "end_turn" : "tool_use");
            return event(Body.of("type", "message_start", "message", message))
                    + event(Body.of("type", "content_block_start", "index", 0, "content_block", block))
                    + event(Body.of("type", "content_block_delta", "index", 0, "delta", delta))
                    + event(Body.of("type", "content_block_stop", "index", 0))
                    + event(Body.of("type", "message_delta", "delta", stop, "usage", usage))
                    + event(Body.of("type", "message_stop"));
        }
    }
}
