package dev.cairn.domain.tasks;

import dev.cairn.store.jobs.NewJob;
import dev.cairn.store.jobs.Stage;

/** The input of the job that sends one revision of a task to one webhook. */
public record WebhookDelivery(long webhook, String task, int revision) {

    /** One webhook's deliveries run in order, so a receiver that hangs takes up one slot at most. */
    static String orderKey(long webhook) {
        return "webhook:" + webhook;
    }

    public NewJob work() {
        return new NewJob("webhook", Stage.DELIVERING, orderKey(webhook), this);
    }
}
