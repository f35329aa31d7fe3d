package dev.cairn.formats.settings;

import dev.cairn.core.error.CairnException;
import dev.cairn.formats.files.AtomicFile;
import dev.cairn.formats.text.TextDecoder;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads and writes files of {@code NAME=value} lines. Variables in values are not expanded. An error gives the line's
 * number but never its text, which may hold a secret.
 */
public final class EnvFile {
    private static final Pattern ASSIGNMENT =
            Pattern.compile("(?:export\\s++)?([A-Za-z_][A-Za-z0-9_]*+)\\s*+=(.*)", Pattern.DOTALL);
    private static final Pattern TRAILING_COMMENT = Pattern.compile("\\s#");
    private static final Pattern NEEDS_NO_QUOTES = Pattern.compile("[\\w./:@+,=%-]*");

    private EnvFile() {}

    /** Reads the file's values, or none if the file does not exist. If a name is repeated, its last value wins. */
    public static Map<String, String> read(Path file) {
        Map<String, String> values = new LinkedHashMap<>();
        if (!Files.exists(file)) {
            return values;
        }
        List<String> lines = text(file).lines().toList();
        for (int index = 0; index < lines.size(); index++) {
            String line = lines.get(index).strip();
            if (line.isEmpty() || line.startsWith("#")) {
                continue;
            }
            String place = file + ", line " + (index + 1);
            Matcher assignment = ASSIGNMENT.matcher(line);
            if (!assignment.matches() || line.indexOf('\0') >= 0) {
                throw unreadable(place + ": write a setting as NAME=value, or start the line with #.");
            }
            values.put(assignment.group(1), value(assignment.group(2), place));
        }
        return values;
    }

    /** Replaces the file in one step, with one that only its owner can read. */
    public static void write(Path file, Map<String, String> values) throws IOException {
        write(file, "", values);
    }

    /** Like {@link #write(Path, Map)}, but keeps the file's existing lines. */
    public static void append(Path file, Map<String, String> values) throws IOException {
        String before = Files.exists(file) ? text(file) : "";
        write(file, before.isEmpty() || before.endsWith("\n") ? before : before + "\n", values);
    }

    private static void write(Path file, String before, Map<String, String> values) throws IOException {
        StringBuilder text = new StringBuilder(before);
        new TreeMap<>(values).forEach((name, value) -> text.append(name + "=" + quoted(name, value) + "\n"));
        AtomicFile.replace(file, draft -> Files.writeString(draft, text));
    }

    private static String text(Path file) {
        try {
            return TextDecoder.text(Files.readAllBytes(file));
        } catch (CharacterCodingException e) {
            throw unreadable(file + " is not UTF-8 text. Save it as UTF-8.");
        } catch (AccessDeniedException e) {
            throw unreadable(
                    file + " belongs to another user. Run as that user, or set CAIRN_HOME to your own folder.");
        } catch (IOException e) {
            throw unreadable("Cannot read " + file + ": " + e.getMessage());
        }
    }

    private static String value(String written, String place) {
        String text = written.strip();
        if (!text.startsWith("\"") && !text.startsWith("'")) {
            Matcher comment = TRAILING_COMMENT.matcher(written);
            return comment.find() ? written.substring(0, comment.start()).strip() : text;
        }
        char quote = text.charAt(0);
        StringBuilder value = new StringBuilder();
        int at = 1;
        while (at < text.length() && text.charAt(at) != quote) {
            if (quote == '"' && (text.startsWith("\\\"", at) || text.startsWith("\\\\", at))) {
                at++;
            }
            value.append(text.charAt(at++));
        }
        if (at == text.length()) {
            throw unreadable(place + ": the value has no closing " + quote + ".");
        }
        String rest = text.substring(at + 1).strip();
        if (!rest.isEmpty() && !rest.startsWith("#")) {
            throw unreadable(place + ": text follows the closing " + quote + ". Quote the whole value.");
        }
        return value.toString();
    }

    private static String quoted(String name, String value) {
        if (value.contains("\n") || value.contains("\r")) {
            throw CairnException.invalid("invalid_setting", name + " holds a line break. Give it on one line.");
        }
        return NEEDS_NO_QUOTES.matcher(value).matches()
                ? value
                : '"' + value.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }

    private static CairnException unreadable(String detail) {
        return CairnException.invalid("unreadable_settings", detail);
    }
}
