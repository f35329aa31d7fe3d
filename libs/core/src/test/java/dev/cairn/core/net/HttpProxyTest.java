package dev.cairn.core.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URI;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HttpProxyTest {
    private static final URI HUB = URI.create("https://hub.example.test/model");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            https://hub.example.test      | ''                       | true
            http://hub.example.test       | ''                       | false
            https://localhost:11434       | ''                       | false
            https://127.0.0.2             | ''                       | false
            https://[::1]:11434           | ''                       | false
            https://host.docker.internal  | ''                       | false
            https://hub.example.test      | *                        | false
            https://hub.example.test      | other.test, Example.Test | false
            https://hub.example.test      | .example.test            | false
            https://hub.example.test      | *.example.test           | false
            https://hub.example.test      | ample.test,              | true
            https://hub.example.test      | example.test:443         | false
            https://hub.example.test:8443 | example.test:443         | true
            https://192.0.2.7             | 192.0.2.0/25             | false
            https://192.0.2.200           | 192.0.2.0/25             | true
            """)
    void followsTheSchemeAndTheExceptions(URI url, String exceptions, boolean proxied) throws IOException {
        assertThat(HttpProxy.of(url, Map.of("HTTPS_PROXY", "proxy.test:3128", "no_proxy", exceptions))
                        .isPresent())
                .isEqualTo(proxied);
    }

    @Test
    void readsAnEncodedPasswordAndNeverShowsIt() throws IOException {
        HttpProxy proxy = HttpProxy.of(
                        HUB, Map.of("https_proxy", "http://ann:p%40s+s@proxy.test:3128/", "HTTPS_PROXY", "other.test"))
                .orElseThrow();

        assertThat(proxy.authorization()).contains("Basic YW5uOnBAcytz");
        assertThat(proxy).hasToString("proxy.test:3128");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"socks5://ann:secret@proxy.test:1080", "ann:secret%@proxy.test", "ann:secret@proxy.test:99999"})
    void aValueThatCannotBeUsedIsNamed(String value) {
        assertThatThrownBy(() -> HttpProxy.of(HUB, Map.of("HTTPS_PROXY", value)))
                .hasMessageStartingWith("HTTPS_PROXY must")
                .hasMessageNotContaining("secret");
    }
}
