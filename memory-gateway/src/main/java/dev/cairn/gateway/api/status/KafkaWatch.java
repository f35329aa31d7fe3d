package dev.cairn.gateway.api.status;

import dev.cairn.domain.status.NoticeSource;
import io.quarkus.scheduler.Scheduled;
import io.smallrye.common.annotation.Identifier;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.common.KafkaException;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Asks a cluster's broker whether it is there. Nothing else would tell, since workers do without it. */
@Singleton
class KafkaWatch implements NoticeSource {
    private static final int PATIENCE_MILLIS = 4000;

    private final boolean inUse;
    private final Map<String, Object> client;
    private volatile boolean unreachable;

    KafkaWatch(
            @ConfigProperty(name = "cairn.kafka.servers") Optional<String> servers,
            @Identifier("default-kafka-broker") Map<String, Object> client) {
        inUse = servers.isPresent();
        this.client = new HashMap<>(client);
    }

    @Override
    public Optional<String> notice() {
        return unreachable
                ? Optional.of(
                        "Kafka is unreachable. Workers find their jobs by polling, so writes take a few seconds longer.")
                : Optional.empty();
    }

    @Scheduled(every = "5s", concurrentExecution = Scheduled.ConcurrentExecution.SKIP)
    void check() throws InterruptedException {
        if (inUse) {
            try {
                ask();
                unreachable = false;
            } catch (ExecutionException | KafkaException e) {
                unreachable = true;
            }
        }
    }

    private void ask() throws ExecutionException, InterruptedException {
        Admin admin = Admin.create(client);
        try {
            admin.describeCluster(new DescribeClusterOptions().timeoutMs(PATIENCE_MILLIS))
                    .clusterId()
                    .get();
        } finally {
            admin.close(Duration.ZERO);
        }
    }
}
