package dev.cairn.evals.docs;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.User;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Fails when {@code docs/reference} differs from the code. With {@code -Dcairn.reference.write} it rewrites the pages. */
@BlackBox
@Tag(BlackBox.STANDALONE)
class ReferenceIT {
    private static final Path FOLDER = Checkout.ROOT.resolve("docs/reference");
    private static final String MARK =
            "<!-- The rest of this page is generated from the code; see CONTRIBUTING.md. -->\n";

    @Test
    void routesAndTypesAreUpToDate(User ann) throws IOException {
        JsonNode api = ann.root().get("/q/openapi?format=json").expect(200).json();

        assertUpToDate("rest.md", RouteReference.routes(api));
        assertUpToDate("types.md", RouteReference.types(api));
    }

    @Test
    void toolsAreUpToDate(User ann) throws IOException {
        assertUpToDate("tools.md", ToolReference.tools(ann));
    }

    @Test
    void commandsAreUpToDate() throws IOException, ReflectiveOperationException {
        assertUpToDate("commands.md", CommandReference.commands());
    }

    @Test
    void settingsAreUpToDate() throws IOException {
        assertUpToDate("settings.md", SettingReference.groups());

        List<String> rows = Files.readAllLines(FOLDER.resolve("settings.md"));
        assertThat(SettingReference.singleSettings())
                .isNotEmpty()
                .filteredOn(setting -> rows.stream()
                        .noneMatch(
                                row -> row.startsWith("|") && setting.stream().allMatch(row::contains)))
                .as("settings that need a row with this default in docs/reference/settings.md")
                .isEmpty();
    }

    private static void assertUpToDate(String name, String generated) throws IOException {
        Path file = FOLDER.resolve(name);
        String page = Files.readString(file);
        assertThat(page).as(name).contains(MARK);
        String fresh = page.substring(0, page.indexOf(MARK)) + MARK + generated;
        if (Boolean.getBoolean("cairn.reference.write")) {
            Files.writeString(file, fresh);
        }

        assertThat(Files.readString(file))
                .withFailMessage(
                        "Stale reference: docs/reference/%s. CONTRIBUTING.md has the command that rewrites it.", name)
                .isEqualTo(fresh);
    }
}
