package dev.cairn.standalone;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Actor;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.TokenKind;
import dev.cairn.core.identity.TokenLimits;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.Draft;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.scope.Scope;
import dev.cairn.ingest.lanes.Lanes;
import dev.cairn.memory.intake.Intake;
import dev.cairn.store.Database;
import dev.cairn.store.identity.Callers;
import dev.cairn.store.identity.Tokens;
import dev.cairn.store.identity.Users;
import dev.cairn.store.jobs.Arrival;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobHandler;
import dev.cairn.store.jobs.JobRunner;
import dev.cairn.store.jobs.JobSettings;
import dev.cairn.store.jobs.JobStatus;
import dev.cairn.store.jobs.Jobs;
import dev.cairn.store.jobs.Lane;
import dev.cairn.store.jobs.Leases;
import dev.cairn.store.jobs.Leases.Lease;
import dev.cairn.store.jobs.Next;
import dev.cairn.store.jobs.Stage;
import dev.cairn.store.jobs.Work;
import dev.cairn.store.memory.MemoryRepository;
import dev.cairn.store.space.Shelves;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.quarkus.test.common.WithTestResource;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The worker's own slots are stopped here, so that each test decides when a job is claimed. */
@QuarkusTest
@WithTestResource(RealParts.class)
class JobsAndUpkeepTest {
    private static final Duration LONG = Duration.ofHours(1);

    @Inject
    Database database;

    @Inject
    Users users;

    @Inject
    Tokens tokens;

    @Inject
    Callers callers;

    @Inject
    Jobs jobs;

    @Inject
    Leases leases;

    @Inject
    JobSettings settings;

    @Inject
    Lanes lanes;

    @Inject
    Shelves shelves;

    @Inject
    Intake intake;

    @Inject
    MemoryRepository memories;

    private Caller ann;

    @BeforeEach
    void startWithNoJobs() {
        lanes.close();
        database.execute(sql -> sql.execute("delete from jobs"));
        ann = newUser();
    }

    @Test
    void workerWhoseLeaseRanOutCannotCommit() {
        Job job = enqueue(ann, null);
        Lease stale = claim(0, Duration.ZERO).orElseThrow();
        Lease fresh = claim().orElseThrow();

        assertThat(leases.commit(stale, () -> Next.succeed("stale"))).isFalse();
        assertThat(leases.commit(fresh, () -> Next.succeed("fresh"))).isTrue();
        assertThat(leases.commit(fresh, () -> Next.succeed("twice"))).isFalse();
        assertThat(read(job).result(String.class)).contains("fresh");
    }

    @Test
    void jobWaitsForAnEarlierOneWithItsKeyAndForNoOther() {
        enqueue(ann, "k");
        Job second = enqueue(ann, "k");
        Job other = enqueue(ann, "other");
        Lease first = claim().orElseThrow();

        assertThat(claim().orElseThrow().job().id()).isEqualTo(other.id());
        assertThat(claim()).isEmpty();
        run(first, () -> {
            throw CairnException.invalid("bad_input", "It can never work.");
        });
        assertThat(read(first.job()).error().code()).isEqualTo("bad_input");
        assertThat(claim().orElseThrow().job().id()).isEqualTo(second.id());
    }

    @Test
    void nextUserGoesBeforeTheLastOnesBacklog() {
        enqueue(ann, null);
        Job bobs = enqueue(newUser(), null);

        assertThat(claim(ann.userId(), LONG).orElseThrow().job().id()).isEqualTo(bobs.id());
    }

    @Test
    void failingJobRollsBackIsRetriedAndEndsVisiblyWithoutItsMessage() {
        Job job = enqueue(ann, null);
        for (int attempt = 1; attempt <= settings.maxAttempts(); attempt++) {
            run(await().until(() -> claim(0, LONG), Optional::isPresent).orElseThrow(), () -> {
                shelves.open(job.spaceId(), Scope.GLOBAL);
                throw new IllegalStateException("private words");
            });
            assertThat(read(job).status())
                    .isEqualTo(attempt < settings.maxAttempts() ? JobStatus.RETRYING : JobStatus.FAILED);
        }

        assertThat(read(job).error().detail()).contains("IllegalStateException").doesNotContain("private");
        assertThat(shelves.find(job.spaceId(), Scope.GLOBAL)).isEmpty();
        jobs.retry(job);
        run(claim().orElseThrow(), () -> Next.succeed("done"));
        assertThat(read(job).status()).isEqualTo(JobStatus.SUCCEEDED);
    }

    @Test
    void jobStartsOverWhenItsSpaceErasedSomethingMeanwhile() {
        Job job = enqueue(ann, null);
        Lease lease = claim().orElseThrow();
        database.execute(sql -> sql.execute("update spaces set erasure_counter = 1 where id = ?", job.spaceId()));

        run(lease, () -> Next.succeed("from stale input"));

        assertThat(read(job).status()).isEqualTo(JobStatus.QUEUED);
    }

    @Test
    void schedulePrunesOldFinishedJobsAndKeepsTheRest() {
        Job old = enqueue(ann, null);
        run(claim().orElseThrow(), () -> Next.succeed("old"));
        Job recent = enqueue(ann, null);
        run(claim().orElseThrow(), () -> Next.succeed("recent"));
        Job waiting = enqueue(ann, null);
        database.execute(
                sql -> sql.execute("update jobs set finished_at = now() - interval '8 days' where id = ?", old.id()));

        await().atMost(Duration.ofMinutes(1))
                .until(() -> jobs.find(ann, old.id()).isEmpty());

        assertThat(jobs.find(ann, recent.id())).isPresent();
        assertThat(jobs.find(ann, waiting.id())).isPresent();
    }

    @Test
    void scheduleArchivesOnlyWhatHasExpired() {
        MemoryId lasting = remember("Invoices are sent monthly.", Instant.now().plus(LONG));
        MemoryId expired = remember("The deploy freeze is on.", Instant.now().minus(LONG));

        await().atMost(Duration.ofMinutes(1)).until(() -> status(expired) == MemoryStatus.ARCHIVED);

        assertThat(status(lasting)).isEqualTo(MemoryStatus.ACTIVE);
    }

    private MemoryId remember(String content, Instant expiry) {
        Draft draft = new Draft(
                null,
                Claim.of(content).expiring(expiry),
                Set.of(),
                1,
                Instant.EPOCH,
                List.of(),
                null,
                Actor.of(ann),
                false);
        return database.inTransaction(() ->
                        intake.admit(shelves.open(ann.writable(null).id(), Scope.GLOBAL), draft, Optional.empty()))
                .memoryId();
    }

    private MemoryStatus status(MemoryId id) {
        return memories.find(ann.visibility(), id).orElseThrow().status();
    }

    private Caller newUser() {
        String name = UUID.randomUUID().toString();
        Tokens.Issued issued = database.inTransaction(
                () -> tokens.create(users.create(name, false), name, TokenKind.PERSON, TokenLimits.NONE));
        return callers.holding(issued.secret()).orElseThrow();
    }

    private Job enqueue(Caller caller, String orderKey) {
        return jobs.enqueue(
                caller.writable(null).id(), caller.userId(), new Work("test", Stage.WRITING, orderKey, List.of()));
    }

    private Optional<Lease> claim() {
        return claim(0, LONG);
    }

    /** A claim passes over a job that the relay has locked, so this waits until the relay has nothing left to take. */
    private Optional<Lease> claim(long afterUser, Duration term) {
        await().atMost(Duration.ofMinutes(1))
                .pollDelay(Duration.ZERO)
                .until(() -> database.query(sql -> sql.select("select not exists (select from jobs where not relayed)")
                        .mapTo(Boolean.class)
                        .one()));
        return leases.claim(Lane.FAST, afterUser, term, Arrival.POLL);
    }

    private Job read(Job job) {
        return jobs.find(ann, job.id()).orElseThrow();
    }

    private void run(Lease lease, JobHandler.Effect effect) {
        JobHandler handler = new JobHandler() {
            @Override
            public Stage stage() {
                return Stage.WRITING;
            }

            @Override
            public Effect prepare(Job job) {
                return effect;
            }
        };
        new JobRunner(leases, settings, new SimpleMeterRegistry(), List.of(handler)).run(lease);
    }
}
