package dev.cairn.standalone;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cairn.core.identity.Actor;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.Draft;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.Shelf;
import dev.cairn.evolve.run.Schedule;
import dev.cairn.memory.ledger.MemoryLedger;
import dev.cairn.store.Database;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.Jobs;
import dev.cairn.store.space.Shelves;
import io.quarkus.test.common.WithTestResource;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@QuarkusTest
@WithTestResource(RealParts.class)
class EvolveScheduleTest {
    @Inject
    Schedule schedule;

    @Inject
    Database database;

    @Inject
    Shelves shelves;

    @Inject
    MemoryLedger ledger;

    @Inject
    Jobs jobs;

    @Test
    void scopeIsQueuedOnceWhenItHasGrownOrAgedAndNotOtherwise() {
        Shelf shelf = newShelf();
        add(shelf, 49);
        assertThat(queuedByTwoReplicas(shelf)).isEmpty();

        add(shelf, 1);
        finish(queuedByTwoReplicas(shelf));
        assertThat(queuedByTwoReplicas(shelf)).isEmpty();

        database.execute(sql ->
                sql.execute("update evolve_marks set ran_at = now() - interval '8 days' where shelf_id = ?", shelf));
        finish(queuedByTwoReplicas(shelf));
    }

    private List<Job> queuedByTwoReplicas(Shelf shelf) {
        CompletableFuture<List<Job>> other = CompletableFuture.supplyAsync(schedule::queueDue);
        return Stream.concat(schedule.queueDue().stream(), other.join().stream())
                .filter(job -> job.spaceId() == shelf.spaceId())
                .toList();
    }

    private void finish(List<Job> queued) {
        assertThat(queued).hasSize(1);
        await().atMost(Duration.ofMinutes(2))
                .until(() -> !jobs.finishedAmong(List.of(queued.get(0).id())).isEmpty());
    }

    private void add(Shelf shelf, int count) {
        for (int added = 0; added < count; added++) {
            Claim claim = Claim.of(UUID.randomUUID().toString());
            Draft draft = new Draft(null, claim, Set.of(), 1, Instant.now(), List.of(), null, Actor.CAIRN, false);
            database.inTransaction(() -> ledger.add(shelf, draft, Optional.empty(), MemoryStatus.ACTIVE));
        }
    }

    private Shelf newShelf() {
        long space = database.query(sql -> sql.select("""
                        with owner as (insert into users (name) values (gen_random_uuid()) returning id)
                        insert into spaces (kind, name, owner_id) select 'personal', 'personal', id from owner returning id
                        """).mapTo(Long.class).one());
        return shelves.open(space, Scope.GLOBAL);
    }
}
