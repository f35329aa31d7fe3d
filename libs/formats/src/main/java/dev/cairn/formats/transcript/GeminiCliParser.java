package dev.cairn.formats.transcript;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Parses Gemini CLI's log, {@code <project>/chats/session-….jsonl}, and its older single-document {@code .json}. */
final class GeminiCliParser implements LogParser {
    private static final List<String> INJECTED =
            List.of("<session_context>", "<state_snapshot>", "This is the Gemini CLI. We are setting up");

    /** The contents of files that a prompt mentions with @ follow this line. */
    private static final String ATTACHED_FILES = "--- Content from referenced files ---";

    /** Matches a failed shell command, whose tool call the log still marks as successful. */
    static final Pattern EXIT_CODE = Pattern.compile("(?m)^Exit Code: [1-9]");

    /** Match the wrappers that Gemini CLI puts around a tool's output, outermost first. */
    private static final List<Pattern> WRAPPERS = Stream.of(
                    "\\AOutput too large\\. Showing .*\\n",
                    "\\A<untrusted_context[^>\\n]*>\\n",
                    "\\n</untrusted_context>\\z",
                    "(?s)\\A(?:Command: .*?\\nDirectory: [^\\n]*\\n)?Output: ",
                    "(?:\\nError: \\(none\\))?(?:\\nExit Code: 0)?(?:\\nSignal: \\(none\\))?\\nProcess Group PGID: \\S+\\z")
            .map(Pattern::compile)
            .toList();

    private static final int MAX_PATH_BYTES = 4096;

    /**
     * Maps each message's id to the number of its latest record. A message is logged again whenever it gains a tool's
     * result.
     */
    private final Map<String, Long> messages = new LinkedHashMap<>();

    private final Set<Long> superseded = new HashSet<>();

    /**
     * The numbers of the records since the chat last restarted or the model last spoke. To shorten its context, Gemini
     * CLI restarts the chat, logs a summary and copies of recent turns, and then removes the originals. When that
     * removal is read, these records are dropped, since they are the summary and the copies.
     */
    private final Set<Long> sinceRestart = new HashSet<>();

    private boolean replyCopied;

    static boolean recognises(JsonNode record) {
        return (record.has("sessionId")
                        && (record.has("projectHash") || record.path("messages").isArray()))
                || JsonRecords.type(record).equals("gemini");
    }

    /** Reads the working directory from the project's {@code .project_root} file, since the log does not give it. */
    @Override
    public void locate(Path file, TurnCollector collector) {
        Path marker = file.resolveSibling("../.project_root").normalize();
        try {
            if (Files.isRegularFile(marker) && Files.size(marker) < MAX_PATH_BYTES) {
                String root = Files.readString(marker, StandardCharsets.UTF_8).strip();
                collector.directory(root.isEmpty() ? null : root);
            }
        } catch (IOException e) {
            collector.warn("The project's .project_root could not be read, so the working directory is unknown.");
        }
    }

    @Override
    public void read(JsonNode record, TurnCollector collector) {
        noteCompaction(record, collector.record());
        if (record.has("$rewindTo")) {
            rewind(record.path("$rewindTo").asText());
        } else if (record.has("$set")) {
            // Only the first list of messages is read, because later lists repeat messages that were already read.
            if (messages.isEmpty()) {
                readAll(record.path("$set").path("messages"), collector);
            }
        } else if (record.has("sessionId")) {
            collector.sessionId(JsonRecords.text(record, "sessionId"));
            collector.subAgent(record.path("kind").asText().equals("subagent"));
            collector.time(record.path("startTime"));
            readAll(record.path("messages"), collector);
        } else {
            String id = JsonRecords.text(record, "id");
            Long earlier = id == null ? null : messages.put(id, collector.record());
            if (earlier != null) {
                superseded.add(earlier);
            }
            message(record, collector);
        }
    }

    @Override
    public void finish(TurnCollector collector) {
        collector.discard(superseded);
    }

    private void noteCompaction(JsonNode record, long number) {
        if (replyCopied && record.path("$patch").has("removeIds")) {
            superseded.addAll(sinceRestart);
        }
        if (record.path("$set").has("sessionId") || record.has("$patch") || record.has("model")) {
            sinceRestart.clear();
            replyCopied = false;
        } else {
            sinceRestart.add(number);
            replyCopied |= JsonRecords.type(record).equals("gemini")
                    && record.path("content").isArray();
        }
    }

    private void rewind(String target) {
        boolean reached = false;
        for (Map.Entry<String, Long> message : messages.entrySet()) {
            reached |= message.getKey().equals(target);
            if (reached) {
                superseded.add(message.getValue());
            }
        }
    }

    private static void readAll(JsonNode list, TurnCollector collector) {
        list.forEach(message -> message(message, collector));
    }

    private static void message(JsonNode message, TurnCollector collector) {
        String id = JsonRecords.text(message, "id");
        collector.time(message.path("timestamp"));
        if (JsonRecords.type(message).equals("user")) {
            collector.user(id, typed(JsonRecords.first(message, "displayContent", "content")));
        } else if (JsonRecords.type(message).equals("gemini")) {
            collector.assistant(id, String.join("", ContentBlocks.texts(message.path("content"))));
            results(id, message.path("toolCalls"), collector);
        }
    }

    private static void results(@Nullable String id, JsonNode calls, TurnCollector collector) {
        int number = 0;
        for (JsonNode call : calls) {
            number++;

            if (call.hasNonNull("result")) {
                String output = output(call.get("result"));
                collector.callWithResult(
                        id == null ? null : id + "#" + number,
                        JsonRecords.text(call, "name"),
                        call.path("args"),
                        unwrapped(output),
                        call.path("status").asText().equals("error")
                                || EXIT_CODE.matcher(output).find());
            }
        }
    }

    static String unwrapped(String output) {
        String own = ContentBlocks.without("hook_context", output).stripTrailing();
        for (Pattern wrapper : WRAPPERS) {
            own = wrapper.matcher(own).replaceFirst("");
        }
        return own;
    }

    private static String output(JsonNode result) {
        StringJoiner output = new StringJoiner("\n");
        for (JsonNode part : result.isArray() ? result : List.of(result)) {
            if (!part.has("inlineData")) {
                output.add(ContentBlocks.output(
                        part.has("functionResponse")
                                ? part.get("functionResponse").path("response")
                                : part));
            }
        }
        return output.toString();
    }

    /**
     * Returns what the user typed, without attached files or text that Gemini CLI added. Hooks' output is cut out of
     * each part, because {@code gemini -p} puts it in the same part as the prompt.
     */
    static String typed(JsonNode content) {
        StringJoiner typed = new StringJoiner("\n\n");
        for (String part : ContentBlocks.texts(content)) {
            String own = ContentBlocks.without("hook_context", part);
            if (!own.isBlank() && !ContentBlocks.startsWithAny(own, INJECTED)) {
                typed.add(own);
            }
        }
        String text = typed.toString();
        int files = text.indexOf(ATTACHED_FILES);
        return files < 0 ? text : text.substring(0, files);
    }
}
