package dev.cairn.evals.malformed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.core.json.Json;
import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.Rest;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import dev.cairn.evals.http.LoopbackService;
import dev.cairn.evals.scratch.Pause;
import dev.cairn.evals.walk.Row;
import dev.cairn.evals.walk.Walker;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Breaks the good requests of {@code access-walk.txt}, which holds every route and tool, and the console's own forms.
 * Any answer will do but a server error, at once or in the job that the request made.
 */
@BlackBox
@Tag(BlackBox.STANDALONE)
class MalformedRequestsIT {
    private static final int QUOTED_CHARS = 600;
    private static final List<String> METHODS = List.of(
            "initialize",
            "ping",
            "tools/list",
            "tools/call",
            "prompts/get",
            "resources/read",
            "logging/setLevel",
            "completion/complete");

    private final LoopbackService receiver =
            new LoopbackService("/hook", request -> new LoopbackService.Raw(200, "{}"));
    private final List<String> faults = new ArrayList<>();
    private final Map<Integer, Integer> statuses = new HashMap<>();
    private User owner;
    private User admin;
    private Walker walker;

    @BeforeEach
    void users(User ann, User bob) {
        owner = ann;
        admin = bob;
    }

    private void seed(Stack stack) {
        stack.admin().put("/users/" + admin.name(), Body.of("admin", true)).expect(200);
        String team = owner.team();
        owner.admit(team, admin, "admin");
        Map<String, String> values = new HashMap<>(Map.of(
                "team", team, "spare", stack.newUser().name(), "project", "walk", "line", "1", "mark", "wombat"));
        walker = new Walker("the owner", owner, team, values);
        Row.table().stream()
                .filter(row -> row.access() == Row.Access.SEED)
                .forEach(row -> values.putAll(walker.seed(row)));
    }

    @AfterEach
    void noRequestOrJobFailedOnTheServersSide() {
        receiver.close();
        for (User user : List.of(owner, admin)) {
            // A request may have turned the user's own model on, and no host is there to answer.
            await().atMost(Stack.PATIENCE)
                    .until(() -> jobs(user, "queued", "running")
                            .allMatch(job -> job.at("/error/code").asText().equals("waiting_for_own_model")));
            jobs(user, "retrying", "failed")
                    .filter(job -> job.path("error").toString().contains("internal"))
                    .forEach(job -> faults.add(job.toString()));
        }
        System.out.println("Answers to malformed requests, by status: " + statuses);
        faults.forEach(System.err::println);
        assertThat(faults.size()).as("server errors, listed above").isZero();
        assertThat(statuses).as("both refused and carried out").containsKeys(200, 400);
    }

    @Test
    void routesAndTools(Stack stack) {
        seed(stack);
        JsonNode openApi = owner.root().get("/q/openapi?format=json").json();
        Map<String, JsonNode> operations = new HashMap<>();
        openApi.path("paths")
                .forEachEntry((path, methods) -> methods.forEachEntry((method, operation) ->
                        operations.put(Row.route(method, path.replaceFirst("^/api/v1", "")), operation)));
        Map<String, JsonNode> tools = rpc("tools/list", Body.of())
                .at("result.tools")
                .valueStream()
                .collect(Collectors.toMap(tool -> tool.path("name").asText(), tool -> tool.path("inputSchema")));
        BrokenBodies bodies = new BrokenBodies(openApi);

        for (Row row : Row.table()) {
            if (row.method() == null) {
                bodies.of(row.name(), good(row).put("space", walker.space()), tools.get(row.name()))
                        .forEach(arguments ->
                                rpc("tools/call", Body.of("name", row.name()).set("arguments", arguments)));
            } else if (row.access() != Row.Access.SEED) {
                route(row, operations.get(row.name()), bodies);
            }
        }
    }

    @Test
    void protocolMessages() {
        ObjectNode parameters = Json.read("""
    {"name":"memory_status", "cursor":"", "uri":"walk", "level":"info", "_meta":{"progressToken":1},
     "ref":{"type":"ref/prompt", "name":"a"}, "argument":{"name":"a", "value":"b"}, "protocolVersion":"2025-06-18",
     "capabilities":{"roots":{"listChanged":true}}, "clientInfo":{"name":"a", "version":"1", "title":"A", "icons":[{"src":"a"}]}}
    """, ObjectNode.class);
        for (String method : METHODS) {
            new BrokenBodies(Body.of())
                    .of(method, message(method, parameters), Body.of())
                    .forEach(message -> send(owner.root(), "POST", "/mcp", message.toString()));
            send(owner.root(), "POST", "/mcp", message(method, Body.of()).toString());
            send(owner.root(), "POST", "/mcp", "[" + message(method, Body.of()) + ", 7]");
        }
        BadValues.BODIES.forEach(body -> send(owner.root(), "POST", "/mcp", body));
    }

    @Test
    void consolePagesAndForms(Stack stack) {
        seed(stack);
        URI link =
                URI.create(admin.post("/sign-in-links", Body.of()).expect(201).text("url"));
        Rest visitor = stack.anonymous().root();
        String session =
                cookies(visitor.header("Sec-Fetch-Site", "none").get(link.getRawPath() + "?" + link.getRawQuery()));
        Rest browser = visitor.header("Cookie", session).header("Content-Type", "application/x-www-form-urlencoded");
        Map<String, String> typed =
                new HashMap<>(Map.of("url", receiver.url() + "/hook", "scope", "repo:walk", "name", "ramble"));
        Stream.of("content", "q", "phrases", "markdown", "samples", "note", "description")
                .forEach(field -> typed.put(field, "We deploy the walk on Tuesdays."));
        List<ConsoleMap.Request> requests = new ConsoleMap(browser, walker.space(), typed).requests();
        assertThat(requests.stream().filter(ConsoleMap.Request::post)).hasSizeGreaterThan(25);

        for (ConsoleMap.Request request : requests) {
            if (request.path().equals("/sign-out") || request.path().endsWith("/revocation")) {
                continue;
            }
            Set<String> fields = new TreeSet<>(request.fields().keySet());
            fields.addAll(request.post() ? List.of() : List.of("cursor", "space"));
            fields.remove("csrf");
            List<ConsoleMap.Request> broken = new ArrayList<>();
            for (String field : fields) {
                BadValues.at(request.route() + field, BadValues.ENCODED)
                        .forEach(value -> broken.add(request.with(field, value)));
            }
            for (String value : BadValues.at(request.route(), BadValues.ENCODED)) {
                broken.add(request.at(request.path().replaceFirst("/(walk|[^/]*\\d[^/]*)", "/" + value)));
            }
            broken.forEach(each -> send(
                    browser,
                    each.post() ? "POST" : "GET",
                    each.post() ? each.path() : each.path() + "?" + each.query(),
                    each.post() ? each.query() : null));
        }
        browser.get("/memories").expect(200);
    }

    private void route(Row row, JsonNode operation, BrokenBodies bodies) {
        Rest caller = row.access() == Row.Access.ADMIN ? admin : owner;
        String query = (row.target().contains("?") ? "&" : "?") + "space=" + walker.space();
        String target = walker.fill(row.target()) + query;
        ObjectNode good = good(row);
        String body = row.json().isEmpty() ? null : good.toString();
        for (String name : walker.values().keySet()) {
            if (row.target().contains("{" + name + "}")) {
                for (String value : BadValues.at(row.name() + name, BadValues.ENCODED)) {
                    send(
                            caller,
                            row.method(),
                            walker.fill(row.target().replace("{" + name + "}", value)) + query,
                            body);
                }
            }
        }
        if (operation.has("requestBody")) {
            bodies.of(row.name(), good, operation.at("/requestBody/content/application~1json/schema"))
                    .forEach(broken -> send(caller, row.method(), target, broken.toString()));
            BadValues.at(row.name(), BadValues.BODIES).forEach(broken -> send(caller, row.method(), target, broken));
        }
        for (JsonNode parameter : operation.path("parameters")) {
            String name = parameter.path("name").asText();
            for (String value : BadValues.at(row.name() + name, BadValues.ENCODED)) {
                if (parameter.path("in").asText().equals("query")) {
                    send(caller, row.method(), target.replace("?", "?" + name + "=" + value + "&"), body);
                } else if (parameter.path("in").asText().equals("header")) {
                    send(caller.header(name, value), row.method(), target, body);
                }
            }
        }
    }

    private ObjectNode good(Row row) {
        ObjectNode good = Json.read(row.json().isEmpty() ? "{}" : walker.fill(row.json()), ObjectNode.class);
        return good.has("url") ? good.put("url", receiver.url() + "/hook") : good;
    }

    private Reply rpc(String method, JsonNode parameters) {
        return send(
                owner.root(),
                "POST",
                "/mcp?tools=all",
                message(method, parameters).toString());
    }

    private Reply send(Rest caller, String method, String path, String body) {
        Reply reply = caller.send(method, path, body);
        while (reply.status() == 429) {
            Pause.of(Duration.ofSeconds(Long.parseLong(reply.header("Retry-After"))));
            reply = caller.send(method, path, body);
        }
        statuses.merge(reply.status(), 1, Integer::sum);
        // A tool's failure, and JSON-RPC's own internal error, travel in a 200.
        if (reply.status() >= 500
                || reply.body().contains("internal_error")
                || reply.body().contains("\"code\":-32603")) {
            faults.add(quoted(reply.request()) + " " + quoted(String.valueOf(body)) + " -> " + reply.status());
        }
        return reply;
    }

    private static ObjectNode message(String method, JsonNode parameters) {
        return Body.of("jsonrpc", "2.0", "id", 1, "method", method).set("params", parameters);
    }

    private static Stream<JsonNode> jobs(User user, String... states) {
        return Stream.of(states)
                .flatMap(state -> user.get("/jobs?limit=1000&status=" + state)
                        .expect(200)
                        .at("items")
                        .valueStream());
    }

    private static String cookies(Reply reply) {
        return reply.headers().allValues("Set-Cookie").stream()
                .map(cookie -> cookie.replaceFirst(";.*", ""))
                .collect(Collectors.joining("; "));
    }

    private static String quoted(String text) {
        String brief = text.replaceAll("([a-z]{10})[a-z]{100,}", "$1…");
        return brief.substring(0, Math.min(brief.length(), QUOTED_CHARS));
    }
}
