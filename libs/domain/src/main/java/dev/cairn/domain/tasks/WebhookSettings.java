package dev.cairn.domain.tasks;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Where changes to tasks may be sent. */
@ConfigMapping(prefix = "cairn.webhooks")
public interface WebhookSettings {

    /** The hosts that may be called, each with or without a port, separated by commas. With none, webhooks are off. */
    Optional<List<String>> hosts();

    /** How long a receiver has to answer. */
    @WithDefault("5s")
    Duration timeout();

    default AllowedWebhookHosts allowedHosts() {
        return new AllowedWebhookHosts(hosts().orElse(List.of()));
    }
}
