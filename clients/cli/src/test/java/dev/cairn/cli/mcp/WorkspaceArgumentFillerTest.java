package dev.cairn.cli.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkspaceArgumentFillerTest {
    @TempDir
    Path shop;

    @Test
    void missingOrRelativePathIsTakenFromTheFolderThatTheEditorHasOpen() throws IOException {
        Path api = Files.createDirectory(shop.resolve("api"));

        assertThat(placed("", shop)).isEqualTo(shop.toString());
        assertThat(placed("./api", shop)).isEqualTo(api.toString());
        assertThat(placed(api.toString(), shop)).isEqualTo(api.toString());
    }

    @Test
    void amongSeveralOpenFoldersOnlyTheBridgesOwnIsChosen() {
        Path own = Path.of("").toAbsolutePath();

        assertThat(placed("", shop, own.getParent())).isEqualTo(own.toString());
        assertThat(placed("", shop, shop.resolveSibling("billing"))).isEmpty();
    }

    private static String placed(String given, Path... open) {
        ObjectNode arguments = JsonNodeFactory.instance.objectNode().put("workspace_path", given);
        WorkspaceArgumentFiller.complete("continuity_resume", arguments, () -> List.of(open));
        return arguments.path("workspace_path").asText();
    }
}
