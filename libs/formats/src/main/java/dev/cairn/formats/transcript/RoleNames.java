package dev.cairn.formats.transcript;

import dev.cairn.core.archive.Role;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Maps the speaker names that people and chat programs use, such as "Human" or "ChatGPT", to roles. */
final class RoleNames {
    private RoleNames() {}

    static @Nullable Role role(String name) {
        return switch (name.strip().toLowerCase(Locale.ROOT)) {
            case "user", "human", "you", "me", "用户", "我" -> Role.USER;
            case "assistant",
                    "ai",
                    "model",
                    "agent",
                    "bot",
                    "claude",
                    "chatgpt",
                    "codex",
                    "gemini",
                    "kimi",
                    "copilot",
                    "cursor",
                    "助手" -> Role.ASSISTANT;
            case "tool", "function", "工具" -> Role.TOOL;
            default -> null;
        };
    }

    /** Whether this speaker's words are instructions from the program, which are not kept. */
    static boolean isSystem(String name) {
        return switch (name.strip().toLowerCase(Locale.ROOT)) {
            case "system", "developer", "系统" -> true;
            default -> false;
        };
    }
}
