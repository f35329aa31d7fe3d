package dev.cairn.standalone;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.common.WithTestResource;
import io.quarkus.test.common.http.TestHTTPResource;
import io.quarkus.test.junit.QuarkusTest;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import org.junit.jupiter.api.Test;

/** The MCP extension has an origin check of its own, which knows nothing of CAIRN_PUBLIC_URL and must stay off. */
@QuarkusTest
@WithTestResource(StandaloneTestResource.class)
class PublicUrlTest {
    @TestHTTPResource("/mcp")
    URI mcp;

    @Test
    void mcpAdmitsThePublicOriginAndNoOther() throws Exception {
        assertThat(listToolsFrom("https://cairn.example.com").body()).contains("memory_search");
        assertThat(listToolsFrom("https://other.example.com").body()).contains("origin_not_allowed");
    }

    private HttpResponse<String> listToolsFrom(String origin) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(mcp)
                .version(HttpClient.Version.HTTP_1_1)
                .header("Authorization", "Bearer test-admin-token")
                .header("Origin", origin)
                .header("Content-Type", "application/json")
                .POST(BodyPublishers.ofString("{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"tools/list\"}"))
                .build();
        return HttpClient.newHttpClient().send(request, BodyHandlers.ofString());
    }
}
