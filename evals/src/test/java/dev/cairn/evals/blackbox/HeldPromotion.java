package dev.cairn.evals.blackbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Psql;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** A merge of three memories that has archived the second and waits for the third, so that a kill lands inside it. */
final class HeldPromotion {
    private static final String SCOPE = "agent:tides";

    private final User user;
    private final Psql database;
    private final List<String> ids;
    private final String proposal;
    private final Closeable lock;
    private final Reply job;

    HeldPromotion(User user, Stack stack) throws IOException {
        this.user = user;
        database = new Psql(stack);
        ids = Stream.of("a", "b", "c")
                .map(key -> user.remember(SCOPE, "The tide table is reprinted each spring.", "key", key))
                .map(written -> written.text("result.memory_id"))
                .toList();
        proposal = user.job("/evolve/runs", Body.of("scope", SCOPE, "dry_run", true))
                .text("result.proposals.0.id");
        lock = database.hold("select id from memories where id = " + ids.get(2) + " for no key update");
        job = user.post("/proposals/" + proposal + "/promotion", Body.of()).expect(202);
        await("the promotion to write the second memory")
                .atMost(Stack.PATIENCE)
                .until(() -> database.run("select id from memories where id = " + ids.get(1) + " for share skip locked")
                        .isEmpty());
    }

    void expectNoneOfIt() throws IOException {
        lock.close();
        assertThat(state()).isEqualTo("active,active,active|proposed|0");
    }

    void expectAllOfIt() {
        assertThat(user.succeeded(job).text("result.status")).isEqualTo("promoted");
        assertThat(state()).isEqualTo("active,archived,archived|promoted|2");
    }

    /** The memories' statuses, the proposal's, and how many archivings the audit log has. */
    private String state() {
        return database.run("""
                select string_agg(status, ',' order by id), (select status from proposals where id = %s),
                       (select count(*) from audit_entries where action = 'memory.archived' and subject in ('%s'))
                from memories where id in (%s)
                """.formatted(proposal, String.join("','", ids), String.join(",", ids)));
    }
}
