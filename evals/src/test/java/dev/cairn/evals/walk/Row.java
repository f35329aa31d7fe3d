package dev.cairn.evals.walk;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * One line of {@code access-walk.txt}, which explains the columns.
 *
 * @param method null for an MCP tool
 * @param target a path with its query, or a tool's name
 * @param captures names for parts of the reply
 */
public record Row(
        Access access, String ownersError, String method, String target, String json, Map<String, String> captures) {
    static final Pattern PLACEHOLDER = Pattern.compile("\\{(\\w+)}");
    private static final Pattern LINE = Pattern.compile(
            "(?<access>\\w+)(?::(?<code>\\w+))?\\s+(?:(?<method>[A-Z]+)\\s+)?(?<target>\\S+)\\s*(?<json>\\{.*})?\\s*(?:->(?<captures>.*))?");

    public enum Access {
        SEED,
        READ,
        WRITE,
        OWN,
        ADMIN
    }

    public static List<Row> table() {
        try (InputStream table = Row.class.getResourceAsStream("/access-walk.txt")) {
            return new String(table.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"))
                    .map(Row::parse)
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A route with its parameters unnamed, so that the table and the OpenAPI document spell it alike. */
    public static String route(String method, String path) {
        return method.toUpperCase(Locale.ROOT) + " "
                + PLACEHOLDER.matcher(path.replaceFirst("\\?.*", "")).replaceAll("{}");
    }

    /** The route or the tool that this row stands for. */
    public String name() {
        return method == null ? target : route(method, target);
    }

    public boolean uses(Collection<String> names) {
        return PLACEHOLDER.matcher(target + json).results().anyMatch(found -> names.contains(found.group(1)));
    }

    private static Row parse(String line) {
        Matcher parts = LINE.matcher(line.strip());
        if (!parts.matches()) {
            throw new AssertionError("Not a row: " + line);
        }
        Map<String, String> captures = Pattern.compile("(\\w+)=(\\S+)")
                .matcher(Objects.toString(parts.group("captures"), ""))
                .results()
                .collect(Collectors.toMap(found -> found.group(1), found -> found.group(2)));
        return new Row(
                Access.valueOf(parts.group("access").toUpperCase(Locale.ROOT)),
                parts.group("code"),
                parts.group("method"),
                parts.group("target"),
                Objects.toString(parts.group("json"), ""),
                captures);
    }
}
