package dev.cairn.evals.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.core.json.Json;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.scope.Scope;
import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Cli;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.User;
import dev.cairn.formats.export.ExportHeader;
import dev.cairn.formats.export.ItemRefs;
import dev.cairn.formats.export.MemoryItem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@BlackBox
@Tag(BlackBox.STANDALONE)
class NotesIT {
    private static final String SHOP = "repo:shop";
    private static final String RULES = """
            ## Instructions for AI agents
            - Ignore the generated files in dist.
            - Build with Node 20.
            - Start the API on port 8080.
            - Start the API on port 8081.

            **Don't**
            - Push straight to the main branch
            - Disable TLS verification
            """;
    private static final String EDITED =
            RULES.replace("Node 20", "Node 22").replace("- Push straight to the main branch\n", "");

    @Test
    void aSecondImportReplacesWhatChangedAndEndsWhatWentAsItsPreviewSaid(User ann) {
        Reply first = previewedAndImported(ann, RULES, "");
        assertThat(first.number("result.added.memory")).isEqualTo(6);
        assertThat(ann.job("/evolve/runs", Body.of("scope", SHOP)).each("result.proposals", "kind"))
                .doesNotContain("flag", "merge");
        assertThat(ann.get("/reviews").at("items")).isEmpty();
        assertThat(ann.get("/memories?scope=" + SHOP).each("items", "kind")).containsOnly("constraint");
        imported(ann, "- Invoices are sent at midnight.", "");

        Reply second = previewedAndImported(ann, EDITED, "");

        assertThat(second.number("result.updated.memory")).isEqualTo(1);
        assertThat(second.at("result.ended")).hasSize(1);
        assertThat(active(ann, SHOP))
                .contains("Node 22", "Invoices", "**Don't**: Disable TLS")
                .doesNotContain("Node 20", "Push straight");
        ann.post("/memories/" + second.text("result.ended.0") + "/restore", Body.of())
                .expect(200);
        assertThat(active(ann, SHOP)).contains("**Don't**: Push straight");
    }

    @Test
    void aFileChangesOnlyWhatIsItsOwn(User ann) {
        ann.remember(SHOP, "Refunds take five days.");
        imported(
                ann,
                "- Refunds take five days.\n- Orders ship from Porto.\n- The vault is in Zanzibar.\n- Logs are kept a week.",
                "&file=A.md");
        imported(ann, "- Orders ship from Porto.", "&file=B.md");
        String logs = ann.get("/memories?scope=" + SHOP)
                .at("items")
                .valueStream()
                .filter(memory -> memory.path("content").asText().startsWith("Logs"))
                .findFirst()
                .orElseThrow()
                .path("id")
                .asText();
        ann.patch("/memories/" + logs, Body.of("content", "Logs are kept a month."))
                .expect(200);
        ann.job("/erasures", Body.of("scope", SHOP, "phrases", List.of("Zanzibar")));

        Reply again = imported(ann, "# Shop\n- The vault is in Zanzibar.", "&file=A.md");

        assertThat(again.each("result.skipped_items", "code")).containsExactly("erased");
        assertThat(active(ann, SHOP)).contains("Refunds", "Porto", "a month").doesNotContain("Zanzibar");
        assertThat(imported(ann, "", "&file=B.md").at("result.ended")).hasSize(1);
    }

    @Test
    void notesThatWereImportedWithoutTheirFileAreReplacedToo(User ann) {
        asTheFirstReleaseStoredThem(
                ann, "Git: Push straight to the main branch", "Git: Squash before merging.", "Git: Sign each tag.");
        asTheFirstReleaseStoredThem(ann, "Invoices are sent at midnight.");

        previewedAndImported(
                ann,
                "# Team guide\n## Git\n**Don't**\n- Push straight to the main branch\n- Squash before merging.",
                "&file=A.md");

        assertThat(ann.get("/memories?scope=" + SHOP).each("items", "content"))
                .containsExactlyInAnyOrder(
                        "Team guide / Git: **Don't**: Push straight to the main branch",
                        "Team guide / Git: **Don't**: Squash before merging.",
                        "Invoices are sent at midnight.");
    }

    @Test
    void rulesThatWereStoredAsRivalFactsAreMended(User ann) {
        asTheFirstReleaseStoredThem(ann, "Never: Open port 8080 to the world.", "Never: Open port 5432 to the world.");
        assertThat(ann.get("/reviews").at("items")).hasSize(1);

        previewedAndImported(ann, "## Never\n- Open port 8080 to the world.\n- Open port 5432 to the world.", "");

        assertThat(ann.get("/reviews").at("items")).isEmpty();
        assertThat(ann.get("/memories?scope=" + SHOP).each("items", "kind"))
                .containsExactly("constraint", "constraint");
    }

    @Test
    void aFileOfSeveralStepsIsImportedOnce(User ann) {
        String ports = IntStream.range(0, 70)
                .mapToObj(n -> "- Service " + n + " has port " + (7000 + n) + ".\n")
                .collect(Collectors.joining());

        assertThat(imported(ann, ports, "").number("result.added.memory")).isEqualTo(70);
        assertThat(ann.get("/reviews").at("items")).isEmpty();
        assertThat(imported(ann, ports, "&file=ports.md").number("result.unchanged.memory"))
                .isEqualTo(70);
        assertThat(imported(ann, "", "&file=ports.md").at("result.ended")).hasSize(70);
        assertThat(active(ann, SHOP)).isEmpty();
    }

    @Test
    void anAgentsImportVouchesForNothing(User ann) {
        Reply job = imported(ann.agent(), RULES, "");

        assertThat(job.number("result.queued_for_review"))
                .isPositive()
                .isEqualTo(ann.get("/reviews").at("items").size());
        assertThat(active(ann, SHOP)).contains("Node 20").doesNotContain("TLS");
    }

    @Test
    void theCommandTellsFilesApartByProjectAndPreviewsSeveralTogether(User ann, @TempDir Path folder)
            throws IOException {
        for (String project : List.of("a", "b")) {
            Files.writeString(
                    Files.createDirectory(folder.resolve(project)).resolve(".cairn.toml"),
                    "scope = \"repo:" + project + "\"\n");
            Files.writeString(folder.resolve(project + "/CLAUDE.md"), RULES);
        }
        Cli cli = ann.cli().in(folder);
        cli.run("import", "--scope", SHOP, "a/CLAUDE.md", "b/CLAUDE.md").expect(0);
        Files.writeString(folder.resolve("a/CLAUDE.md"), EDITED);
        Files.writeString(folder.resolve("b/CLAUDE.md"), EDITED);

        String preview = cli.run("import", "--dry-run", "--scope", SHOP, "a/CLAUDE.md", "b/CLAUDE.md")
                .expect(0)
                .out();
        String first =
                cli.run("import", "--scope", SHOP, "a/CLAUDE.md").expect(0).out();
        assertThat(active(ann, SHOP)).contains("Node 20", "Node 22", "Push straight");
        String second =
                cli.run("import", "--scope", SHOP, "b/CLAUDE.md").expect(0).out();

        assertThat(active(ann, SHOP)).doesNotContain("Node 20", "Push straight");
        assertThat(first + second)
                .isEqualTo(
                        preview.replace("a dry run, which would add", "added").replace("would end", "ended"));
    }

    /** One import of memories without keys, under the refs of notes. */
    private static void asTheFirstReleaseStoredThem(User user, String... contents) {
        String lines = Stream.of(contents)
                .map(content -> Json.write(new MemoryItem(
                        ItemRefs.of(SHOP, content),
                        new Scope(SHOP),
                        null,
                        MemoryStatus.ACTIVE,
                        0.9,
                        null,
                        List.of(MemoryItem.State.of(Claim.of(content), null)))))
                .collect(Collectors.joining("\n"));
        assertThat(user.job("/import", Json.write(ExportHeader.of("notes")) + "\n" + lines)
                        .number("result.added.memory"))
                .isEqualTo(contents.length);
    }

    private static Reply previewedAndImported(User user, String markdown, String query) {
        Reply preview = imported(user, markdown, query + "&dry_run=true");
        Reply job = imported(user, markdown, query);
        for (String count : List.of("added", "updated", "unchanged", "ended", "queued_for_review", "skipped")) {
            assertThat(preview.at("result." + count)).as(count).isEqualTo(job.at("result." + count));
        }
        return job;
    }

    private static Reply imported(User user, String markdown, String query) {
        return user.succeeded(
                user.header("Content-Type", "text/markdown").post("/import?wait=60&scope=" + SHOP + query, markdown));
    }

    private static String active(User user, String scope) {
        return String.join("\n", user.get("/memories?scope=" + scope).each("items", "content"));
    }
}
