package dev.cairn.cli.memories;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.cli.command.ApiCommand;
import dev.cairn.cli.command.ExitCode;
import dev.cairn.cli.command.TextTable;
import dev.cairn.cli.http.Api;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "show", description = "Show a memory with its evidence, or its history.")
public final class ShowCommand extends ApiCommand {
    private static final List<String> FIELDS = List.of(
            "id",
            "key",
            "scope",
            "space",
            "kind",
            "tier",
            "importance",
            "tags",
            "metadata",
            "status",
            "version",
            "author",
            "valid_from",
            "valid_to",
            "expires_at");

    @Mixin
    MemoryArgument named;

    @Option(names = "--history", description = "Show every version, oldest first.")
    boolean history;

    @Override
    protected ExitCode run(Api api) {
        JsonNode memory = named.read(api);
        if (!history) {
            return print(memory, describe(memory));
        }
        JsonNode versions = api.get(MemoryArgument.path(memory) + "/versions");
        return printTable(
                versions,
                "No versions.",
                version -> List.of(
                        version.path("version").asText(),
                        TextTable.day(version, "valid_from"),
                        version.path("content").asText()));
    }

    private static String describe(JsonNode memory) {
        StringBuilder text = new StringBuilder(memory.path("content").asText()).append('\n');
        if (!memory.path("detail").asText().isEmpty()) {
            text.append('\n').append(memory.path("detail").asText()).append('\n');
        }
        for (String field : FIELDS) {
            String value = plain(memory.path(field));
            if (!value.isEmpty()) {
                text.append("\n%-11s %s".formatted(field.replace('_', ' '), value));
            }
        }
        for (JsonNode evidence : memory.path("evidence")) {
            text.append("\n%-11s %s in %s, line %s: %s"
                    .formatted(
                            "evidence",
                            evidence.path("role").asText(),
                            evidence.path("session_id").asText(),
                            evidence.path("line").asText(),
                            evidence.path("quote").asText()));
        }
        return text.toString();
    }

    private static String plain(JsonNode value) {
        if (value.isArray()) {
            return TextTable.joined(value, ", ");
        }
        return value.isObject() ? value.toString() : value.asText();
    }
}
