package dev.cairn.embedded.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.json.Json;
import dev.cairn.embedded.kafka.KafkaBroker;
import dev.cairn.embedded.postgres.PostgresDataFolder;
import dev.cairn.embedded.postgres.PostgresPrograms;
import dev.cairn.embedded.process.JavaCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.yaml.snakeyaml.Yaml;

/** Holds compose.yaml against what `up --cluster` runs, which the black-box tests run for real. */
class ComposeTest {
    private static final Path ROOT = Path.of("../..");

    /** The containers read these from the volume that they are generated in. */
    private static final Set<String> SECRETS = Set.of("CAIRN_ADMIN_TOKEN", "CAIRN_SERVICE_SECRET", "CAIRN_DB_PASSWORD");

    private JsonNode containers;
    private ServerSettings settings;
    private ProcessLayout cluster;

    @BeforeEach
    void read(@TempDir Path home) throws IOException {
        containers = Json.tree(new Yaml().load(text("compose.yaml"))).path("services");
        settings = new ServerSettings(new CairnHome(home), Map.of("CAIRN_HOME", home.toString()));
        cluster = ProcessLayout.arrange(DeploymentMode.CLUSTER, settings, Optional.empty(), Set.of());
    }

    @Test
    void runsTheSameSixAndPublishesOnlyTheGateway() {
        assertThat(containers.fieldNames()).toIterable().containsExactlyElementsOf(cluster.processes());
        for (String name : cluster.processes()) {
            JsonNode container = containers.path(name);
            assertThat(container.has("ports")).as(name).isEqualTo(name.equals("memory-gateway"));
            assertThat(container.at("/healthcheck/test")).as(name).isNotEmpty();
            assertThat(container.path("restart").asText()).as(name).isEqualTo("unless-stopped");
            assertThat(container.path("environment").fieldNames())
                    .toIterable()
                    .noneMatch(setting -> setting.matches(".*(PASSWORD|SECRET|TOKEN).*"));
        }
    }

    @ParameterizedTest
    @EnumSource(value = ServiceKind.class, names = "STANDALONE", mode = EnumSource.Mode.EXCLUDE)
    void eachServiceGetsTheSameSettingsAndFlags(ServiceKind service) throws IOException {
        JsonNode container = containers.path(service.processName());
        String entryPoint = text("deploy/docker/cairn-service");
        Set<String> local = new TreeSet<>(
                settings.environment(service, service.processName(), cluster).keySet());
        local.removeIf(name -> !name.startsWith("CAIRN_"));

        assertThat(local).filteredOn(SECRETS::contains).allMatch(name -> entryPoint.contains("generated " + name));
        local.removeAll(SECRETS);
        // The services' containers do not mount the database's volume.
        local.remove("CAIRN_DB_FOLDER");
        assertThat(container.path("environment").fieldNames()).toIterable().containsExactlyInAnyOrderElementsOf(local);
        assertThat(container.at("/build/args/SERVICE").asText()).isEqualTo(service.processName());
        assertThat(words(container.path("command"))).isEqualTo(service.javaFlags());
        assertThat(entryPoint)
                .contains(JavaCommand.command(List.of(), Map.of()).words().stream()
                        .skip(1)
                        .toList());
    }

    @Test
    void addressesLeadToTheContainersThatServeThem() {
        JsonNode gateway = containers.at("/memory-gateway/environment");
        JsonNode postgres = containers.at("/postgres/environment");

        assertThat(gateway.path("CAIRN_RETRIEVAL_URL").asText())
                .isEqualTo("http://retrieval-service:"
                        + containers
                                .at("/retrieval-service/environment/CAIRN_PORT")
                                .asText());
        assertThat(containers
                        .at("/kafka/environment/KAFKA_ADVERTISED_LISTENERS")
                        .asText())
                .isEqualTo("PLAINTEXT://" + gateway.path("CAIRN_KAFKA_SERVERS").asText())
                .isEqualTo("PLAINTEXT://"
                        + containers
                                .at("/ingest-worker/environment/CAIRN_KAFKA_SERVERS")
                                .asText());
        assertThat(gateway.path("CAIRN_DB_URL").asText())
                .isEqualTo("postgresql://%s@postgres:5432/%s"
                        .formatted(
                                postgres.path("POSTGRES_USER").asText(),
                                postgres.path("POSTGRES_DB").asText()));
        assertThat(containers.at("/memory-gateway/ports/0").asText())
                .endsWith(":" + gateway.path("CAIRN_PORT").asText());
    }

    @ParameterizedTest
    @EnumSource(value = ServiceKind.class, names = "STANDALONE", mode = EnumSource.Mode.EXCLUDE)
    void eachServiceCanReachTheHostAndIsBuiltThroughAProxy(ServiceKind service) throws IOException {
        JsonNode container = containers.path(service.processName());

        assertThat(words(container.path("extra_hosts"))).contains("host.docker.internal:host-gateway");
        // The JSON leaves out what has no value.
        Map<String, Map<String, Map<String, Map<String, Map<String, Object>>>>> file =
                new Yaml().load(text("compose.yaml"));
        assertThat(file.get("services").get(service.processName()).get("build").get("args"))
                .containsKeys("HTTPS_PROXY", "NO_PROXY", "USE_SYSTEM_CA_CERTS");
    }

    @Test
    void postgresHasTheSameVersionAndTuning() throws IOException {
        assertThat(text("deploy/docker/postgres.Dockerfile")).contains("-pg" + PostgresPrograms.MAJOR_VERSION + "\n");
        assertThat(words(containers.at("/postgres/command")).stream().skip(1))
                .isEqualTo(PostgresDataFolder.TUNING.stream()
                        .map(setting -> "--" + setting)
                        .toList());
    }

    @Test
    void kafkaHasTheSameVersionAndTuning() throws IOException {
        JsonNode kafka = containers.path("kafka");

        assertThat(text("deploy/kafka/pom.xml"))
                .contains("<version>" + kafka.path("image").asText().replace("apache/kafka:", "") + "</version>");
        KafkaBroker.TUNING.forEach((name, value) -> {
            String variable = "KAFKA_" + name.toUpperCase(Locale.ROOT).replace('.', '_');
            assertThat(kafka.path("environment").path(variable).asText())
                    .as(variable)
                    .isEqualTo(value);
        });
    }

    private static String text(String file) throws IOException {
        return Files.readString(ROOT.resolve(file));
    }

    private static List<String> words(JsonNode array) {
        List<String> words = new ArrayList<>();
        array.forEach(word -> words.add(word.asText()));
        return words;
    }
}
