package dev.cairn.standalone;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Actor;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.json.Json;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.Draft;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.scope.Scope;
import dev.cairn.domain.conversations.ConversationRequest;
import dev.cairn.domain.conversations.ConversationService;
import dev.cairn.domain.identity.TokenService;
import dev.cairn.domain.identity.UserService;
import dev.cairn.domain.memories.MemoryAdmissionService;
import dev.cairn.domain.status.StatusService;
import dev.cairn.ingest.IngestLanes;
import dev.cairn.service.Problems;
import dev.cairn.store.Database;
import dev.cairn.store.SqlFailures;
import dev.cairn.store.archive.ConversationJobInput;
import dev.cairn.store.archive.TurnRepository;
import dev.cairn.store.index.EmbeddingModel;
import dev.cairn.store.index.HnswIndexManager;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobHandler;
import dev.cairn.store.jobs.JobPriority;
import dev.cairn.store.jobs.JobRepository;
import dev.cairn.store.jobs.JobRunner;
import dev.cairn.store.jobs.JobSettings;
import dev.cairn.store.jobs.JobStatus;
import dev.cairn.store.jobs.Lane;
import dev.cairn.store.jobs.LeaseRepository;
import dev.cairn.store.jobs.LeaseRepository.Lease;
import dev.cairn.store.jobs.NewJob;
import dev.cairn.store.jobs.NextStep;
import dev.cairn.store.jobs.Stage;
import dev.cairn.store.jobs.TraceId;
import dev.cairn.store.jobs.WakeReason;
import dev.cairn.store.memory.MemoryRepository;
import dev.cairn.store.space.ScopeRepository;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.quarkus.test.common.WithTestResource;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The worker's own slots are stopped here, so that each test decides when a job is claimed. */
@QuarkusTest
@WithTestResource(StandaloneTestResource.class)
class JobsAndUpkeepTest {
    private static final Duration LONG = Duration.ofHours(1);

    @Inject
    Database database;

    @Inject
    UserService users;

    @Inject
    TokenService tokens;

    @Inject
    JobRepository jobs;

    @Inject
    LeaseRepository leases;

    @Inject
    JobSettings settings;

    @Inject
    IngestLanes lanes;

    @Inject
    ScopeRepository scopeRefs;

    @Inject
    MemoryAdmissionService intake;

    @Inject
    MemoryRepository memories;

    @Inject
    ConversationService conversations;

    @Inject
    TurnRepository archive;

    @Inject
    StatusService status;

    @Inject
    HnswIndexManager graphs;

    private Caller ann;

    @BeforeEach
    void startWithNoJobs() {
        lanes.close();
        database.execute(sql -> sql.execute("delete from jobs"));
        ann = newUser();
    }

    @Test
    void failureIsLoggedWithItsSqlStateAndConstraintAndAnsweredWithItsId() {
        Throwable failure = catchThrowable(
                () -> database.execute(sql -> sql.execute("insert into users (name) values (?)", ann.userName())));
        TraceId trace = TraceId.continuing(null);

        assertThat(SqlFailures.trace(failure))
                .startsWith("SQL state 23505, constraint users_name_key, table users: ")
                .doesNotContain(ann.userName());
        assertThat(trace.during(() -> Problems.from(failure)).detail()).contains(trace.toString());
    }

    /** The pool hands a thread the connection that it had last. */
    @Test
    void connectionKeepsItsTimeOutsAfterWorkOnAnIndex() {
        database.execute(
                sql -> sql.execute("create index index_vectors_graph_0_0_passages on index_vectors (model_id)"));

        graphs.maintain(new EmbeddingModel(0, "none", 8), Integer.MAX_VALUE);

        String limits = database.query(sql -> sql.select(
                        "select current_setting('statement_timeout') || ' ' || current_setting('lock_timeout')")
                .mapTo(String.class)
                .one());
        assertThat(limits).isEqualTo("1min 30s");
    }

    @Test
    void workerWhoseLeaseRanOutCannotCommit() {
        Job job = enqueue(ann, null);
        Lease stale = claim(0, Duration.ZERO).orElseThrow();
        Lease fresh = claim().orElseThrow();

        assertThat(leases.commit(stale, () -> NextStep.succeed("stale"))).isFalse();
        assertThat(leases.commit(fresh, () -> NextStep.succeed("fresh"))).isTrue();
        assertThat(leases.commit(fresh, () -> NextStep.succeed("twice"))).isFalse();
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
    void freshWorkGoesBeforeTheSameUsersHistory() {
        Job longOne = converse(Instant.now(), "word ".repeat(20_000));
        Job oldOne = converse(Instant.EPOCH, "We met in Lisbon.");
        Job capture = converse(Instant.now(), "We deploy on Tuesdays.");
        Job memory = enqueue(ann, null);

        assertThat(Stream.generate(() -> claim().orElseThrow().job().id()).limit(4))
                .containsExactly(memory.id(), capture.id(), longOne.id(), oldOne.id());
    }

    @Test
    void reservedSlotTakesTheNewestFreshWorkAndNeverAHistory() {
        converse(Instant.EPOCH, "We met in Lisbon.");
        Job earlier = converse(Instant.now(), "We deploy on Mondays.");
        Job later = converse(Instant.now(), "We deploy on Fridays.");

        assertThat(claimFresh(JobPriority.IMMEDIATE)).isEmpty();
        assertThat(claimFresh(JobPriority.FRESH)).contains(later.id());
        assertThat(claimFresh(JobPriority.FRESH)).contains(earlier.id());
        assertThat(claimFresh(JobPriority.FRESH)).isEmpty();
    }

    @Test
    void jobOutwaitsAFullDiskWithoutUsingUpItsAttempts() {
        Job job = enqueue(ann, null);

        for (int attempt = 0; attempt <= settings.maxAttempts(); attempt++) {
            run(claim().orElseThrow(), () -> {
                database.execute(sql -> sql.execute("do $$ begin raise disk_full; end $$"));
                return NextStep.succeed("never");
            });
            assertThat(read(job).error().code()).isEqualTo("disk_full");
            database.execute(sql -> sql.execute("update jobs set due_at = now()"));
        }

        assertThat(status.of(ann, null).notices()).anyMatch(notice -> notice.contains("disk is full"));
        run(claim().orElseThrow(), () -> NextStep.succeed("done"));
        assertThat(read(job).status()).isEqualTo(JobStatus.SUCCEEDED);
    }

    @Test
    void jobThatKeepsEndingItsWorkerFailsAloneAndCanBeRetried() {
        Job poison = enqueue(ann, null);
        Job innocent = enqueue(ann, null);
        for (int death = 0; death < 2; death++) {
            assertThat(claim()).isPresent();
            assertThat(claim()).isPresent();
            workerDies();
        }
        Lease suspect = claim().orElseThrow();
        assertThat(claim()).isPresent();
        assertThat(suspect.deaths()).isEqualTo(2);
        leases.markAlone(suspect);
        workerDies();

        run(claim().orElseThrow(), () -> NextStep.succeed("never"));
        run(claim().orElseThrow(), () -> NextStep.succeed("done"));

        assertThat(read(poison).status()).isEqualTo(JobStatus.FAILED);
        assertThat(read(poison).error().code()).isEqualTo("worker_lost");
        assertThat(read(innocent).status()).isEqualTo(JobStatus.SUCCEEDED);
        jobs.retry(poison);
        run(claim().orElseThrow(), () -> NextStep.succeed("done"));
        assertThat(read(poison).status()).isEqualTo(JobStatus.SUCCEEDED);
    }

    @Test
    void leaseThatRunsOutUnderALiveWorkerIsNoDeath() {
        enqueue(ann, null);
        assertThat(claim(0, Duration.ZERO)).isPresent();

        assertThat(claim().orElseThrow().deaths()).isZero();
    }

    @Test
    void statusNamesABacklog() {
        enqueue(ann, null);
        database.execute(sql -> sql.execute("update jobs set created_at = now() - interval '1 hour'"));

        assertThat(status.of(ann, null).notices()).anyMatch(notice -> notice.contains("backlog"));
    }

    @Test
    void turnsAreReadByBytesAndAtLeastOneAtATime() {
        long session = converse(Instant.now(), "a".repeat(300), "b".repeat(40), "c".repeat(40), "d".repeat(40))
                .input(ConversationJobInput.class)
                .session();
        List<Long> ids = archive.ids(session, 1, 4);

        assertThat(archive.split(ids, 100)).containsExactly(ids.subList(0, 1), ids.subList(1, 3), ids.subList(3, 4));
        assertThat(Stream.of(1, 2, 4).map(first -> archive.lastLineWithin(session, first, 4, 100)))
                .containsExactly(1, 3, 4);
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
                scopeRefs.open(job.spaceId(), Scope.GLOBAL);
                throw new IllegalStateException("private words");
            });
            assertThat(read(job).status())
                    .isEqualTo(attempt < settings.maxAttempts() ? JobStatus.RETRYING : JobStatus.FAILED);
        }

        assertThat(read(job).error().detail()).contains("IllegalStateException").doesNotContain("private");
        assertThat(scopeRefs.find(job.spaceId(), Scope.GLOBAL)).isEmpty();
        jobs.retry(job);
        run(claim().orElseThrow(), () -> NextStep.succeed("done"));
        assertThat(read(job).status()).isEqualTo(JobStatus.SUCCEEDED);
    }

    @Test
    void jobStartsOverWhenItsSpaceErasedSomethingMeanwhile() {
        Job job = enqueue(ann, null);
        Lease lease = claim().orElseThrow();
        database.execute(sql -> sql.execute("update spaces set erasure_counter = 1 where id = ?", job.spaceId()));

        run(lease, () -> NextStep.succeed("from stale input"));

        assertThat(read(job).status()).isEqualTo(JobStatus.QUEUED);
    }

    @Test
    void schedulePrunesOldFinishedJobsAndKeepsTheRest() {
        Job old = enqueue(ann, null);
        run(claim().orElseThrow(), () -> NextStep.succeed("old"));
        Job recent = enqueue(ann, null);
        run(claim().orElseThrow(), () -> NextStep.succeed("recent"));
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
                        intake.admit(scopeRefs.open(ann.writable(null).id(), Scope.GLOBAL), draft, Optional.empty()))
                .memoryId();
    }

    private MemoryStatus status(MemoryId id) {
        return memories.find(ann.visibility(), id).orElseThrow().status();
    }

    private Caller newUser() {
        Caller admin = tokens.findCaller("test-admin-token").orElseThrow();
        String name = "user-" + UUID.randomUUID().toString().substring(0, 8);
        return tokens.findCaller(users.add(admin, name).token()).orElseThrow();
    }

    private Job enqueue(Caller caller, String orderKey) {
        return jobs.enqueue(
                caller.writable(null).id(), caller.userId(), new NewJob("test", Stage.WRITING, orderKey, List.of()));
    }

    private Job converse(Instant at, String... texts) {
        List<?> turns = Stream.of(texts)
                .map(text -> Map.of("role", "user", "content", text, "at", at.toString()))
                .toList();
        return conversations.accept(
                ann, Json.read(Json.tree(Map.of("scope", "global", "turns", turns)), ConversationRequest.class));
    }

    private Optional<UUID> claimFresh(int priority) {
        awaitRelay();
        return leases.claimFresh(Lane.FAST, priority, 0, LONG, WakeReason.POLL)
                .map(lease -> lease.job().id());
    }

    /** Leaves the running jobs as another process would that had claimed them and died. */
    private void workerDies() {
        database.execute(
                sql -> sql.execute("update jobs set fence = fence + 1, due_at = now() where status = 'running'"));
    }

    private Optional<Lease> claim() {
        return claim(0, LONG);
    }

    private Optional<Lease> claim(long afterUser, Duration term) {
        awaitRelay();
        return leases.claim(Lane.FAST, afterUser, term, WakeReason.POLL);
    }

    /** A claim passes over a job that the relay has locked. */
    private void awaitRelay() {
        await().atMost(Duration.ofMinutes(1))
                .pollDelay(Duration.ZERO)
                .until(() -> database.query(sql -> sql.select("select not exists (select from jobs where not relayed)")
                        .mapTo(Boolean.class)
                        .one()));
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
