package dev.cairn.evals.hosts;

import static dev.cairn.evals.hosts.ScriptedModel.event;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.core.json.Json;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Cli;
import dev.cairn.evals.harness.Laptop;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Codex, and OpenAI's Responses API. Its default model calls tools from JavaScript, which it calls code mode. */
final class RealCodex extends RealHost {
    /** The options for a model that Codex does not know, and so offers plain tools. */
    static final List<String> PLAIN_TOOLS = List.of("-m", "scripted");

    private final Path config;
    private final List<String> usualOptions;

    RealCodex(Laptop laptop) throws IOException {
        this(laptop, List.of());
    }

    RealCodex(Laptop laptop, List<String> usualOptions) throws IOException {
        super(HostPackage.CODEX, new ResponsesApi(), laptop);
        this.usualOptions = usualOptions;
        config = write(".codex/config.toml", """
                model_provider = "scripted"
                check_for_update_on_startup = false
                [analytics]
                enabled = false
                [feedback]
                enabled = false
                [model_providers.scripted]
                name = "scripted"
                base_url = "%s/v1"
                env_key = "SCRIPTED_KEY"
                wire_api = "responses"
                """.formatted(model.url()));
    }

    @Override
    Map<String, String> variables() {
        return Map.of("SCRIPTED_KEY", "made-up");
    }

    @Override
    List<String> headless(String prompt, List<String> options) {
        return words(List.of("exec"), usualOptions, options, List.of(prompt));
    }

    @Override
    List<String> allowingErasure() {
        return List.of("-c", "mcp_servers.cairn.default_tools_approval_mode=\"approve\"");
    }

    @Override
    List<String> resuming() {
        return List.of("resume", "--last");
    }

    @Override
    Cli.Run connect(String... options) throws IOException {
        Cli.Run connected = super.connect(options);
        trustHooks();
        return connected;
    }

    /** Records what a user's approval in {@code /hooks} does. */
    void trustHooks() throws IOException {
        for (JsonNode hook : listedHooks()) {
            if (hook.path("trustStatus").asText().equals("untrusted")) {
                String trust =
                        "\n[hooks.state." + hook.path("key") + "]\ntrusted_hash = " + hook.path("currentHash") + "\n";
                Files.writeString(config, trust, StandardOpenOption.APPEND);
            }
        }
    }

    private JsonNode listedHooks() throws IOException {
        Process server = program()
                .command("app-server")
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try (BufferedReader replies = server.inputReader(UTF_8);
                Writer requests = server.outputWriter(UTF_8)) {
            JsonNode client = Body.of("clientInfo", Body.of("name", "test", "version", "1"));
            JsonNode folders = Body.of("cwds", List.of(laptop.home().toString()));
            requests.write(Body.of("id", 1, "method", "initialize", "params", client) + "\n");
            requests.write(Body.of("id", 2, "method", "hooks/list", "params", folders) + "\n");
            requests.flush();
            for (String line = replies.readLine(); line != null; line = replies.readLine()) {
                JsonNode reply = Json.MAPPER.readTree(line);
                if (reply.path("id").asInt() == 2) {
                    return reply.requiredAt("/result/data/0/hooks");
                }
            }
            throw new AssertionError("Codex did not list its hooks.");
        } finally {
            server.destroy();
            server.onExit().join();
        }
    }

    private static final class ResponsesApi implements ScriptedModel.Wire {
        @Override
        public boolean isForModel(String path) {
            return path.equals("/v1/responses");
        }

        @Override
        public boolean offersTools(JsonNode request) {
            return !request.path("tools").isEmpty() || isCodeMode(request);
        }

        @Override
        public String reply(ModelRequest request, Step step) {
            boolean code = isCodeMode(request.body());
            JsonNode item = switch (step.kind()) {
                case TEXT ->
                    Body.of("type", "message", "role", "assistant", "id", "msg_" + UUID.randomUUID())
                            .set("content", Json.tree(List.of(Body.of("type", "output_text", "text", step.value()))));
                case SHELL -> call(code, "exec_command", Body.of("cmd", step.value()));
                case CAIRN_TOOL ->
                    code
                            ? call(true, "mcp__cairn__" + step.value(), step.arguments())
                            : call(false, step.value(), step.arguments()).put("namespace", "mcp__cairn");
                case HOST_TOOL -> call(code, step.value(), step.arguments());
            };
            int tokens = step.tokens(900_000);
            JsonNode usage = Body.of("input_tokens", tokens, "output_tokens", 10, "total_tokens", tokens + 10);
            JsonNode response = Body.of("id", "resp_" + UUID.randomUUID(), "usage", usage);
            return event(Body.of("type", "response.created", "response", response))
                    + event(Body.of("type", "response.output_item.done", "item", item))
                    + event(Body.of("type", "response.completed", "response", response));
        }

        private static ObjectNode call(boolean code, String tool, JsonNode arguments) {
            ObjectNode call = code
                    ? Body.of("type", "custom_tool_call", "namespace", "functions", "name", "exec")
                            .put("input", "text(await tools." + tool + "(" + arguments + "))")
                    : Body.of("type", "function_call", "name", tool, "arguments", arguments.toString());
            return call.put("call_id", "call_" + UUID.randomUUID());
        }

        private static boolean isCodeMode(JsonNode request) {
            return request.path("input")
                    .valueStream()
                    .anyMatch(item -> item.path("type").asText().equals("additional_tools")
                            && !item.path("tools").isEmpty());
        }
    }
}
