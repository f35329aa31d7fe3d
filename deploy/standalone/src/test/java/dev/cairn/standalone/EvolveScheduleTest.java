package dev.cairn.standalone;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cairn.core.identity.Actor;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.Draft;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.domain.evolve.EvolveRunScheduler;
import dev.cairn.domain.memories.MemoryWriter;
import dev.cairn.store.Database;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobRepository;
import dev.cairn.store.space.ScopeRepository;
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
@WithTestResource(StandaloneTestResource.class)
class EvolveScheduleTest {
    @Inject
    EvolveRunScheduler schedule;

    @Inject
    Database database;

    @Inject
    ScopeRepository scopeRefs;

    @Inject
    MemoryWriter ledger;

    @Inject
    JobRepository jobs;

    @Test
    void scopeIsQueuedOnceWhenItHasGrownOrAgedAndNotOtherwise() {
        ScopeRef scopeRef = newScope();
        add(scopeRef, 49);
        assertThat(queuedByTwoReplicas(scopeRef)).isEmpty();

        add(scopeRef, 1);
        finish(queuedByTwoReplicas(scopeRef));
        assertThat(queuedByTwoReplicas(scopeRef)).isEmpty();

        database.execute(sql ->
                sql.execute("update evolve_marks set ran_at = now() - interval '8 days' where shelf_id = ?", scopeRef));
        finish(queuedByTwoReplicas(scopeRef));
    }

    @Test
    void sessionThatTheLlmCouldNotSummariseWaitsADay() {
        ScopeRef scopeRef = newScope();
        database.execute(sql -> sql.createUpdate("""
                with home as (select h.*, p.owner_id from shelves h join spaces p on p.id = h.space_id where h.id = :shelf),
                said as (
                    insert into sessions (space_id, shelf_id, first_scope, source, external_id, author_id, occurred_at,
                                          turn_count, indexed_through)
                    select space_id, id, scope, 'test', 's', owner_id, now(), 1, 1 from home returning *),
                turn as (
                    insert into turns (space_id, session_id, line, role, at, hash, chain_hash, content)
                    select space_id, id, 1, 'user', now() - interval '3 days', '', '', 'Hello.' from said)
                insert into jobs (space_id, user_id, kind, lane, stage, status, input, result, finished_at)
                select space_id, owner_id, 'evolve', 'evolve', 'evolving', 'succeeded', jsonb_build_object('scope', scope),
                       '{"skipped": [{"what": "write_summaries", "code": "llm_reply_unusable"}]}', now()
                from home
                """).bind("shelf", scopeRef).execute());
        // The first look only notes the scope.
        schedule.queueDue();
        assertThat(queuedByTwoReplicas(scopeRef)).isEmpty();

        database.execute(sql -> sql.execute(
                "update jobs set finished_at = now() - interval '25 hours' where space_id = ?", scopeRef.spaceId()));
        finish(queuedByTwoReplicas(scopeRef));
    }

    private List<Job> queuedByTwoReplicas(ScopeRef scopeRef) {
        CompletableFuture<List<Job>> other = CompletableFuture.supplyAsync(schedule::queueDue);
        return Stream.concat(schedule.queueDue().stream(), other.join().stream())
                .filter(job -> job.spaceId() == scopeRef.spaceId())
                .toList();
    }

    private void finish(List<Job> queued) {
        assertThat(queued).hasSize(1);
        await().atMost(Duration.ofMinutes(2))
                .until(() -> !jobs.finishedAmong(List.of(queued.get(0).id())).isEmpty());
    }

    private void add(ScopeRef scopeRef, int count) {
        for (int added = 0; added < count; added++) {
            Claim claim = Claim.of(UUID.randomUUID().toString());
            Draft draft = new Draft(null, claim, Set.of(), 1, Instant.now(), List.of(), null, Actor.CAIRN, false);
            database.inTransaction(() -> ledger.add(scopeRef, draft, Optional.empty(), MemoryStatus.ACTIVE));
        }
    }

    private ScopeRef newScope() {
        long space = database.query(sql -> sql.select("""
                        with owner as (insert into users (name) values (gen_random_uuid()) returning id)
                        insert into spaces (kind, name, owner_id) select 'personal', 'personal', id from owner returning id
                        """).mapTo(Long.class).one());
        return scopeRefs.open(space, Scope.GLOBAL);
    }
}
