package dev.cairn.domain.screening;

import static dev.cairn.domain.Fixture.request;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.scope.Scope;
import dev.cairn.domain.Fixture;
import dev.cairn.domain.memories.WriteResult;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import org.junit.jupiter.api.Test;

@QuarkusTest
class AdmissionRulesServiceTest {
    @Inject
    Fixture fixture;

    @Inject
    AdmissionRulesService rules;

    @Test
    void aProjectsRulesHoldThereAlone() {
        Caller ann = fixture.newUser();
        fixture.inTransaction(() -> rules.change(
                ann,
                null,
                Scope.parse("repo:kiln"),
                request(AdmissionRuleOverrides.class, "{\"min_length\": 200}"),
                null));
        String memory = "{\"scope\": \"%s\", \"content\": \"Stoneware is fired to cone 6 on Fridays.\"}";

        assertThat(fixture.remember(ann, memory.formatted("repo:kiln")).code()).isEqualTo("too_short");
        assertThat(fixture.remember(ann, memory.formatted("repo:wheel")).outcome())
                .isEqualTo(WriteResult.Outcome.ADDED);
    }
}
