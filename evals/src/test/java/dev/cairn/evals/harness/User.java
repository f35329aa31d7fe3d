package dev.cairn.evals.harness;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Someone with a token. The shorthands expect success; use the plain HTTP methods to test a refusal. */
public final class User extends Rest {
    private final Stack stack;
    private final String name;
    private final String token;

    User(Stack stack, String name, String token) {
        super(stack.url(), Map.of("Authorization", "Bearer " + token));
        this.stack = stack;
        this.name = name;
        this.token = token;
    }

    public String name() {
        return name;
    }

    public String token() {
        return token;
    }

    /** The same user, with a new token of an agent. */
    public User agent() {
        return withToken("kind", "agent");
    }

    /** The same user, with a new token of a person; {@code limits} are such as {@code "read_only", true}. */
    public User withToken(Object... limits) {
        Reply made = post("/tokens", Body.of("name", "test", "kind", "person").setAll(Body.of(limits)));
        return stack.as(name, made.expect(201).text("token"));
    }

    /** Makes a team space with this user as its admin, and returns its name. */
    public String team() {
        return post(
                        "/spaces",
                        Body.of("name", "team-" + UUID.randomUUID().toString().substring(0, 8)))
                .expect(201)
                .text("name");
    }

    public void admit(String team, User member, String role) {
        put("/spaces/" + team + "/members/" + member.name(), Body.of("role", role))
                .expect(200);
        member.post("/spaces/" + team + "/acceptance", Body.of()).expect(200);
    }

    /** Posts to a route that makes a job, and returns the job once it has succeeded. */
    public Reply job(String path, Object body) {
        return succeeded(post(path + "?wait=60", body));
    }

    /** Waits for the job in a reply to succeed. */
    public Reply succeeded(Reply accepted) {
        Reply job = accepted.status() == 202 ? get("/jobs/" + accepted.text("job_id") + "?wait=60") : accepted;
        if (!job.expect(200).text("status").equals("succeeded")) {
            throw new AssertionError("Expected the job to succeed, but " + job);
        }
        return job;
    }

    /** Writes a memory; {@code more} are further names and values, such as {@code "key", "db"}. */
    public Reply remember(String scope, String content, Object... more) {
        return job("/memories", Body.of(more).put("scope", scope).put("content", content));
    }

    public Reply converse(String scope, String sessionId, JsonNode... turns) {
        return job("/conversations", Body.of("scope", scope, "session_id", sessionId, "turns", turns));
    }

    public Reply converseAt(String scope, String sessionId, Instant at, JsonNode... turns) {
        return job(
                "/conversations",
                Body.of("scope", scope, "session_id", sessionId, "occurred_at", at, "turns", List.of(turns)));
    }

    public Reply search(String scope, String query, Object... more) {
        return post("/search", Body.of(more).put("scope", scope).put("query", query))
                .expect(200);
    }

    /** The text of each hit, in rank order. */
    public List<String> found(String scope, String query, Object... more) {
        return search(scope, query, more).each("hits", "text");
    }

    /** An MCP client on Streamable HTTP, closed when the test ends. */
    public Mcp mcp() {
        return mcp(Mcp.Transport.STREAMABLE_HTTP, "");
    }

    /** The same on either transport; {@code query} is empty or such as {@code ?tools=all}. */
    public Mcp mcp(Mcp.Transport transport, String query) {
        return new Mcp(stack.url(), token, transport, query);
    }

    /** The launcher, with this user's token. */
    public Cli cli() {
        return stack.cli().with(Map.of("CAIRN_TOKEN", token));
    }
}
