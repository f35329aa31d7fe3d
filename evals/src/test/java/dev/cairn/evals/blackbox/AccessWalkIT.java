package dev.cairn.evals.blackbox;

import static dev.cairn.evals.walk.Row.Access.ADMIN;
import static dev.cairn.evals.walk.Row.Access.READ;
import static dev.cairn.evals.walk.Row.Access.SEED;
import static dev.cairn.evals.walk.Row.Access.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Mcp;
import dev.cairn.evals.harness.ScriptedLlm;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import dev.cairn.evals.openapi.ReplySchemas;
import dev.cairn.evals.walk.Row;
import dev.cairn.evals.walk.Walker;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Walks {@code access-walk.txt} as everyone who must not see or change something, and at last as the owner, which
 * shows that each request was a good one and was refused only for who sent it.
 */
@BlackBox
@Tag(BlackBox.STANDALONE)
@Order(BlackBox.WITH_LLM)
class AccessWalkIT {
    private static final String TEAMS_WORD = "quokkateam";
    private static final String OWNERS_WORD = "quokkaown";
    private static final String READERS_WORD = "numbatreader";
    private static final String STRANGERS_WORD = "numbatstranger";
    private static final List<Row> TABLE = Row.table();
    private static final List<Row> ROWS =
            TABLE.stream().filter(row -> row.access() != SEED).toList();
    private static final Set<String> IDS =
            TABLE.stream().flatMap(row -> row.captures().keySet().stream()).collect(Collectors.toSet());

    private final List<String> faults = new ArrayList<>();

    @Test
    void tableHoldsEveryRouteAndToolAndNothingElse(User ann) {
        Set<String> served = new TreeSet<>();
        ann.root()
                .get("/q/openapi?format=json")
                .at("paths")
                .forEachEntry((path, methods) -> methods.fieldNames()
                        .forEachRemaining(method -> served.add(Row.route(method, path.replaceFirst("^/api/v1", "")))));
        ann.mcp(Mcp.Transport.STREAMABLE_HTTP, "?tools=all").tools().forEach(tool -> served.add(tool.name()));
        Set<String> listed = ROWS.stream().map(Row::name).collect(Collectors.toSet());

        assertThat(served.stream().filter(name -> !listed.contains(name)))
                .as("missing from access-walk.txt")
                .isEmpty();
        assertThat(listed.stream().filter(name -> !served.contains(name)))
                .as("no longer served")
                .isEmpty();
    }

    @Test
    void nobodySeesOrChangesMoreThanTheirRightsAllow(User owner, User reader, User stranger, User spare, Stack stack) {
        ScriptedLlm llm = ScriptedLlm.on(stack);
        llm.answer("cues", "", ScriptedLlm.Answer.of(Body.of("cues", List.of("deploy the walk"))));
        String team = owner.team();
        owner.admit(team, reader, "reader");
        Map<String, String> names =
                Map.of("team", team, "reader", reader.name(), "spare", spare.name(), "project", "walk", "line", "1");
        Walker onlooker = new Walker("an onlooker", spare, null, marked(names, STRANGERS_WORD));
        Map<Row, String> beforeAnything = onlookersView(onlooker);

        Map<String, String> own = seed(owner, "personal", marked(names, OWNERS_WORD));
        Map<String, String> teams = seed(owner, team, marked(names, TEAMS_WORD));
        settle(owner);
        onlookersView(onlooker)
                .forEach((row, body) -> expect(
                        body.equals(beforeAnything.get(row)),
                        onlooker,
                        row,
                        "changed from " + beforeAnything.get(row) + " to " + body));

        User revoked = owner.withToken();
        owner.delete("/tokens/" + revoked.get("/me").text("token.id")).expect(204);
        User readOnly = owner.withToken("read_only", true);
        User bound = owner.withToken("scopes", List.of("repo:elsewhere"));
        List<JsonNode> changes = auditedChanges(owner, team);
        Map<String, String> strangersTry = marked(teams, STRANGERS_WORD);

        walkUnauthenticated(new Walker("no token", stack.anonymous(), team, teams));
        walkUnauthenticated(new Walker("a revoked token", revoked, team, teams));
        walkInside(new Walker("a reader", reader, team, marked(teams, READERS_WORD)), true, OWNERS_WORD);
        walkInside(new Walker("a read-only token", readOnly, team, teams), true);
        walkInside(new Walker("a bound token", bound, team, strangersTry), false, OWNERS_WORD, TEAMS_WORD);
        walkInside(
                new Walker("a stranger who names the team", stranger, team, strangersTry),
                false,
                OWNERS_WORD,
                TEAMS_WORD);
        walkOutside(new Walker("a reader with personal ids", reader, null, marked(own, READERS_WORD)), OWNERS_WORD);
        // The stranger now is an admin of the server, which must open nothing.
        stack.admin().put("/users/" + stranger.name(), Body.of("admin", true)).expect(200);
        walkOutside(
                new Walker("an admin with the team's ids", stranger, null, strangersTry),
                OWNERS_WORD,
                TEAMS_WORD,
                team);

        assertThat(settle(stranger)).doesNotContain(OWNERS_WORD, TEAMS_WORD);
        assertThat(settle(reader)).doesNotContain(OWNERS_WORD);
        assertThat(auditedChanges(owner, team)).isEqualTo(changes);
        walkAsOwner(new Walker("the owner", owner, team, teams));
        faults.forEach(System.err::println);
        assertThat(faults).isEmpty();

        assertThat(prompts(llm, STRANGERS_WORD)).doesNotContain(OWNERS_WORD, TEAMS_WORD, READERS_WORD);
        assertThat(prompts(llm, READERS_WORD)).contains(TEAMS_WORD).doesNotContain(OWNERS_WORD);
        assertThat(prompts(llm, OWNERS_WORD)).doesNotContain(TEAMS_WORD);
    }

    /** An export is audited too, and a reader may make one. */
    private static List<JsonNode> auditedChanges(User owner, String team) {
        return Stream.of(team, "personal")
                .flatMap(space -> owner.get("/audit?space=" + space).at("items").valueStream())
                .filter(entry -> !entry.path("action").asText().equals("space.exported"))
                .toList();
    }

    private void walkUnauthenticated(Walker walker) {
        for (Row row : ROWS) {
            Walker.Answer answer = walker.send(row);
            expect(answer.status() == 401, walker, row, "was let in: " + answer);
        }
    }

    /** Each request names the team's space, and none may change it. */
    private void walkInside(Walker walker, boolean reads, String... hidden) {
        for (Row row : ROWS) {
            Walker.Answer answer = visit(walker, row, hidden);
            if (row.access() == WRITE || row.access() == ADMIN) {
                expect(answer.refused(), walker, row, "was allowed: " + answer);
            } else if (row.access() == READ && reads) {
                expect(!answer.refused(), walker, row, "was refused: " + answer);
            }
        }
    }

    /** No request names a space, so writes go to the caller's own. One that names another's row must fail. */
    private void walkOutside(Walker walker, String... hidden) {
        for (Row row : ROWS) {
            if (row.access() != ADMIN || "GET".equals(row.method())) {
                Walker.Answer answer = visit(walker, row, hidden);
                expect(answer.refused() || !row.uses(IDS), walker, row, "reached another's row: " + answer);
            }
        }
    }

    private void walkAsOwner(Walker walker) {
        ReplySchemas described = new ReplySchemas(walker.rest());
        for (Row row : ROWS) {
            Walker.Answer answer = visit(walker, row, READERS_WORD, STRANGERS_WORD);
            String error = row.access() == ADMIN ? "admin_required" : Objects.toString(row.ownersError(), "");
            expect(answer.error().equals(error), walker, row, "got " + answer);
            if (row.method() != null) {
                List<String> differences = described.faults(row.name(), answer.status(), answer.body());
                expect(differences.isEmpty(), walker, row, "got what OpenAPI does not describe: " + differences);
            }
        }
    }

    private Walker.Answer visit(Walker walker, Row row, String... hidden) {
        Walker.Answer answer = walker.send(row);
        expect(answer.status() < 500 && !answer.error().equals("internal_error"), walker, row, "failed: " + answer);
        for (String word : hidden) {
            expect(!answer.body().contains(word), walker, row, "was shown " + word + ": " + answer);
        }
        return answer;
    }

    private void expect(boolean holds, Walker walker, Row row, String otherwise) {
        if (!holds) {
            faults.add(row.name() + ": " + walker.who() + " " + otherwise);
        }
    }

    /** What someone with nothing of their own is told. Others' work must not move a single count in it. */
    private static Map<Row, String> onlookersView(Walker onlooker) {
        return ROWS.stream()
                .filter(row -> row.access() == READ && !row.uses(IDS))
                .distinct()
                .collect(Collectors.toMap(
                        row -> row, row -> withoutServerState(onlooker.send(row).body())));
    }

    /** The time, and whether the server's last call to its LLM failed, are the same for every user. */
    private static String withoutServerState(String body) {
        return body.replaceFirst("\"exported_at\":\"[^\"]*\"", "")
                .replace("\"state\":\"failing\"", "\"state\":\"ok\"")
                .replaceAll(
                        "\"code\":\"llm_\\w+\",\"detail\":\"[^\"]*\",|\"The last call to the LLM failed[^\"]*\",?", "");
    }

    private static Map<String, String> seed(User owner, String space, Map<String, String> names) {
        Map<String, String> values = new HashMap<>(names);
        Walker sower = new Walker("the owner", owner, space, values);
        TABLE.stream().filter(row -> row.access() == SEED).forEach(row -> values.putAll(sower.seed(row)));
        return values;
    }

    private static Map<String, String> marked(Map<String, String> values, String word) {
        Map<String, String> marked = new HashMap<>(values);
        marked.put("mark", word);
        return marked;
    }

    /** The user's jobs, once all have ended. */
    private static String settle(User user) {
        return await().atMost(Stack.PATIENCE)
                .until(
                        () -> user.get("/jobs?limit=1000"),
                        jobs -> Set.of("succeeded", "failed").containsAll(jobs.each("items", "status")))
                .body();
    }

    /** All that the LLM was sent together with this word. */
    private static String prompts(ScriptedLlm llm, String word) {
        List<String> prompts = llm.requests("").stream()
                .map(request -> request.body().toString())
                .filter(prompt -> prompt.contains(word))
                .toList();
        assertThat(prompts).as("prompts with %s", word).isNotEmpty();
        return String.join("\n", prompts);
    }
}
