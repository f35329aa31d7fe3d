package dev.cairn.cli.connect;

import dev.cairn.cli.config.ConfigFile;
import dev.cairn.core.error.CairnException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The planned edit that brings Cairn's entries in one file up to date. */
record PlannedConfigChange(List<ConfigEntry> entries, ConfigFile before, String after) {
    /**
     * Plans one change for each file that the entries go in, and writes nothing. A damaged file therefore fails here,
     * before any other file has been changed.
     */
    static List<PlannedConfigChange> plan(List<ConfigEntry> entries) {
        Map<Path, List<ConfigEntry>> byFile = new LinkedHashMap<>();
        entries.forEach(entry ->
                byFile.computeIfAbsent(entry.file(), file -> new ArrayList<>()).add(entry));
        return byFile.values().stream().map(PlannedConfigChange::of).toList();
    }

    Path file() {
        return before.path();
    }

    String what() {
        return String.join(
                " and ", entries.stream().map(ConfigEntry::what).distinct().toList());
    }

    boolean onlyRemoves() {
        return entries.stream().allMatch(ConfigEntry::isRemoval);
    }

    boolean isNeeded() {
        return !after.equals(before.text());
    }

    /**
     * Writes the change, and returns the path of the file's backup, or null if none was made. The file is read again
     * first, because a running host may have rewritten it since the change was planned.
     */
    @Nullable
    Path apply() throws IOException {
        PlannedConfigChange now = of(entries);
        if (!now.isNeeded()) {
            return null;
        }
        Path backup = entries.get(0).shared() && Files.exists(file()) ? now.before.backUp() : null;
        now.before.replace(now.after);
        return backup;
    }

    private static PlannedConfigChange of(List<ConfigEntry> entries) {
        Path file = entries.get(0).file();
        try {
            ConfigFile before = ConfigFile.read(file);
            String text = before.text();
            for (ConfigEntry entry : entries) {
                text = entry.add().apply(text);
            }
            return new PlannedConfigChange(entries, before, text);
        } catch (CairnException unusable) {
            throw CairnException.invalid(
                    unusable.code(), "Cannot use " + file + ": " + unusable.detail() + ". Mend it and try again.");
        } catch (IOException e) {
            throw CairnException.invalid("unreadable_config", "Cannot read " + file + " (" + e + ").");
        }
    }
}
