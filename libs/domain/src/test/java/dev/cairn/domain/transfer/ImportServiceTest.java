package dev.cairn.domain.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.core.identity.Caller;
import dev.cairn.domain.Fixture;
import dev.cairn.formats.export.ImportReport;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;

@QuarkusTest
class ImportServiceTest {
    @Inject
    Fixture fixture;

    @Inject
    ImportService imports;

    @Test
    void anExportComesBackInAnotherSpaceOnce() throws IOException {
        Caller ann = fixture.newUser();
        Caller bob = fixture.newUser();
        fixture.say(ann, "repo:kiln", "monday", "The bisque firing starts at seven.");
        fixture.remember(ann, """
                {"scope": "repo:kiln", "key": "bisque", "content": "Bisque is fired on Mondays."}""");
        String export = fixture.export(ann);

        assertThat(load(bob, export).added()).containsOnlyKeys("session", "turn", "memory");
        assertThat(load(bob, export).added()).isEmpty();
        assertThat(fixture.export(bob)).contains("starts at seven", "fired on Mondays");
    }

    private ImportReport load(Caller caller, String export) throws IOException {
        return imports.lines(
                        caller,
                        null,
                        new ByteArrayInputStream(export.getBytes(StandardCharsets.UTF_8)),
                        false,
                        (sent, accept) -> fixture.run(caller, accept))
                .result(ImportReport.class)
                .orElseThrow();
    }
}
