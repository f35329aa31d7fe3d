package dev.cairn.evals.harness;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.json.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** What the official TypeScript MCP client got by signing in: {@code access_token}, and {@code status} or {@code error}. */
public record Connector(JsonNode json) implements Document {
    /** What the user does with the page that the client opens. */
    public interface Visit {
        void open(String page) throws IOException, InterruptedException;
    }

    public static Connector signIn(Stack stack, String path, Visit user) throws IOException, InterruptedException {
        Prerequisite.node("the tests of an MCP client's sign-in");
        Process client = new ProcessBuilder("mcp/run", "sign-in", stack.url() + path)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        // The first run installs the client.
        CompletableFuture.delayedExecutor(10, TimeUnit.MINUTES).execute(client::destroy);
        try (BufferedReader printed = client.inputReader(StandardCharsets.UTF_8)) {
            user.open(next(printed).path("page").asText());
            return new Connector(next(printed));
        } finally {
            client.destroy();
        }
    }

    private static JsonNode next(BufferedReader printed) throws IOException {
        String line = printed.readLine();
        if (line == null) {
            throw new AssertionError("The MCP client ended early; its error is above.");
        }
        return Json.read(line, JsonNode.class);
    }
}
