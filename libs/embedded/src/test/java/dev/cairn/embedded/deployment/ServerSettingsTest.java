package dev.cairn.embedded.deployment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cairn.embedded.host.Ports;
import dev.cairn.formats.settings.EnvFile;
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
    void aFirstStartThatFailsIsRememberedAndALaterOneIsNot() throws IOException {
        assertThatThrownBy(settings(Map.of("CAIRN_PORT", "88o0"))::rememberIfFirst)
                .hasMessageContaining("88o0");
        assertThat(settings(Map.of()).port()).isEqualTo(8720);

        settings(Map.of("CAIRN_PORT", "8800", "CAIRN_DB_URL", EXTERNAL + "-typo"))
                .rememberIfFirst();
        settings(Map.of("CAIRN_DB_URL", EXTERNAL)).rememberIfFirst();
        Map<String, String> first = up(Map.of());
        assertThat(first).containsEntry("CAIRN_PORT", "8800").containsEntry("CAIRN_DB_URL", EXTERNAL);

        settings(Map.of("CAIRN_PORT", "880", "CAIRN_DB_URL", EXTERNAL + "-typo"))
                .rememberIfFirst();
        assertThat(up(Map.of())).isEqualTo(first);
    }

    @Test
    void theDatabaseIsNamedWithoutItsPassword() throws IOException {
        for (String url :
                List.of("postgresql://team:hunter@2@db:5433/memory", "postgresql://db:5433/memory?password=a@b")) {
            assertThat(settings(Map.of("CAIRN_DB_URL", url)).databaseName()).isEqualTo("postgresql://db:5433/memory");
        }
        assertThat(settings(Map.of()).databaseName()).contains("own", home.toString());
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

        assertThatThrownBy(() -> PreflightChecks.requireDatabase("postgres://team:hunter@2@" + address + "/memory"))
                .hasMessageContaining("Nothing answers at " + address)
                .hasMessageNotContaining("hunter");
        assertThatThrownBy(() -> PreflightChecks.requireDatabase("team:hunter2@" + address))
                .hasMessageContaining("must look like postgresql://")
                .hasMessageNotContaining("hunter");
    }

    @Test
    void replicasDifferFromTheFirstOnlyInNameAndPort() throws IOException {
        ServerSettings two = settings(Map.of("CAIRN_REPLICAS_GATEWAY", "2", "CAIRN_REPLICAS_INGEST", "3"));
        ProcessLayout layout = ProcessLayout.arrange(DeploymentMode.CLUSTER, two, Optional.empty(), Set.of());

        assertThat(layout.replicas(ServiceKind.GATEWAY)).containsExactly("memory-gateway", "memory-gateway-2");
        assertThat(layout.replicas(ServiceKind.INGEST))
                .containsExactly("ingest-worker", "ingest-worker-2", "ingest-worker-3");
        assertThat(layout.ports().values()).doesNotHaveDuplicates();
        // So adding a replica restarts none of the others.
        Map<String, String> first =
                settings(Map.of()).environment(ServiceKind.GATEWAY, ServiceKind.GATEWAY.processName(), layout);
        assertThat(two.environment(ServiceKind.GATEWAY, ServiceKind.GATEWAY.processName(), layout))
                .isEqualTo(first);
        first.put("CAIRN_PORT", String.valueOf(layout.port("memory-gateway-2")));
        assertThat(two.environment(ServiceKind.GATEWAY, "memory-gateway-2", layout))
                .isEqualTo(first);
        assertThatThrownBy(() -> settings(Map.of("CAIRN_REPLICAS_INGEST", "0")).replicas(ServiceKind.INGEST))
                .hasMessageContaining("CAIRN_REPLICAS_INGEST is '0'");
    }

    private ServerSettings settings(Map<String, String> given) throws IOException {
        Map<String, String> environment = new HashMap<>(given);
        environment.put("CAIRN_HOME", home.toString());
        return new ServerSettings(new CairnHome(home), environment);
    }

    /** What a successful `up` with this environment tells the standalone server. */
    private Map<String, String> up(Map<String, String> given) throws IOException {
        ServerSettings settings = settings(given);
        ProcessLayout layout = ProcessLayout.arrange(DeploymentMode.STANDALONE, settings, Optional.empty(), Set.of());
        settings.remember(layout);
        return settings.environment(ServiceKind.STANDALONE, ServiceKind.STANDALONE.processName(), layout);
    }
}
