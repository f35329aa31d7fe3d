package dev.cairn.evals.hosts;

import static dev.cairn.evals.hosts.ScriptedModel.event;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Laptop;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Gemini CLI, and Google's generateContent API. */
final class RealGeminiCli extends RealHost {
    RealGeminiCli(Laptop laptop) throws IOException {
        super(HostPackage.GEMINI_CLI, new GenerateContentApi(), laptop);
        write(".gemini/trustedFolders.json", Body.of(laptop.home().toString(), "TRUST_FOLDER"));
        write(".gemini/policies/shell.toml", """
                [[rule]]
                toolName = "run_shell_command"
                decision = "allow"
                priority = 100
                """);
        write(".gemini/settings.json", """
                {
                  "security": {"auth": {"selectedType": "gemini-api-key"}},
                  "privacy": {"usageStatisticsEnabled": false},
                  "telemetry": {"enabled": false},
                  "general": {"enableAutoUpdate": false, "enableAutoUpdateNotification": false}
                }
                """);
    }

    @Override
    Map<String, String> variables() {
        return Map.of(
                "GEMINI_API_KEY", "made-up",
                "GOOGLE_GEMINI_BASE_URL", model.url(),
                "GEMINI_TELEMETRY_ENABLED", "false",
                // Otherwise it starts twice, the second time with a larger heap.
                "GEMINI_CLI_NO_RELAUNCH", "true");
    }

    @Override
    List<String> headless(String prompt, List<String> options) {
        return words(List.of("-m", "gemini-2.5-pro", "-p", prompt), options);
    }

    @Override
    List<String> allowingErasure() {
        return List.of("--approval-mode", "yolo");
    }

    @Override
    List<String> resuming() {
        return List.of("--resume", "latest");
    }

    private static final class GenerateContentApi implements ScriptedModel.Wire {
        @Override
        public boolean isForModel(String path) {
            return path.endsWith("enerateContent");
        }

        @Override
        public boolean offersTools(JsonNode request) {
            return !request.at("/tools/0/functionDeclarations").isEmpty();
        }

        @Override
        public String reply(ModelRequest request, Step step) {
            JsonNode part = switch (step.kind()) {
                case TEXT -> Body.of("text", step.value());
                case SHELL -> call("run_shell_command", Body.of("command", step.value()));
                case CAIRN_TOOL -> call("mcp_cairn_" + step.value(), step.arguments());
                case HOST_TOOL -> call(step.value(), step.arguments());
            };
            JsonNode content = Body.of("role", "model", "parts", List.of(part));
            JsonNode reply = Body.of(
                    "candidates", List.of(Body.of("content", content, "finishReason", "STOP")),
                    "usageMetadata", Body.of("promptTokenCount", step.tokens(900_000), "candidatesTokenCount", 10));
            return request.path().endsWith(":streamGenerateContent") ? event(reply) : reply.toString();
        }

        private static JsonNode call(String name, JsonNode arguments) {
            return Body.of("functionCall", Body.of("name", name, "args", arguments));
        }
    }
}
