package dev.cairn.cli.distil;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.core.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Sends a prompt to Codex's model by running {@code codex exec}. Codex has no single switch for its tools, and the
 * user's configuration is needed for the provider and sign-in, so each source of tools is turned off by name.
 */
record CodexModel(HostProcessRunner codex, String model) implements HeadlessModel {
    private static final List<String> OFF = List.of(
            "features.hooks",
            "features.plugins",
            "features.apps",
            "features.memories",
            "features.shell_tool",
            "features.unified_exec",
            "features.code_mode",
            "features.code_mode_only",
            "features.multi_agent",
            "features.multi_agent_v2",
            "features.view_image",
            "features.image_generation",
            "features.goals",
            "features.sleep_tool",
            "features.tool_suggest",
            "agents.enabled",
            "tools.update_plan.enabled",
            "tools.experimental_request_user_input.enabled",
            "skills.include_instructions",
            "include_environment_context",
            "include_permissions_instructions");

    private static final List<String> SETTINGS = List.of(
            "web_search='disabled'",
            "approval_policy='never'",
            "history.persistence='none'",
            "project_doc_max_bytes=0",
            "notify=[]");

    /**
     * This invisible character is put after each $, because Codex would insert any skill that a prompt mentions as
     * {@code $name}.
     */
    private static final String WORD_JOINER = "\u2060";

    @Override
    public String ask(Path instructions, String data) throws IOException {
        List<String> arguments = new ArrayList<>(
                List.of("exec", "--json", "--ephemeral", "--skip-git-repo-check", "--sandbox=read-only"));
        arguments.addAll(overrides(
                "model_instructions_file=" + Json.write(instructions.toString()),
                "model_catalog_json=" + Json.write(catalogWithoutTools().toString()),
                "mcp_servers=" + disabledServers()));
        if (!model.isEmpty()) {
            arguments.add("--model=" + model);
        }
        arguments.add("-");
        return reply(codex.run(arguments, Map.of(), data.replace("$", "$" + WORD_JOINER)))
                .replace(WORD_JOINER, "")
                .replace("\\u2060", "");
    }

    private String reply(HostProcessRunner.Output output) {
        String text = "";
        for (JsonNode event : output.jsonLines()) {
            String type = event.path("type").asText();
            if (event.at("/item/type").asText().equals("agent_message")) {
                text = event.at("/item/text").asText();
            } else if (type.equals("turn.completed")) {
                return text;
            } else if (type.equals("turn.failed")) {
                throw codex.failure(event.at("/error/message").asText());
            }
        }
        throw codex.failure(output.err());
    }

    /** Writes a copy of Codex's model catalog without its tools, because no setting turns those tools off. */
    private Path catalogWithoutTools() throws IOException {
        JsonNode catalog = listing("debug", "models");
        for (JsonNode entry : catalog.path("models")) {
            ObjectNode plain =
                    ((ObjectNode) entry).remove(List.of("tool_mode", "multi_agent_version", "apply_patch_tool_type"));
            plain.put("supports_search_tool", false).putArray("experimental_supported_tools");
        }
        return Files.writeString(codex.folder().resolve("models.json"), catalog.toString());
    }

    /** Returns a TOML table that disables each of the user's MCP servers. */
    private String disabledServers() {
        return listing("mcp", "list", "--json")
                .valueStream()
                .map(server -> server.path("name") + "={enabled=false}")
                .collect(Collectors.joining(",", "{", "}"));
    }

    private JsonNode listing(String... command) {
        HostProcessRunner.Output output = codex.run(
                Stream.concat(overrides().stream(), Stream.of(command)).toList(), Map.of(), "");
        if (!output.json().isContainerNode()) {
            throw codex.failure(output.err());
        }
        return output.json();
    }

    private static List<String> overrides(String... more) {
        return Stream.of(OFF.stream().map(key -> key + "=false"), SETTINGS.stream(), Stream.of(more))
                .flatMap(settings -> settings.map("--config="::concat))
                .toList();
    }
}
