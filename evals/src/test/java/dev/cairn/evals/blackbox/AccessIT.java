package dev.cairn.evals.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.Rest;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@BlackBox
class AccessIT {
    private record Route(String method, String path) {}

    /** The routes come from the server's own description, so a new one is covered without being named here. */
    @Test
    void noRouteAnswersWithoutAValidToken(Stack stack) {
        List<Route> routes = new ArrayList<>(List.of(
                new Route("POST", "/mcp"),
                new Route("GET", "/mcp/sse"),
                new Route("GET", "/q/metrics"),
                new Route("GET", "/q/openapi")));
        stack.admin().root().get("/q/openapi?format=json").at("paths").forEachEntry((path, methods) -> {
            if (path.startsWith("/api/")) {
                methods.fieldNames()
                        .forEachRemaining(method -> routes.add(
                                new Route(method.toUpperCase(Locale.ROOT), path.replaceAll("\\{[^}]+}", "1"))));
            }
        });

        assertThat(routes).contains(new Route("POST", "/api/v1/search"), new Route("GET", "/api/v1/jobs/1"));
        for (Rest caller : List.of(stack.anonymous(), stack.as("nobody", "not-a-token"))) {
            for (Route route : routes) {
                caller.root().send(route.method(), route.path(), null).problem(401);
            }
        }
    }

    @Test
    void onlyAnAdminAddsUsersAndReadsMetrics(User ann, Stack stack) {
        ann.post("/users", Body.of("name", "mallory")).problem(403);
        ann.root().get("/q/metrics").problem(403);

        assertThat(stack.admin().root().get("/q/metrics").expect(200).body()).contains("jvm_memory_used_bytes");
        assertThat(stack.admin().post("/users", Body.of("name", ann.name())).problem(409))
                .isNotBlank();
    }

    @Test
    void healthNeedsNoToken(Stack stack) {
        assertThat(List.of("/q/health/live", "/q/health/ready"))
                .map(path -> stack.anonymous().root().get(path).expect(200).text("status"))
                .containsOnly("UP");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/api/v1/status", "/mcp", "/mcp/sse"})
    void foreignHostOrOriginIsRefusedWithTheSettingThatWouldAllowIt(String path, User ann) {
        assertThat(ann.root().header("Host", "cairn.example.com").get(path).problem(403))
                .contains("CAIRN_PUBLIC_URL");
        assertThat(ann.root()
                        .header("Origin", "https://cairn.example.com")
                        .get(path)
                        .problem(403))
                .contains("CAIRN_PUBLIC_URL");
    }

    @Test
    void serversOwnNamesAreAccepted(User ann, Stack stack) {
        String local = "localhost:" + stack.url().getPort();

        assertThat(ann.header("Host", local)
                        .header("Origin", "http://" + local)
                        .get("/status")
                        .status())
                .isEqualTo(200);
    }

    @Test
    void oneUserSeesNothingOfAnother(User ann, User bob, Stack stack) {
        Reply job = ann.remember("global", "The launch code name is Bluebird.", "key", "launch");
        ann.job(
                "/conversations",
                Body.of(
                        "scope",
                        "repo:launch",
                        "source",
                        "test",
                        "session_id",
                        "s",
                        "turns",
                        List.of(Body.userTurn("Bluebird launches in May."))));

        for (User other : List.of(bob, stack.admin())) {
            assertThat(other.search("*", "Bluebird launch").each("hits", "text"))
                    .noneMatch(text -> text.contains("Bluebird"));
            other.get("/jobs/" + job.text("job_id")).problem(404);
        }
        assertThat(bob.get("/jobs").each("items", "job_id")).isEmpty();
        assertThat(bob.mcp()
                        .call("memory_archive_read", "source", "test", "session_id", "s")
                        .text("status"))
                .isEqualTo("not_found");
        assertThat(bob.remember("global", "The launch code name is Redwing.", "key", "launch")
                        .text("result.outcome"))
                .isEqualTo("added");
        assertThat(ann.found("global", "launch code name")).containsExactly("The launch code name is Bluebird.");
    }

    @Test
    void agentsTokenSharesItsOwnersMemory(User ann) {
        ann.agent().remember("global", "The team stand-up is at half past nine.");

        assertThat(ann.found("global", "stand-up")).containsExactly("The team stand-up is at half past nine.");
    }

    @Test
    void unknownSpaceIsNotFound(User ann) {
        Reply reply = ann.post("/search", Body.of("scope", "global", "query", "anything", "space", "no-such-space"));

        assertThat(reply.problem(404)).containsIgnoringCase("space");
    }
}
