package dev.cairn.domain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Space;
import dev.cairn.core.json.Json;
import dev.cairn.domain.conversations.ConversationRequest;
import dev.cairn.domain.conversations.ConversationService;
import dev.cairn.domain.identity.TokenService;
import dev.cairn.domain.identity.UserService;
import dev.cairn.domain.memories.MemoryRequest;
import dev.cairn.domain.memories.MemoryService;
import dev.cairn.domain.memories.WriteResult;
import dev.cairn.domain.transfer.ExportService;
import dev.cairn.store.Database;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobHandler;
import dev.cairn.store.jobs.JobRepository;
import dev.cairn.store.jobs.JobRunner;
import dev.cairn.store.jobs.JobSettings;
import dev.cairn.store.jobs.JobStatus;
import dev.cairn.store.jobs.Lane;
import dev.cairn.store.jobs.LeaseRepository;
import dev.cairn.store.jobs.WakeReason;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.arc.All;
import jakarta.inject.Singleton;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Makes users for a capability's test, and runs their jobs. No worker runs here, so a job waits until a test runs it. */
@Singleton
public class Fixture {
    private final UserService users;
    private final TokenService tokens;
    private final Database database;
    private final JobRepository jobs;
    private final LeaseRepository leases;
    private final JobRunner runner;
    private final MemoryService memories;
    private final ConversationService conversations;
    private final ExportService exports;

    Fixture(
            UserService users,
            TokenService tokens,
            Database database,
            JobRepository jobs,
            LeaseRepository leases,
            JobSettings settings,
            MeterRegistry metrics,
            @All List<JobHandler> handlers,
            MemoryService memories,
            ConversationService conversations,
            ExportService exports) {
        this.exports = exports;
        this.conversations = conversations;
        this.memories = memories;
        this.users = users;
        this.tokens = tokens;
        this.database = database;
        this.jobs = jobs;
        this.leases = leases;
        this.runner = new JobRunner(leases, settings, metrics, handlers);
    }

    /** A new user, with a person's token. */
    public Caller newUser() {
        users.bootstrap();
        Caller admin = tokens.findCaller("test-admin-token").orElseThrow();
        String name = "user-" + UUID.randomUUID().toString().substring(0, 8);
        return tokens.findCaller(users.add(admin, name).token()).orElseThrow();
    }

    public <T> T inTransaction(Supplier<T> work) {
        return database.inTransaction(work);
    }

    /** Accepts a write, runs every job that is due, and gives the write's job, which must have succeeded. */
    public Job run(Caller caller, Supplier<Job> accept) {
        Job accepted = inTransaction(accept);
        for (var due = claim(); due.isPresent(); due = claim()) {
            runner.run(due.get());
        }
        Job job = jobs.find(caller, accepted.id()).orElseThrow();
        assertThat(job.status()).as("%s", job.error()).isEqualTo(JobStatus.SUCCEEDED);
        return job;
    }

    /** A request record from JSON, written as the REST route takes it. */
    public static <T> T request(Class<T> type, String json) {
        return Json.read(json, type);
    }

    private Optional<LeaseRepository.Lease> claim() {
        return Stream.of(Lane.values())
                .flatMap(lane -> leases.claim(lane, 0, Duration.ofMinutes(5), WakeReason.POLL).stream())
                .findFirst();
    }

    /** Writes a memory through the gate, as {@code POST /memories} does. */
    public WriteResult remember(Caller caller, String json) {
        return run(caller, () -> memories.accept(caller, null, request(MemoryRequest.class, json)))
                .result(WriteResult.class)
                .orElseThrow();
    }

    /** Archives and indexes what the user said in one session. */
    public void say(Caller caller, String scope, String session, String... turns) {
        List<Map<String, String>> said = Stream.of(turns)
                .map(turn -> Map.of("role", "user", "content", turn))
                .toList();
        String json = Json.write(Map.of("scope", scope, "session_id", session, "turns", said));
        run(caller, () -> conversations.accept(caller, request(ConversationRequest.class, json)));
    }

    /** All that the caller's own space holds, as the lines of an export. */
    public String export(Caller caller) {
        Space space = caller.readable(Space.PERSONAL);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        assertDoesNotThrow(() -> exports.write(caller, space, null, exports.begin(caller, space), false, bytes));
        return bytes.toString(StandardCharsets.UTF_8);
    }

    /** The code of the error that the call must end in. */
    public static String refusal(Runnable call) {
        return assertThrows(CairnException.class, call::run).code();
    }
}
