package dev.cairn.models.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cairn.models.LoopbackProxy;
import dev.langchain4j.http.client.HttpMethod;
import dev.langchain4j.http.client.HttpRequest;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelHttpClientTest {
    @Test
    void requestGoesThroughTheProxyWithBothLogins() throws IOException {
        try (LoopbackProxy proxy = new LoopbackProxy(200, "{}")) {
            assertThat(post("http://llm.test/v1", proxy)).isEqualTo("{}");
            assertThat(proxy.requests().get(0))
                    .startsWith("POST http://llm.test/v1/chat/completions")
                    .contains("Proxy-Authorization: Basic YW5uOnNlY3JldA==", "Authorization: Bearer key");
        }
    }

    @ParameterizedTest
    @CsvSource({"http,403", "http,407", "https,403", "https,407"})
    void proxysRefusalIsNotTakenForTheEndpointsAnswer(String scheme, int status) throws IOException {
        try (LoopbackProxy proxy = new LoopbackProxy(status, "Blocked")) {
            assertThatThrownBy(() -> post(scheme + "://llm.test/v1", proxy))
                    .cause()
                    .isInstanceOfSatisfying(
                            ModelHttpClient.ProxyRefusal.class,
                            refusal -> assertThat(refusal.status()).isEqualTo(status));
            assertThat(proxy.requests()).hasSize(1);
        }
    }

    private static String post(String baseUrl, LoopbackProxy proxy) {
        return new ModelHttpClient(baseUrl, "chat/completions", proxy.environment())
                .transport(Duration.ofMinutes(1), ModelHttpClient.Reply::body)
                .build()
                .execute(HttpRequest.builder()
                        .method(HttpMethod.POST)
                        .url(baseUrl)
                        .addHeader("Authorization", "Bearer key")
                        .body("{}")
                        .build())
                .body();
    }
}
