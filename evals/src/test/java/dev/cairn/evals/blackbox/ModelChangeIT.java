package dev.cairn.evals.blackbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Cli;
import dev.cairn.evals.harness.Stack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Has a home of its own, since a change of model re-embeds what every other test has written. */
@BlackBox
@Tag(BlackBox.STANDALONE)
@Tag(BlackBox.RESTARTS)
class ModelChangeIT {
    private static final String FACT = "My puppy hates thunderstorms";
    private static final String PARAPHRASE = "dog scared of bad weather";

    @Test
    void searchGoesOnWhileAModelIsMissingAndWhileItIsReplaced(Stack stack, @TempDir Path home, @TempDir Path models)
            throws IOException {
        Path real =
                Path.of("../libs/models/target/test-models/all-MiniLM-L6-v2").toAbsolutePath();
        Path first = models.resolve("first");
        Path second = models.resolve("second");
        Cli cli = stack.cli()
                .with(Map.of(
                        "CAIRN_HOME",
                        home.toString(),
                        "CAIRN_PORT",
                        String.valueOf(Stack.freePort()),
                        "CAIRN_INDEX_GRAPH_ENTRIES",
                        "2",
                        "CAIRN_RERANKER_MODEL",
                        models.resolve("missing").toString(),
                        "CAIRN_EMBEDDING_MODEL",
                        first.toString()));
        try {
            cli.run("up").expect(0);
            cli.run("remember", FACT).expect(0);
            Cli.Run byKeyword = search(cli, "puppy");
            assertThat(byKeyword.each("hits", "text")).containsExactly(FACT);
            assertThat(byKeyword.text("channels.dense")).isEqualTo("failed");
            assertThat(cli.run("reindex", "--wait", "0").out()).contains("keyword alone");
            assertThat(cli.run("status").expect(0).out()).contains("embedding model", "reranker model");

            Files.createSymbolicLink(first, real);
            assertThat(cli.run("reindex", "--json").expect(0).number("vectors")).isEqualTo(1);
            cli.run("remember", "Invoices go out on the first of the month").expect(0);
            Path log = home.resolve("logs/standalone.log");
            await().atMost(Stack.PATIENCE).until(() -> Files.readString(log).contains("Built a vector graph"));
            assertFoundByMeaning(cli);
            assertSmallScopesShareAGraph(cli, log);

            Cli changed = cli.with(Map.of("CAIRN_EMBEDDING_MODEL", second.toString()));
            changed.run("up").expect(0);
            assertThat(changed.run("reindex", "--json", "--wait", "0").text("model"))
                    .isEqualTo(first.toString());
            assertFoundByMeaning(changed);

            Files.createSymbolicLink(second, real);
            assertThat(changed.run("reindex", "--json").expect(0).text("model")).isEqualTo(second.toString());
            assertFoundByMeaning(changed);
        } finally {
            cli.run("down");
        }
    }

    private static void assertSmallScopesShareAGraph(Cli cli, Path log) {
        Map.of("repo:a", "The kettle is broken", "repo:b", "We sail at dawn", "repo:c", "My passport expires in May")
                .forEach((scope, text) -> cli.reading("[{\"role\":\"user\",\"content\":\"" + text + "\"}]")
                        .run("ingest", "--scope=" + scope)
                        .expect(0));
        await().atMost(Stack.PATIENCE)
                .until(() -> Files.readAllLines(log).stream()
                                .filter(line -> line.contains("Built a vector graph"))
                                .count()
                        > 1);
        await().atMost(Stack.PATIENCE)
                .untilAsserted(() -> assertThat(cli.run("search", "early boat trip", "--scope=*", "--json")
                                .expect(0)
                                .text("hits.0.text"))
                        .isEqualTo("We sail at dawn"));
    }

    private static void assertFoundByMeaning(Cli cli) {
        Cli.Run found = search(cli, PARAPHRASE);
        assertThat(found.text("channels.dense")).isEqualTo("ok");
        assertThat(found.text("channels.reranker")).isEqualTo("failed");
        assertThat(found.text("hits.0.text")).isEqualTo(FACT);
    }

    private static Cli.Run search(Cli cli, String query) {
        return cli.run("search", query, "--json").expect(0);
    }
}
