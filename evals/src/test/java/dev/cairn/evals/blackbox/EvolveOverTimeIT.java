package dev.cairn.evals.blackbox;

import static dev.cairn.evals.harness.Body.userTurn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Psql;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Stores that have aged. The database is used to move their dates back, and to see every row. */
@BlackBox
@Tag(BlackBox.STANDALONE)
class EvolveOverTimeIT {
    private static final String SCOPE = "repo:farm";
    private static final List<String> FACTS = List.of(
            "The north barn holds 40 bales of hay.",
            "Milking starts before sunrise in winter.",
            "The tractor needs new brake pads.",
            "Seed potatoes come from the island cooperative.",
            "The irrigation pump runs for 3 hours.",
            "Eggs are graded by weight and colour.");

    private Psql database;

    @BeforeEach
    void connect(Stack stack) throws IOException {
        database = new Psql(stack);
    }

    @Test
    void promotingAndRollingBackRestoresAnyStore(Stack stack) {
        Set<String> kinds = new HashSet<>();
        for (long seed = 1; seed <= 4; seed++) {
            User user = stack.newUser();
            Random random = new Random(seed);
            fill(user, random);
            String before = state(user);

            List<String> promoted = new ArrayList<>();
            evolve(user).at("result.proposals").forEach(proposal -> {
                if (proposal.path("status").asText().equals("promoted")) {
                    promoted.add(0, proposal.path("id").asText());
                    kinds.add(proposal.path("kind").asText());
                }
            });
            assertThat(state(user)).as("seed %d", seed).isNotEqualTo(before);
            promoted.forEach(id -> user.job("/proposals/" + id + "/rollback", Body.of()));

            assertThat(state(user)).as("seed %d", seed).isEqualTo(before);
        }
        assertThat(kinds).contains("merge", "lower", "archive", "recheck", "flag");
    }

    @Test
    void mergeKeepsEveryPieceOfEvidence(User ann) {
        ann.converse(SCOPE, "talk", userTurn(FACTS.get(0)), userTurn("Again: " + FACTS.get(0)));
        String kept = remember(ann, FACTS.get(0), "key", "a");
        cite(ann, kept, 1);
        cite(ann, remember(ann, FACTS.get(0), "key", "b"), 2);

        evolve(ann);

        assertThat(ann.get("/memories/" + kept).each("evidence", "line")).containsExactly("1", "2");
    }

    @Test
    void unusedMemoryIsLoweredThenArchivedAndTheExemptAreLeftAlone(User ann) {
        String unused = remember(ann, FACTS.get(0));
        String injected = remember(ann, FACTS.get(1), "kind", "profile");
        ann.post("/context", Body.of("scope", SCOPE)).expect(200);
        await().atMost(Stack.PATIENCE)
                .until(() -> !database.run("select 1 from memory_uses where memory_id = " + injected)
                        .isEmpty());
        List.of(
                        unused,
                        injected,
                        remember(ann, FACTS.get(2), "tier", "pinned"),
                        remember(ann, FACTS.get(3), "kind", "constraint"))
                .forEach(this::age);

        assertThat(evolve(ann).each("result.proposals", "kind")).containsExactly("lower");
        assertThat(ann.get("/memories/" + unused).text("confidence")).isEqualTo("0.3");
        assertThat(evolve(ann).at("result.proposals")).isEmpty();

        database.run("update proposals set decided_at = now() - interval '31 days' where space_id = " + space(ann));
        assertThat(evolve(ann).each("result.proposals", "kind")).containsExactly("archive");
        assertThat(ann.get("/memories?scope=" + SCOPE).each("items", "content"))
                .containsExactlyInAnyOrderElementsOf(FACTS.subList(1, 4));
    }

    /** Copies, near misses and lone facts, with any confidence, tier, evidence and age. */
    private void fill(User user, Random random) {
        user.converse(SCOPE, "talk", FACTS.stream().map(Body::userTurn).toArray(JsonNode[]::new));
        for (int count = 0; count < 10; count++) {
            int fact = random.nextInt(FACTS.size());
            String text = switch (random.nextInt(4)) {
                case 0 -> FACTS.get(fact).toLowerCase(Locale.ROOT);
                case 1 -> FACTS.get(fact).replaceAll("\\d+", "7");
                default -> FACTS.get(fact);
            };
            String id = remember(user, text, "key", "k" + count, "tier", random.nextInt(8) == 0 ? "pinned" : "normal");
            database.run(
                    "update memories set confidence = " + (3 + 3 * random.nextInt(3)) / 10.0 + " where id = " + id);
            if (random.nextBoolean()) {
                cite(user, id, 1 + random.nextInt(FACTS.size()));
            }
            if (random.nextInt(3) > 0) {
                age(id);
            }
        }
    }

    private String state(User user) {
        return database.run("""
                select to_jsonb(m) - 'examined_version' from memories m where space_id = %1$s order by id;
                select v, array(select e from evidence e where version_id = v.id order by turn_id)
                from memory_versions v where space_id = %1$s order by id;
                select r from reviews r where space_id = %1$s and status <> 'withdrawn' order by id;
                select id, terms from index_entries where space_id = %1$s order by id
                """.formatted(space(user)));
    }

    private void cite(User user, String memory, int line) {
        database.run("""
                insert into evidence select v.id, t.id, 0, 30 from memory_versions v, turns t
                where v.memory_id = %s and t.space_id = %s and t.line = %d
                """.formatted(memory, space(user), line));
    }

    private void age(String memory) {
        database.run("""
                update memories set verified_at = now() - interval '1 year' where id = %1$s;
                update memory_versions set valid_from = now() - interval '1 year' where memory_id = %1$s
                """.formatted(memory));
    }

    private static String space(User user) {
        return "(select s.id from spaces s join users u on u.id = s.owner_id where u.name = '" + user.name() + "')";
    }

    private static String remember(User user, String content, Object... more) {
        return user.remember(SCOPE, content, more).text("result.memory_id");
    }

    private static Reply evolve(User user) {
        return user.job("/evolve/runs", Body.of());
    }
}
