package dev.cairn.gateway.background;

import dev.cairn.domain.status.NoticeSource;
import io.quarkus.scheduler.Scheduled;
import io.smallrye.common.annotation.Identifier;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jspecify.annotations.Nullable;

/**
 * Creates the cluster's Kafka topics, and reports a notice when the broker is unusable. Without the notice the failure
 * would go unseen, because workers fall back to polling.
 */
@Singleton
class KafkaMonitor implements NoticeSource {
    private static final int TIMEOUT_MILLIS = 4000;
    private static final List<String> TOPICS = List.of("cairn-fast", "cairn-slow", "cairn-evolve");

    /** The number of partitions of each topic, which is the most workers that can consume the topic at once. */
    private static final int PARTITIONS = 8;

    private final boolean inUse;
    private final Map<String, Object> client;
    private volatile @Nullable String trouble;

    KafkaMonitor(
            @ConfigProperty(name = "cairn.kafka.servers") Optional<String> servers,
            @Identifier("default-kafka-broker") Map<String, Object> client) {
        inUse = servers.isPresent();
        this.client = new HashMap<>(client);
        this.client.put(AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, TIMEOUT_MILLIS);
        this.client.put(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, TIMEOUT_MILLIS);
    }

    @Override
    public Optional<String> notice() {
        return Optional.ofNullable(trouble)
                .map(cause -> cause + " Workers find their jobs by polling, so writes take a few seconds longer.");
    }

    @Scheduled(every = "5s", concurrentExecution = Scheduled.ConcurrentExecution.SKIP)
    void check() throws InterruptedException {
        if (inUse) {
            try {
                provideTopics();
                trouble = null;
            } catch (ExecutionException | KafkaException e) {
                trouble = describe(e.getCause());
            }
        }
    }

    /** Describes a failure by its type alone, because its message may quote a setting that holds a password. */
    private static @Nullable String describe(@Nullable Throwable failure) {
        if (failure instanceof TopicExistsException) {
            // Another replica has just created the topic.
            return null;
        }
        if (failure instanceof AuthenticationException) {
            return "Kafka is not in use: the login or TLS failed ("
                    + failure.getClass().getSimpleName() + "). Check the KAFKA_ settings.";
        }
        if (failure instanceof ApiException && !(failure instanceof RetriableException)) {
            return "Kafka is not in use: it refuses to create a topic ("
                    + failure.getClass().getSimpleName() + "). Create " + String.join(", ", TOPICS)
                    + ", and let Cairn read and write them.";
        }
        return "Kafka is unreachable.";
    }

    private void provideTopics() throws ExecutionException, InterruptedException {
        Admin admin = Admin.create(client);
        try {
            Set<String> present = admin.listTopics().names().get();
            admin.createTopics(TOPICS.stream()
                            .filter(topic -> !present.contains(topic))
                            .map(topic -> new NewTopic(topic, Optional.of(PARTITIONS), Optional.empty()))
                            .toList())
                    .all()
                    .get();
        } finally {
            admin.close(Duration.ZERO);
        }
    }
}
