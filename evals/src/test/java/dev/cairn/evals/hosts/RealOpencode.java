package dev.cairn.evals.hosts;

import static dev.cairn.evals.hosts.ScriptedModel.event;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Laptop;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** opencode, and OpenAI's Chat Completions API. */
final class RealOpencode extends RealHost {
    RealOpencode(Laptop laptop) throws IOException {
        super(HostPackage.OPENCODE, new ChatCompletionsApi(), laptop);
        write(".config/opencode/opencode.json", """
                {
                  "$schema": "https://opencode.ai/config.json",
                  "autoupdate": false,
                  "share": "disabled",
                  "model": "scripted/m",
                  "provider": {"scripted": {
                    "npm": "@ai-sdk/openai-compatible",
                    "options": {"baseURL": "%s/v1", "apiKey": "made-up"},
                    "models": {"m": {"limit": {"context": 200000, "output": 8000}}}
                  }}
                }
                """.formatted(model.url()));
    }

    @Override
    Map<String, String> variables() {
        return Map.of(
                "OPENCODE_DISABLE_AUTOUPDATE", "1",
                "OPENCODE_DISABLE_MODELS_FETCH", "1",
                "OPENCODE_DISABLE_LSP_DOWNLOAD", "1",
                "OPENCODE_DISABLE_DEFAULT_PLUGINS", "1",
                "npm_config_registry", model.registry());
    }

    @Override
    List<String> headless(String prompt, List<String> options) {
        return words(List.of("run"), options, List.of(prompt));
    }

    @Override
    List<String> allowingErasure() {
        return List.of();
    }

    @Override
    List<String> resuming() {
        return List.of("--continue");
    }

    private static final class ChatCompletionsApi implements ScriptedModel.Wire {
        @Override
        public boolean isForModel(String path) {
            return path.equals("/v1/chat/completions");
        }

        @Override
        public boolean offersTools(JsonNode request) {
            return !request.path("tools").isEmpty();
        }

        @Override
        public String reply(ModelRequest request, Step step) {
            JsonNode delta = switch (step.kind()) {
                case TEXT -> Body.of("role", "assistant", "content", step.value());
                case SHELL -> call("bash", Body.of("command", step.value(), "description", "A command"));
                case CAIRN_TOOL -> call("cairn_" + step.value(), step.arguments());
                case HOST_TOOL -> call(step.value(), step.arguments());
            };
            JsonNode end = Body.of("delta", Body.of(), "finish_reason", delta.has("content") ? "stop" : "tool_calls");
            JsonNode usage = Body.of("prompt_tokens", step.tokens(199_000), "completion_tokens", 10);
            return event(Body.of("choices", List.of(Body.of("delta", delta))))
                    + event(Body.of("choices", List.of(end), "usage", usage))
                    + "data: [DONE]\n\n";
        }

        private static JsonNode call(String name, JsonNode arguments) {
            JsonNode function = Body.of("name", name, "arguments", arguments.toString());
            JsonNode call =
                    Body.of("index", 0, "id", "call_" + UUID.randomUUID(), "type", "function", "function", function);
            return Body.of("role", "assistant", "tool_calls", List.of(call));
        }
    }
}
