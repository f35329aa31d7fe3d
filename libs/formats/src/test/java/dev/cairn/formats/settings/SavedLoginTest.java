package dev.cairn.formats.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SavedLoginTest {
    private static final String SERVER = "https://cairn.example.com";

    @TempDir
    Path home;

    @BeforeEach
    void logIn() throws IOException {
        new SavedLogin(SERVER, "cairn_mine").write(home);
    }

    @Test
    void loginComesBeforeTheHomesOwnServer() throws IOException {
        EnvFile.write(home.resolve(Settings.SERVER_FILE), Map.of("CAIRN_URL", "http://127.0.0.1:8720"));

        assertThat(endpoint("CAIRN_URL", ""))
                .isEqualTo(new Endpoint(URI.create(SERVER), "cairn_mine", false, Map.of()));
    }

    @Test
    void itsTokenGoesToNoOtherAddress() {
        assertThat(endpoint("CAIRN_URL", SERVER + "/").token()).isEqualTo("cairn_mine");
        assertThatThrownBy(() -> endpoint("CAIRN_URL", "https://other.example.com"))
                .hasMessageContaining("Set CAIRN_TOKEN");
    }

    @Test
    void givenTokenIsUsedAtTheLoginsAddress() {
        assertThat(endpoint("CAIRN_TOKEN", "cairn_agent"))
                .isEqualTo(new Endpoint(URI.create(SERVER), "cairn_agent", false, Map.of()));
    }

    private Endpoint endpoint(String name, String value) {
        return Endpoint.of(Settings.of(Map.of("CAIRN_HOME", home.toString(), name, value)));
    }
}
