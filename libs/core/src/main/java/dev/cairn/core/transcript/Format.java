package dev.cairn.core.transcript;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Reads the JSON records of one log, in order. A record of an unknown type or shape is passed over. */
interface Format {
    /** Takes the facts that only the file's place gives. Called before the first record. */
    default void locate(Path file, Findings found) {}

    /** Only a format that people write throws, with a cause that they can mend. */
    void read(JsonNode record, Findings found) throws IOException;

    default void finish(Findings found) {}

    static Format of(Adapter adapter) {
        return switch (adapter) {
            case CLAUDE_CODE -> new ClaudeCode();
            case CODEX -> new Codex();
            case KIMI_CODE -> new KimiCode();
            case OPENCODE -> new Opencode();
            case PI -> new Pi();
            case DEEPSEEK_HARNESS -> new DeepSeekHarness();
            case GEMINI_CLI -> new GeminiCli();
            case JSON, TEXT, MARKDOWN -> new PlainJson();
        };
    }

    /** The one format that has such a record, if there is one. */
    static @Nullable Adapter recognise(JsonNode record) {
        if (ClaudeCode.recognises(record)) {
            return Adapter.CLAUDE_CODE;
        } else if (Codex.recognises(record)) {
            return Adapter.CODEX;
        } else if (KimiCode.recognises(record)) {
            return Adapter.KIMI_CODE;
        } else if (DeepSeekHarness.recognises(record)) {
            return Adapter.DEEPSEEK_HARNESS;
        } else if (Pi.recognises(record)) {
            return Adapter.PI;
        } else if (GeminiCli.recognises(record)) {
            return Adapter.GEMINI_CLI;
        } else if (Opencode.recognises(record)) {
            return Adapter.OPENCODE;
        }
        return PlainJson.recognises(record) ? Adapter.JSON : null;
    }
}
