package dev.cairn.cli.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.cli.config.JsonFileEditor;
import dev.cairn.cli.config.TomlFileEditor;
import dev.cairn.cli.json.LightJson;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import dev.cairn.formats.export.ExportItem;
import dev.cairn.formats.export.ExportItemParser;
import dev.cairn.formats.export.ExportReader;
import dev.cairn.formats.export.ItemSink;
import dev.cairn.formats.export.SkippedItem;
import dev.cairn.formats.transcript.LogSource;
import dev.cairn.formats.transcript.LogTurn;
import dev.cairn.formats.transcript.TranscriptReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Entry points for Jazzer, which {@code src/test/fuzz/run} runs. A reader may refuse its input with a {@code CairnException};
 * anything else that it throws is a finding.
 */
public final class FuzzTargets {
    private static final List<String> AGENT_MEMORY_FILES = List.of(
            "raw/mcp/s1.jsonl",
            "raw/mcp/s1.meta.json",
            "memory/global/a.md",
            "review_queue/a.yaml",
            "working/global.md",
            "confirmations/a.yaml");

    /** The server stores an item as JSON before it imports it, so each must come back from that. */
    private static final ItemSink STAGING = new ItemSink() {
        @Override
        public void take(int line, ExportItem item) {
            ExportItemParser.item(Json.read(Json.write(item), JsonNode.class));
        }

        @Override
        public void skip(SkippedItem skip) {
            check(!skip.reason().isBlank(), "A skip gives no reason");
        }
    };

    private FuzzTargets() {}

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        read(System.getProperty("cairn.fuzz"), input);
    }

    static void read(String target, byte[] input) throws IOException {
        String text = new String(input, UTF_8);
        try {
            switch (target) {
                case "transcript" -> transcript(input);
                case "export" -> export(input);
                case "agent-memory" -> agentMemory(input);
                case "json" -> json(text);
                case "toml" -> TomlFileEditor.of(text).without(table -> true);
                case "hook" -> hook(text);
                default -> throw new IllegalArgumentException("There is no target " + target);
            }
        } catch (CairnException refusal) {
            check(!refusal.detail().isBlank(), "A refusal gives no cause");
        }
    }

    private static void transcript(byte[] input) {
        for (LogTurn turn :
                TranscriptReader.read(LogSource.of("session.txt", input), null).turns()) {
            check(!turn.content().isBlank(), "A turn is blank");
        }
    }

    private static void export(byte[] input) throws IOException {
        ExportReader reader = new ExportReader(new ByteArrayInputStream(input), 1 << 20, 64, 10_000);
        reader.items(reader.header(), STAGING);
    }

    /** The input stands for every kind of file at once. */
    private static void agentMemory(byte[] input) throws IOException {
        Path folder = Path.of("target", "fuzz", "agent-memory-folder");
        for (String name : AGENT_MEMORY_FILES) {
            Files.createDirectories(folder.resolve(name).getParent());
            Files.write(folder.resolve(name), name.endsWith(".meta.json") ? "{}".getBytes(UTF_8) : input);
        }
        AgentMemoryFolderReader.read(folder, new ImportWriter("fuzz", line -> Json.read(line, JsonNode.class)));
    }

    private static void json(String text) {
        JsonPointer place = JsonPointer.compile("/mcpServers/cairn");
        JsonNode entry = Json.tree(List.of("mcp"));
        JsonFileEditor added = JsonFileEditor.of(text).put(place, entry);
        check(JsonFileEditor.of(added.text()).at(place).equals(entry), "What was put is not there");
        check(
                JsonFileEditor.of(added.remove(place).text()).at(place).isMissingNode(),
                "What was removed is still there");
    }

    private static void hook(String text) {
        String written = LightJson.read(text).toString();
        check(LightJson.read(written).toString().equals(written), "JSON does not come back as it was written");
    }

    private static void check(boolean holds, String otherwise) {
        if (!holds) {
            throw new AssertionError(otherwise);
        }
    }
}
