package dev.cairn.evals.governance;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** Extracts all text from any agent host's JSONL logs, including messages, tool results and the host's own notes. */
final class LogTextReader {
    private static final Set<String> TEXT_FIELDS = Set.of("content", "text", "output");

    private LogTextReader() {}

    static List<String> readFolder(Path folder) {
        List<String> texts = new ArrayList<>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path log : files.filter(LogTextReader::isLog).sorted().toList()) {
                read(log, texts);
            }
        } catch (IOException | UncheckedIOException e) {
            throw refusal(folder, "it is missing, or holds something that cannot be read");
        }
        if (texts.isEmpty()) {
            throw refusal(folder, "it holds no .jsonl log with text in it");
        }
        return texts;
    }

    private static boolean isLog(Path file) {
        return Files.isRegularFile(file)
                && file.toString().toLowerCase(Locale.ROOT).endsWith(".jsonl");
    }

    private static void read(Path log, List<String> texts) throws IOException {
        try (MappingIterator<JsonNode> records =
                Json.MAPPER.readerFor(JsonNode.class).readValues(log.toFile())) {
            while (records.hasNextValue()) {
                collect(records.nextValue(), texts);
            }
        } catch (JsonProcessingException e) {
            throw refusal(
                    log,
                    "it is not valid JSON in UTF-8"
                            + (e.getLocation() == null
                                    ? ""
                                    : " (line " + e.getLocation().getLineNr() + ")"));
        }
    }

    private static void collect(JsonNode node, List<String> texts) {
        node.propertyStream()
                .filter(field ->
                        TEXT_FIELDS.contains(field.getKey()) && field.getValue().isTextual())
                .map(field -> field.getValue().asText())
                .filter(text -> !text.isBlank())
                .forEach(texts::add);
        node.forEach(child -> collect(child, texts));
    }

    private static CairnException refusal(Path path, String cause) {
        return CairnException.invalid("invalid_transcripts", "Cannot read " + path + " as transcripts: " + cause + ".");
    }
}
