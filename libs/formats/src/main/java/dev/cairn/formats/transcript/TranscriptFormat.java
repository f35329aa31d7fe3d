package dev.cairn.formats.transcript;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.cairn.core.error.CairnException;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The formats that a transcript may have. */
public enum TranscriptFormat {
    CLAUDE_CODE("claude-code"),
    CODEX("codex"),
    KIMI_CODE("kimi-code-wire"),
    OPENCODE("opencode"),
    PI("pi"),
    DEEPSEEK_HARNESS("deepseek-harness"),
    GEMINI_CLI("gemini-cli"),
    QWEN_CODE("qwen-code"),
    JSON("json"),
    TEXT("text"),
    MARKDOWN("markdown");

    private final String id;

    TranscriptFormat(String id) {
        this.id = id;
    }

    @JsonValue
    public String id() {
        return id;
    }

    /**
     * Returns the {@code source} under which sessions in this format are stored. It is the host's name, so that a
     * session is recognized as the same whether a hook or an import sent it.
     */
    public String source() {
        return this == KIMI_CODE ? "kimi-code" : id;
    }

    /** Whether an agent host writes this format, and not a person or a script. */
    public boolean isHost() {
        return this != JSON && !isProse();
    }

    public boolean isProse() {
        return this == TEXT || this == MARKDOWN;
    }

    /** Parses a format's or a host's name. Absent, blank and "auto" give null, which asks for detection. */
    public static @Nullable TranscriptFormat parse(@Nullable String name) {
        String wanted =
                name == null ? "" : name.strip().toLowerCase(Locale.ROOT).replace('_', '-');
        if (wanted.isEmpty() || wanted.equals("auto")) {
            return null;
        }
        for (TranscriptFormat adapter : values()) {
            if (adapter.id.equals(wanted) || adapter.id.startsWith(wanted + "-")) {
                return adapter;
            }
        }
        throw CairnException.invalid("unknown_adapter", "adapter must be one of: " + known() + ".");
    }

    static String known() {
        return Arrays.stream(values()).map(TranscriptFormat::id).collect(Collectors.joining(", "));
    }
}
