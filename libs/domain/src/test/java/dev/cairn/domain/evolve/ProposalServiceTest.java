package dev.cairn.domain.evolve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.scope.Scope;
import dev.cairn.domain.Fixture;
import dev.cairn.domain.memories.MemoryLookup;
import dev.cairn.store.jobs.Job;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@QuarkusTest
class ProposalServiceTest {
    @Inject
    Fixture fixture;

    @Inject
    ProposalService proposals;

    @Inject
    MemoryLookup lookup;

    @Test
    void aMergeIsPromotedAndCanBeRolledBack() {
        Caller ann = fixture.newUser();
        List<String> ids = Stream.of("a", "b")
                .map(key -> fixture.remember(
                                ann,
                                "{\"scope\": \"repo:kiln\", \"key\": \"%s\", \"content\": \"Stoneware is fired to cone 6.\"}"
                                        .formatted(key))
                        .memoryId()
                        .toString())
                .toList();

        Job run = fixture.run(ann, () -> proposals.run(ann, null, Scope.parse("repo:kiln"), false));
        Proposal merge = proposals.ofRun(ann, run).get(0);
        assertThat(merge.status()).isEqualTo(ProposalStatus.PROMOTED);
        assertThat(statuses(ann, ids)).containsExactlyInAnyOrder(MemoryStatus.ACTIVE, MemoryStatus.ARCHIVED);

        fixture.run(ann, () -> proposals.rollBack(ann, merge));
        assertThat(statuses(ann, ids)).containsExactly(MemoryStatus.ACTIVE, MemoryStatus.ACTIVE);
    }

    private Stream<MemoryStatus> statuses(Caller caller, List<String> ids) {
        return ids.stream().map(id -> lookup.resolve(caller, null, id).status());
    }
}
