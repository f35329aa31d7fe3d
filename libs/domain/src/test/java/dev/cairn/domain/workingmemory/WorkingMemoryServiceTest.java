package dev.cairn.domain.workingmemory;

import static dev.cairn.domain.Fixture.refusal;
import static dev.cairn.domain.Fixture.request;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.PageRequest;
import dev.cairn.domain.Fixture;
import dev.cairn.domain.workingmemory.ConfirmationService.ParkDecision;
import dev.cairn.domain.workingmemory.WorkingMemoryRequests.ReadWorkingMemory;
import dev.cairn.domain.workingmemory.WorkingMemoryRequests.WriteWorkingMemory;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.List;
import org.junit.jupiter.api.Test;

@QuarkusTest
class WorkingMemoryServiceTest {
    @Inject
    Fixture fixture;

    @Inject
    WorkingMemoryService work;

    @Inject
    ConfirmationService confirmations;

    @Test
    void eachSessionHasItsOwnStateAndAStaleWriteIsRefused() {
        Caller ann = fixture.newUser();
        write(ann, "\"session_id\": \"a\", \"goal\": \"Repair the kiln's thermostat\"");
        write(ann, "\"session_id\": \"b\", \"goal\": \"Order more stoneware clay\"");

        assertThat(refusal(() -> write(ann, "\"session_id\": \"a\", \"goal\": \"Sell it\", \"expected_version\": 7")))
                .isEqualTo("version_conflict");
        assertThat(work.read(
                                ann,
                                null,
                                request(ReadWorkingMemory.class, "{\"scope\": \"repo:kiln\", \"session_id\": \"a\"}"))
                        .block())
                .contains("thermostat")
                .doesNotContain("stoneware", "Sell");
    }

    @Test
    void aParkedDecisionIsAnsweredOnce() {
        Caller ann = fixture.newUser();
        String id = fixture.inTransaction(() -> confirmations.park(
                        ann, null, request(ParkDecision.class, "{\"message\": \"May I empty the glaze bucket?\"}")))
                .id();

        fixture.inTransaction(() -> confirmations.resolve(ann, id, "approve", null));

        assertThat(refusal(() -> fixture.inTransaction(() -> confirmations.resolve(ann, id, "reject", null))))
                .isEqualTo("already_resolved");
    }

    @Test
    void aTokenThatIsBoundToAScopeListsOnlyThatScopesDecisions() {
        Caller ann = fixture.newUser();
        for (String scope : List.of("repo:kiln", "repo:wheel")) {
            fixture.inTransaction(
                    () -> confirmations.park(ann, null, request(ParkDecision.class, """
                    {"scope": "%s", "message": "May I switch it off?", "restatement": {"risk": 2}}""".formatted(scope))));
        }
        Visibility bound = ann.boundTo(new Scope("repo:kiln")).visibility();
        PageRequest page = PageRequest.FIRST;

        assertThat(confirmations.list(ann.visibility(), null, null, page).pendingCount())
                .isEqualTo(2);
        assertThat(confirmations.list(bound, "repo:wheel", null, page).items()).isEmpty();
        assertThat(confirmations.list(bound, null, null, page).items())
                .singleElement()
                .satisfies(item -> {
                    assertThat(item.scope().name()).isEqualTo("repo:kiln");
                    assertThat(item.restatement()).hasToString("{\"risk\":2}");
                });
    }

    private void write(Caller caller, String fields) {
        fixture.inTransaction(() -> work.write(
                caller, null, request(WriteWorkingMemory.class, "{\"scope\": \"repo:kiln\", " + fields + "}")));
    }
}
