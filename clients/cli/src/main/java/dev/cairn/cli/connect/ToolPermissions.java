package dev.cairn.cli.connect;

import dev.cairn.core.json.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Builds the permission entries that let an agent host call Cairn's harmless tools without asking the user, since a
 * headless host has nobody to ask. Each tool is granted by name. No granted tool erases, publishes, answers a review or
 * opens a file.
 */
final class ToolPermissions {
    static final String SERVER_PREFIX = "mcp__cairn";
    static final String PLUGIN_PREFIX = "mcp__plugin_cairn_cairn";

    private static final List<String> CORE_READING = List.of("memory_context", "memory_search", "continuity_resume");
    private static final List<String> CORE_WRITING = List.of("memory_add", "continuity_begin", "continuity_checkpoint");
    private static final List<String> OTHER_READING = List.of(
            "continuity_find",
            "continuity_list",
            "experience_recall",
            "memory_archive_read",
            "memory_archive_search",
            "memory_confirm_list",
            "memory_consistency_check",
            "memory_distill_prompt",
            "memory_job_status",
            "memory_review_list",
            "memory_status",
            "memory_surface",
            "memory_wm_read");

    private ToolPermissions() {}

    static List<String> names(String toolSet) {
        List<String> names = new ArrayList<>(CORE_READING);
        if (!toolSet.equals("readonly")) {
            names.addAll(CORE_WRITING);
        }
        if (!toolSet.equals("core")) {
            names.addAll(OTHER_READING);
        }
        return names;
    }

    static ConfigEntry claudeCode(Path settings, String prefix, String toolSet) {
        return new ConfigEntry(
                settings,
                ConfigEntry.GRANTS,
                true,
                allowed(settings, prefix, toolSet).add(),
                allowed(settings, prefix, "all").remove());
    }

    /** Defines Gemini CLI's policy file. Its priority is low, so that the user's own rules override it. */
    static ConfigEntry geminiCli(Path policy, String toolSet) {
        return TextConfigEntries.whole(policy, ConfigEntry.GRANTS, """
                # `cairn connect gemini-cli` writes this file.
                [[rule]]
                mcpName = "cairn"
                toolName = %s
                decision = "allow"
                priority = 1
                """.formatted(Json.write(names(toolSet))));
    }

    private static ConfigEntry allowed(Path settings, String prefix, String toolSet) {
        List<String> rules =
                names(toolSet).stream().map(name -> prefix + "__" + name).toList();
        return JsonConfigEntries.listed(settings, ConfigEntry.GRANTS, "/permissions/allow", rules);
    }
}
