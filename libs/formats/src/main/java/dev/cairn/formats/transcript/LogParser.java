package dev.cairn.formats.transcript;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Parses the JSON records of one log, in order. A record of an unknown type or shape is skipped. */
interface LogParser {
    /** Reads the facts that only the file's path gives. It is called before the first record. */
    default void locate(Path file, TurnCollector collector) {}

    /** Parses one record. Only hand-written formats throw, with a message that tells the author what to fix. */
    void read(JsonNode record, TurnCollector collector) throws IOException;

    default void finish(TurnCollector collector) {}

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

    /** Returns the format that this record belongs to, or null if no format recognizes it. */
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
