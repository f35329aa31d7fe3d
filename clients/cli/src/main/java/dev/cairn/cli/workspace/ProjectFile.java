package dev.cairn.cli.workspace;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.scope.Scope;
import dev.cairn.formats.text.TextDecoder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads {@code .cairn.toml}, the file in which a project may name its scope. Its one key is parsed by hand, because a
 * TOML library takes too long to load in a hook. Anyone may have committed the file, so it can never choose a server or
 * a space.
 */
final class ProjectFile {
    private static final String NAME = ".cairn.toml";
    private static final int MAX_BYTES = 64 * 1024;
    private static final String KEY = "(?:scope|\"scope\"|'scope')\\s*+=";
    private static final String VALUE = "\\s*+(?:\"([^\"\\\\]*+)\"|'([^']*+)')\\s*+(?:#.*+)?";

    private ProjectFile() {}

    /** Returns the scope in the nearest file from the folder up to {@code top}, or null if there is no file. */
    static @Nullable Scope scope(Path folder, @Nullable Path top) {
        for (Path at = folder; at != null; at = at.equals(top) ? null : at.getParent()) {
            Path file = at.resolve(NAME);
            if (Files.isRegularFile(file)) {
                return read(file);
            }
        }
        return null;
    }

    private static Scope read(Path file) {
        List<String> lines = text(file).lines().toList();
        for (int index = 0; index < lines.size() && !lines.get(index).strip().startsWith("["); index++) {
            String line = lines.get(index).strip();
            if (Pattern.compile(KEY).matcher(line).lookingAt()) {
                Matcher setting = Pattern.compile(KEY + VALUE).matcher(line);
                if (!setting.matches()) {
                    throw invalid(file, ", line " + (index + 1) + ": put the scope in plain quotes, with no escape.");
                }
                return parse(file, setting.group(1) != null ? setting.group(1) : setting.group(2));
            }
        }
        throw invalid(file, " names no scope before its first table.");
    }

    private static Scope parse(Path file, String name) {
        try {
            return name.contains(":") || name.strip().equalsIgnoreCase("global")
                    ? Scope.parse(name)
                    : Scope.ofProject(name);
        } catch (CairnException refusal) {
            throw invalid(file, ": " + refusal.detail());
        }
    }

    private static String text(Path file) {
        try {
            if (Files.size(file) > MAX_BYTES) {
                throw invalid(file, " is over " + MAX_BYTES + " bytes.");
            }
            return TextDecoder.text(Files.readAllBytes(file));
        } catch (IOException e) {
            throw invalid(file, " cannot be read: " + TextDecoder.cause(e));
        }
    }

    private static CairnException invalid(Path file, String problem) {
        return CairnException.invalid(
                "invalid_project_file", file + problem + " It should hold a line such as scope = \"repo:billing\".");
    }
}
