package dev.cairn.cli.memories;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.cli.http.Api;
import dev.cairn.core.error.CairnException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that name the memory for a command to show or change. */
final class MemoryArgument {
    @Parameters(index = "0", paramLabel = "ID|KEY", description = "The memory, as `cairn list` shows it.")
    String idOrKey = "";

    @Option(names = "--space", description = "The space that has the key; all of yours by default.")
    @Nullable
    String space;

    /** Fetches the memory. Later requests use its id, since a key could by then name another memory. */
    JsonNode read(Api api) {
        if (idOrKey.matches("[.\\s]*")) {
            throw CairnException.invalid("invalid_memory", "Name a memory by its id or its key.");
        }
        return api.get("/memories/" + Api.escape(idOrKey) + "?" + Api.parameter("space", space));
    }

    static String path(JsonNode memory) {
        return "/memories/" + memory.path("id").asLong();
    }
}
