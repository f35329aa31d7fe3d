package dev.cairn.cli.connect;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.cli.config.TomlFileEditor;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Builds the {@link ConfigEntry}s for hosts' TOML files. */
final class TomlConfigEntries {
    private static final String SERVERS = "mcp_servers";
    private static final String HOOKS = "hooks";

    private TomlConfigEntries() {}

    static ConfigEntry server(Path file, JsonNode server) {
        UnaryOperator<TomlFileEditor> remove =
                toml -> toml.without(table -> table.path(SERVERS).has(ConfigEntry.NAME));
        return entry(file, ConfigEntry.SERVER, remove, toml -> {
            JsonNode present = toml.tree().path(SERVERS).path(ConfigEntry.NAME);
            boolean inPlace = server.properties().stream()
                    .allMatch(field -> field.getValue().equals(present.get(field.getKey())));
            return inPlace ? toml : remove.apply(toml).with("[" + SERVERS + "." + ConfigEntry.NAME + "]", server);
        });
    }

    static ConfigEntry hooks(Path file, List<JsonNode> definitions) {
        UnaryOperator<TomlFileEditor> remove = toml ->
                toml.without(table -> LauncherScript.isHook(table.path(HOOKS).path(0)));
        return entry(file, ConfigEntry.HOOKS, remove, toml -> {
            List<JsonNode> present = toml.tree()
                    .path(HOOKS)
                    .valueStream()
                    .filter(LauncherScript::isHook)
                    .toList();
            if (present.size() == definitions.size() && Set.copyOf(present).containsAll(definitions)) {
                return toml;
            }
            TomlFileEditor changed = remove.apply(toml).withoutEmptyArray(HOOKS);
            for (JsonNode definition : definitions) {
                changed = changed.with("[[" + HOOKS + "]]", definition);
            }
            return changed;
        });
    }

    private static ConfigEntry entry(
            Path file, String what, UnaryOperator<TomlFileEditor> remove, UnaryOperator<TomlFileEditor> add) {
        return new ConfigEntry(
                file,
                what,
                true,
                text -> add.apply(TomlFileEditor.of(text)).text(),
                text -> remove.apply(TomlFileEditor.of(text)).text());
    }
}
