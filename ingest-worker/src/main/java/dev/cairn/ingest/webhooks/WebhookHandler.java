package dev.cairn.ingest.webhooks;

import dev.cairn.domain.tasks.WebhookOutbox;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobHandler;
import dev.cairn.store.jobs.NextStep;
import dev.cairn.store.jobs.Stage;
import jakarta.inject.Singleton;
import java.util.Optional;

/** Runs the job that tells a webhook about one change (a revision) of a task. Delivery is at least once. */
@Singleton
class WebhookHandler implements JobHandler {

    /** The result of a delivery job. {@code sent} is false if the revision no longer needed sending. */
    private record Result(boolean sent) {}

    private final WebhookOutbox deliveries;
    private final WebhookSender sender;

    WebhookHandler(WebhookOutbox deliveries, WebhookSender sender) {
        this.deliveries = deliveries;
        this.sender = sender;
    }

    @Override
    public Stage stage() {
        return Stage.DELIVERING;
    }

    @Override
    public Effect prepare(Job job) {
        Optional<WebhookOutbox.Message> message = deliveries.pending(job);
        if (message.isEmpty()) {
            return () -> NextStep.succeed(new Result(false));
        }
        sender.post(message.get().webhook(), message.get().body(), job.attempts());
        return () -> {
            deliveries.markDelivered(job);
            return NextStep.succeed(new Result(true));
        };
    }
}
