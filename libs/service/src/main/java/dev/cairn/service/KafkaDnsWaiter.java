package dev.cairn.service;

import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.metrics.KafkaMetric;
import org.apache.kafka.common.metrics.MetricsReporter;
import org.apache.kafka.common.utils.Utils;
import org.jboss.logging.Logger;

/**
 * Makes the thread that creates a Kafka client wait until a broker's host name resolves. Otherwise the client's
 * constructor would fail, and Quarkus's Kafka connector would never try again. This class reports no metrics. It
 * implements {@link MetricsReporter} only because the constructor calls reporters before it looks up host names.
 */
public final class KafkaDnsWaiter implements MetricsReporter {
    private static final Logger LOG = Logger.getLogger(KafkaDnsWaiter.class);
    private static final Duration PAUSE = Duration.ofSeconds(2);

    @Override
    public void configure(Map<String, ?> client) {
        String servers = String.valueOf(client.get("bootstrap.servers"));
        if (!resolves(servers)) {
            LOG.warnf("%s does not resolve. Jobs are found by polling until it does.", servers);
        }
        try {
            while (!resolves(servers)) {
                Thread.sleep(PAUSE.toMillis());
            }
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }

    private static boolean resolves(String servers) {
        return Arrays.stream(servers.split(",", -1))
                .map(server -> Utils.getHost(server.strip()))
                .anyMatch(host -> host != null && !new InetSocketAddress(host, 0).isUnresolved());
    }

    @Override
    public void init(List<KafkaMetric> metrics) {}

    @Override
    public void metricChange(KafkaMetric metric) {}

    @Override
    public void metricRemoval(KafkaMetric metric) {}

    @Override
    public void close() {}
}
