package dev.cairn.formats.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EndpointTest {
    @TempDir
    Path home;

    @BeforeEach
    void serverWasStartedOnPort9000() throws IOException {
        Files.writeString(home.resolve(Settings.SECRETS_FILE), "CAIRN_ADMIN_TOKEN=admin-token\n");
        Files.writeString(home.resolve(Settings.SERVER_FILE), "CAIRN_URL=http://127.0.0.1:9000\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "http://127.0.0.1:9000/", "http://localhost:9000"})
    void localServerIsShownTheAdminToken(String url) {
        Endpoint endpoint = endpoint(url, "");

        assertThat(endpoint.token()).isEqualTo("admin-token");
        assertThat(endpoint.api("/status")).hasPort(9000).hasPath("/api/v1/status");
        assertThat(endpoint.toString()).doesNotContain("admin-token");
    }

    @ParameterizedTest
    @ValueSource(strings = {"https://cairn.example.com", "http://127.0.0.1:9001", "http://localhost.example.com:9000"})
    void anyOtherServerNeedsItsOwnToken(String url) {
        assertThatThrownBy(() -> endpoint(url, "")).hasMessageContaining("Set CAIRN_TOKEN");
        assertThat(endpoint(url, "mine").token()).isEqualTo("mine");
    }

    @ParameterizedTest
    @ValueSource(strings = {"cairn.example.com", "localhost:9000", "ftp://example.com", "http://a b", "http://a:99999"})
    void malformedAddressIsRefusedByName(String url) {
        assertThatThrownBy(() -> endpoint(url, "mine")).hasMessageContaining("CAIRN_URL must be");
    }

    @Test
    void tokenCannotCarryASecondHeader() {
        assertThatThrownBy(() -> endpoint("", "mine\r\nHost: other")).hasMessageContaining("Copy it again");
    }

    private Endpoint endpoint(String url, String token) {
        return Endpoint.of(Settings.of(Map.of("CAIRN_HOME", home.toString(), "CAIRN_URL", url, "CAIRN_TOKEN", token)));
    }
}
