package dev.cairn.formats.transcript;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Reads the JSON records of one log, in order. A record of an unknown type or shape is passed over. */
interface LogParser {
    /** Takes the facts that only the file's place gives. Called before the first record. */
    default void locate(Path file, TurnCollector found) {}

    /** Only a format that people write throws, with a cause that they can mend. */
    void read(JsonNode record, TurnCollector found) throws IOException;

    default void finish(TurnCollector found) {}

    static LogParser of(TranscriptFormat adapter) {
        return switch (adapter) {
            case CLAUDE_CODE -> new ClaudeCodeParser();
            case CODEX -> new CodexParser();
            case KIMI_CODE -> new KimiCodeParser();
            case OPENCODE -> new OpencodeParser();
            case PI -> new PiParser();
            case DEEPSEEK_HARNESS -> new DeepSeekHarnessParser();
            case GEMINI_CLI -> new GeminiCliParser();
            case QWEN_CODE -> new QwenCodeParser();
            case JSON, TEXT, MARKDOWN -> new PlainJsonParser();
        };
    }

    /** The one format that has such a record, if there is one. */
    static @Nullable TranscriptFormat recognise(JsonNode record) {
        if (QwenCodeParser.recognises(record)) {
            return TranscriptFormat.QWEN_CODE;
        } else if (ClaudeCodeParser.recognises(record)) {
            return TranscriptFormat.CLAUDE_CODE;
        } else if (CodexParser.recognises(record)) {
            return TranscriptFormat.CODEX;
        } else if (KimiCodeParser.recognises(record)) {
            return TranscriptFormat.KIMI_CODE;
        } else if (DeepSeekHarnessParser.recognises(record)) {
            return TranscriptFormat.DEEPSEEK_HARNESS;
        } else if (PiParser.recognises(record)) {
            return TranscriptFormat.PI;
        } else if (GeminiCliParser.recognises(record)) {
            return TranscriptFormat.GEMINI_CLI;
        } else if (OpencodeParser.recognises(record)) {
            return TranscriptFormat.OPENCODE;
        }
        return PlainJsonParser.recognises(record) ? TranscriptFormat.JSON : null;
    }
}
