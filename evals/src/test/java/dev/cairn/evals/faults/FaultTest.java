package dev.cairn.evals.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.evals.scratch.StandInLlm.Behaviour;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FaultTest {
    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void eachSeedBreaksEverythingInAnOrderOfItsOwn(long seed) {
        List<Fault> schedule = Fault.schedule(seed);

        assertThat(schedule).isEqualTo(Fault.schedule(seed)).isNotEqualTo(Fault.schedule(seed + 1));
        assertThat(schedule).map(Fault::llm).contains(Behaviour.values());
        assertThat(Fault.scheduleWithLinks(seed))
                .containsAll(schedule)
                .map(Fault::action)
                .contains(Fault.Action.values());
        for (Fault.Action action : List.of(Fault.Action.KILL, Fault.Action.FREEZE)) {
            assertThat(schedule)
                    .filteredOn(fault -> fault.action() == action)
                    .map(fault -> fault.process().replace("-2", ""))
                    .containsExactlyInAnyOrder(
                            "memory-gateway",
                            "ingest-worker",
                            "retrieval-service",
                            "evolve-worker",
                            "kafka",
                            "postgres");
        }
    }
}
