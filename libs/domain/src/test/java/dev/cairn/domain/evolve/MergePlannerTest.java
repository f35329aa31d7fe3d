package dev.cairn.domain.evolve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.memory.Version;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.domain.evolve.MergePlanner.ComparedMemory;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MergePlannerTest {
    private static final ScopeRef SCOPE = new ScopeRef(1, 1, Scope.GLOBAL);

    private final EvolveRunContext run =
            new EvolveRunContext(SCOPE, new EvolveRequest(null, false, false, null), null, null, List.of(), 0, 1);
    private final MergePlanner planner = new MergePlanner(run, Map.of(), 0.92);
    private long lastId;

    @Test
    void aSharedFrameAndAListOfValuesAreNotFlagged() {
        assertThat(consider("The proxy listens on port 80.", "The cache listens on port 81."))
                .isTrue();
        assertThat(consider("Room 4 is booked.", "Room 1 is booked.", "Room 2 is booked.", "Room 3 is booked."))
                .isTrue();

        assertThat(planner.proposalDrafts()).isEmpty();
        assertThat(run.skipped()).isEmpty();
    }

    @Test
    void aNearMissBeyondTheLimitIsLeftForTheNextRun() {
        assertThat(consider("The proxy listens on port 80.", "The proxy listens on port 81."))
                .isTrue();
        assertThat(consider("Kim eats meat.", "Kim does not eat meat.")).isFalse();

        assertThat(planner.proposalDrafts())
                .extracting(idea -> idea.plan().kind())
                .containsExactly(ProposalKind.FLAG);
        assertThat(run.skipped()).extracting(EvolveRunContext.Skipped::code).containsExactly("flag_limit");
    }

    private boolean consider(String text, String... earlier) {
        List<ComparedMemory> neighbours = Stream.of(earlier)
                .map(other ->
                        ComparedMemory.of(memory(other), MergeSimilarity.read(text), MergeSimilarity.read(other), 0.9))
                .toList();
        return planner.consider(memory(text), neighbours);
    }

    private Memory memory(String text) {
        MemoryId id = new MemoryId(++lastId);
        Instant said = Instant.EPOCH;
        Claim claim = Claim.of(text);
        Version version = new Version(lastId, id, 1, claim, null, said, null, said);
        return new Memory(id, SCOPE, "k" + lastId, true, MemoryStatus.ACTIVE, 0.9, 1, false, said, said, version);
    }
}
