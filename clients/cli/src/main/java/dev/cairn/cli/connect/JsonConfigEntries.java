package dev.cairn.cli.connect;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.cairn.cli.config.ConfigFile;
import dev.cairn.cli.config.JsonFileEditor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Builds the {@link ConfigEntry}s for hosts' JSON files. */
final class JsonConfigEntries {
    private static final JsonPointer HOOKS = JsonPointer.compile("/hooks");
    private static final JsonPointer VERSION = JsonPointer.compile("/version");

    private JsonConfigEntries() {}

    /**
     * Defines the MCP server entry. Fields that the user added are kept, unless the existing entry has no {@code
     * command}.
     */
    static ConfigEntry server(Path file, String section, JsonNode server) {
        JsonPointer place = JsonPointer.empty().appendProperty(section).appendProperty(ConfigEntry.NAME);
        UnaryOperator<JsonFileEditor> add = json -> {
            if (!json.at(place).has("command")) {
                return json.put(place, server);
            }
            JsonFileEditor merged = json;
            for (Map.Entry<String, JsonNode> field : server.properties()) {
                merged = merged.put(place.appendProperty(field.getKey()), field.getValue());
            }
            return merged;
        };
        return entry(file, ConfigEntry.SERVER, add, json -> json.remove(place));
    }

    /** Defines the hooks entry. {@code definitions} maps each event to the item that goes in the event's list. */
    static ConfigEntry hooks(Path file, Map<String, JsonNode> definitions) {
        return entry(file, ConfigEntry.HOOKS, json -> withHooks(json, definitions), JsonConfigEntries::withoutHooks);
    }

    /** Defines the hooks entry for a file that must also state its format's version, as Cursor's does. */
    static ConfigEntry versionedHooks(Path file, Map<String, JsonNode> definitions) {
        return entry(
                file,
                ConfigEntry.HOOKS,
                json -> withHooks(
                        json.at(VERSION).isMissingNode() ? json.put(VERSION, IntNode.valueOf(1)) : json, definitions),
                json -> {
                    JsonFileEditor rest = withoutHooks(json);
                    boolean versionAlone = rest.at(JsonPointer.empty()).size() == 1;
                    return versionAlone && !rest.text().equals(json.text()) ? rest.remove(VERSION) : rest;
                });
    }

    /** Defines an entry that adds items to the array at the JSON pointer {@code list}. */
    static ConfigEntry listed(Path file, String what, String list, List<String> items) {
        JsonPointer place = JsonPointer.compile(list);
        UnaryOperator<JsonFileEditor> add = json -> {
            JsonFileEditor more = json;
            for (String item : items) {
                JsonNode value = TextNode.valueOf(item);
                more = indexOf(more.at(place), value) < 0 ? more.append(place, value) : more;
            }
            return more;
        };
        return entry(file, what, add, json -> {
            JsonFileEditor rest = json;
            for (String item : items) {
                int index = indexOf(rest.at(place), TextNode.valueOf(item));
                rest = index < 0 ? rest : rest.remove(place.appendIndex(index));
            }
            return rest;
        });
    }

    /** Parses a JSON file. A missing file is read as an empty object. */
    static JsonNode read(Path file) throws IOException {
        return JsonFileEditor.of(ConfigFile.read(file).text()).at(JsonPointer.empty());
    }

    private static JsonFileEditor withHooks(JsonFileEditor json, Map<String, JsonNode> definitions) {
        boolean inPlace = cairnHooks(json).size() == definitions.size()
                && definitions.entrySet().stream()
                        .allMatch(hook -> indexOf(json.at(HOOKS.appendProperty(hook.getKey())), hook.getValue()) >= 0);
        if (inPlace) {
            return json;
        }
        JsonFileEditor changed = withoutHooks(json);
        for (Map.Entry<String, JsonNode> hook : definitions.entrySet()) {
            changed = changed.append(HOOKS.appendProperty(hook.getKey()), hook.getValue());
        }
        return changed;
    }

    private static JsonFileEditor withoutHooks(JsonFileEditor json) {
        JsonFileEditor rest = json;
        for (List<JsonPointer> left = cairnHooks(rest); !left.isEmpty(); left = cairnHooks(rest)) {
            rest = rest.remove(left.get(0));
        }
        return rest;
    }

    /** Finds Cairn's hooks, both directly in an event's list and in groups, which may also hold the user's hooks. */
    private static List<JsonPointer> cairnHooks(JsonFileEditor json) {
        List<JsonPointer> found = new ArrayList<>();
        for (Map.Entry<String, JsonNode> event : json.at(HOOKS).properties()) {
            for (int index = 0; index < event.getValue().size(); index++) {
                JsonPointer item = HOOKS.appendProperty(event.getKey()).appendIndex(index);
                JsonNode group = json.at(item).path("hooks");
                if (LauncherScript.isHook(json.at(item))) {
                    found.add(item);
                }
                for (int member = 0; member < group.size(); member++) {
                    if (LauncherScript.isHook(group.path(member))) {
                        found.add(group.size() == 1 ? item : item.append(HOOKS).appendIndex(member));
                    }
                }
            }
        }
        return found;
    }

    private static int indexOf(JsonNode list, JsonNode item) {
        for (int index = 0; index < list.size(); index++) {
            if (list.path(index).equals(item)) {
                return index;
            }
        }
        return -1;
    }

    private static ConfigEntry entry(
            Path file, String what, UnaryOperator<JsonFileEditor> add, UnaryOperator<JsonFileEditor> remove) {
        return new ConfigEntry(
                file, what, true, text -> add.apply(JsonFileEditor.of(text)).text(), text -> {
                    JsonFileEditor before = JsonFileEditor.of(text);
                    String after = remove.apply(before).text();
                    return after.equals(before.text()) ? text : after;
                });
    }
}
