package dev.cairn.domain.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.core.identity.Caller;
import dev.cairn.domain.Fixture;
import dev.cairn.formats.export.ImportReport;
import dev.cairn.models.embedding.EmbedderRegistry;
import dev.cairn.search.index.IndexCoverage;
import dev.cairn.search.index.IndexStatusReader;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import org.junit.jupiter.api.Test;

@QuarkusTest
class ImportServiceTest {
    @Inject
    Fixture fixture;

    @Inject
    ImportService imports;

    @Inject
    IndexStatusReader index;

    @Inject
    EmbedderRegistry embedders;

    @Test
    void onlyALargeImportThatAsksForItLeavesItsVectorsForLater() throws IOException {
        embedders.await(embedders.wanted(), Duration.ofMinutes(1));
        Caller ann = fixture.newUser();
        fixture.say(
                ann, "repo:kiln", "monday", "The bisque firing starts at seven." + " ".repeat(10_000) + "Be there.");
        String small = fixture.export(ann);
        String turn = small.lines()
                        .filter(line -> line.contains("starts at seven"))
                        .findFirst()
                        .orElseThrow() + "\n";
        String large = small.replace(turn, turn.repeat(600_000 / turn.length()));

        assertThat(vectorsAfter(large, true)).isZero();
        assertThat(vectorsAfter(large, false)).isPositive();
        assertThat(vectorsAfter(small, true)).isPositive();
    }

    @Test
    void anExportComesBackInAnotherSpaceOnce() throws IOException {
        Caller ann = fixture.newUser();
        Caller bob = fixture.newUser();
        fixture.say(ann, "repo:kiln", "monday", "The bisque firing starts at seven.");
        fixture.remember(ann, """
                {"scope": "repo:kiln", "key": "bisque", "content": "Bisque is fired on Mondays."}""");
        String export = fixture.export(ann);

        assertThat(load(bob, export, false).added()).containsOnlyKeys("session", "turn", "memory");
        assertThat(load(bob, export, false).added()).isEmpty();
        assertThat(fixture.export(bob)).contains("starts at seven", "fired on Mondays");
    }

    private long vectorsAfter(String export, boolean defer) throws IOException {
        Caller caller = fixture.newUser();
        load(caller, export, defer);
        IndexCoverage coverage = index.of(caller.visibility());
        assertThat(coverage.entries()).isPositive();
        return coverage.vectors();
    }

    private ImportReport load(Caller caller, String export, boolean defer) throws IOException {
        return imports.lines(
                        caller,
                        null,
                        new ByteArrayInputStream(export.getBytes(StandardCharsets.UTF_8)),
                        false,
                        defer,
                        (sent, accept) -> fixture.run(caller, accept))
                .result(ImportReport.class)
                .orElseThrow();
    }
}
