package dev.cairn.evals.harness;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.json.Json;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientSseClientTransport;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.client.transport.customizer.McpSyncHttpClientRequestCustomizer;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.TextContent;
import io.modelcontextprotocol.spec.McpSchema.Tool;
import java.net.URI;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The official MCP SDK's client, connected. Arguments are names and values in turn. */
public final class Mcp {
    private static final List<McpSyncClient> OPEN = new ArrayList<>();

    private final McpSyncClient client;

    public enum Transport {
        STREAMABLE_HTTP,
        SSE
    }

    /** The JSON object in a result's one text item. */
    public record Result(JsonNode json) implements Document {}

    Mcp(URI server, String token, Transport transport, String query) {
        this(connect(server, token, transport, query));
    }

    /** Over stdio, to a command that the client starts. */
    Mcp(ProcessBuilder command) {
        this(
                new StdioClientTransport(
                        ServerParameters.builder(command.command().get(0))
                                .args(command.command()
                                        .subList(1, command.command().size()))
                                .env(command.environment())
                                .build(),
                        McpJsonDefaults.getMapper()) {
                    @Override
                    protected ProcessBuilder getProcessBuilder() {
                        return command;
                    }
                });
    }

    private Mcp(McpClientTransport transport) {
        client = McpClient.sync(transport)
                .requestTimeout(Stack.PATIENCE)
                .initializationTimeout(Stack.PATIENCE)
                .build();
        OPEN.add(client);
        client.initialize();
    }

    static void closeAll() {
        OPEN.forEach(McpSyncClient::close);
        OPEN.clear();
    }

    public McpSyncClient client() {
        return client;
    }

    public List<Tool> tools() {
        return client.listTools().tools();
    }

    public Result call(String tool, Object... arguments) {
        return new Result(Json.read(text(tool, arguments, false), JsonNode.class));
    }

    /** Expects the call to fail, and returns what it says. */
    public String error(String tool, Object... arguments) {
        return text(tool, arguments, true);
    }

    private String text(String tool, Object[] namesAndValues, boolean error) {
        Map<String, Object> arguments = new LinkedHashMap<>();
        Body.of(namesAndValues).forEachEntry(arguments::put);
        CallToolResult result = client.callTool(new CallToolRequest(tool, arguments));
        if (Boolean.TRUE.equals(result.isError()) != error || result.content().size() != 1) {
            throw new AssertionError("Expected one item with isError " + error + ", but " + tool + " gave " + result);
        }
        return ((TextContent) result.content().get(0)).text();
    }

    private static McpClientTransport connect(URI server, String token, Transport transport, String query) {
        McpSyncHttpClientRequestCustomizer bearer =
                (request, method, uri, body, context) -> request.header("Authorization", "Bearer " + token);
        return switch (transport) {
            case STREAMABLE_HTTP ->
                HttpClientStreamableHttpTransport.builder(server.toString())
                        .endpoint("/mcp" + query)
                        .httpRequestCustomizer(bearer)
                        .build();
            case SSE ->
                HttpClientSseClientTransport.builder(server.toString())
                        .sseEndpoint("/mcp/sse" + query)
                        .httpRequestCustomizer(bearer)
                        .build();
        };
    }
}
