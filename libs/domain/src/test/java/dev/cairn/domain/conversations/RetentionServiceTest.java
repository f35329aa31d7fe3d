package dev.cairn.domain.conversations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.scope.Scope;
import dev.cairn.domain.Fixture;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import org.junit.jupiter.api.Test;

@QuarkusTest
class RetentionServiceTest {
    @Inject
    Fixture fixture;

    @Inject
    RetentionService retention;

    @Test
    void purgingAScopeLeavesTheOthers() {
        Caller ann = fixture.newUser();
        fixture.say(ann, "repo:kiln", "s1", "The thermostat sticks above 900 degrees.");
        fixture.say(ann, "repo:wheel", "s2", "The belt slips when the clay is heavy.");

        fixture.run(ann, () -> retention.purge(ann, null, Scope.parse("repo:kiln")));

        assertThat(fixture.export(ann)).contains("belt slips").doesNotContain("thermostat");
    }
}
