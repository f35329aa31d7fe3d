package dev.cairn.domain.tasks;

import dev.cairn.store.jobs.NewJob;
import dev.cairn.store.jobs.Stage;

/** The input of the job that sends one revision of a task to one webhook. */
public record WebhookDelivery(long webhook, String task, int revision) {

    /**
     * Returns the key that makes a webhook's deliveries run one at a time and in order. A receiver that hangs then
     * blocks at most one worker thread.
     */
    static String orderKey(long webhook) {
        return "webhook:" + webhook;
    }

    public NewJob work() {
        return new NewJob("webhook", Stage.DELIVERING, orderKey(webhook), this);
    }
}
