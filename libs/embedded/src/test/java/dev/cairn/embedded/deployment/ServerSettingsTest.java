package dev.cairn.embedded.deployment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cairn.core.settings.EnvFile;
import dev.cairn.embedded.host.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServerSettingsTest {
    private static final String EXTERNAL = "postgresql://team@127.0.0.1/memory";

    @TempDir
    Path home;

    @Test
    void whereTheServerIsOutlivesTheEnvironmentThatSaidSo() throws IOException {
        Map<String, String> first = up(Map.of(
                "CAIRN_PORT", "8800",
                "CAIRN_DB_URL", EXTERNAL,
                "CAIRN_DB_PASSWORD", "given",
                "CAIRN_ADMIN_TOKEN", "chosen"));

        assertThat(up(Map.of())).isEqualTo(first).containsEntry("CAIRN_DB_PASSWORD", "given");
    }

    @Test
    void otherSettingsHoldOnlyWhileTheyAreSet() throws IOException {
        assertThat(up(Map.of("CAIRN_LLM_MODEL", "m"))).containsKey("CAIRN_LLM_MODEL");
        assertThat(up(Map.of())).doesNotContainKey("CAIRN_LLM_MODEL");
    }

    @Test
    void anEmptyValueOrTheConfigFileEndsWhatWasRemembered() throws IOException {
        up(Map.of("CAIRN_PORT", "8800", "CAIRN_DB_URL", EXTERNAL));

        Path config = Files.writeString(home.resolve("config.env"), "CAIRN_PORT=8801");
        assertThat(up(Map.of("CAIRN_DB_URL", ""))).containsEntry("CAIRN_PORT", "8801");

        Files.delete(config);
        assertThat(up(Map.of())).containsEntry("CAIRN_PORT", "8720").doesNotContainValue(EXTERNAL);
    }

    @Test
    void theManagedDatabasesPasswordIsNeverSentToAnother() throws IOException {
        assertThat(up(Map.of()))
                .containsEntry(
                        "CAIRN_DB_PASSWORD",
                        EnvFile.read(home.resolve("secrets.env")).get("CAIRN_DB_PASSWORD"));
        assertThat(up(Map.of("CAIRN_DB_URL", EXTERNAL))).doesNotContainKey("CAIRN_DB_PASSWORD");
    }

    @Test
    void aDatabaseThatIsDownOrMisspeltIsReportedWithoutItsPassword() throws IOException {
        String address = "127.0.0.1:" + Ports.pick(List.of());

        assertThatThrownBy(() -> Preflight.requireDatabase("postgres://team:hunter@2@" + address + "/memory"))
                .hasMessageContaining("Nothing answers at " + address)
                .hasMessageNotContaining("hunter");
        assertThatThrownBy(() -> Preflight.requireDatabase("team:hunter2@" + address))
                .hasMessageContaining("must look like postgresql://")
                .hasMessageNotContaining("hunter");
    }

    /** What a successful `up` with this environment tells the standalone server. */
    private Map<String, String> up(Map<String, String> given) throws IOException {
        Map<String, String> environment = new HashMap<>(given);
        environment.put("CAIRN_HOME", home.toString());
        ServerSettings settings = new ServerSettings(new Home(home), environment);
        Layout layout = Layout.arrange(Mode.STANDALONE, settings, Optional.empty(), Set.of());
        settings.remember(layout);
        return settings.environment(Service.STANDALONE, layout);
    }
}
