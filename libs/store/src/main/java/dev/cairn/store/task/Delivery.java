package dev.cairn.store.task;

import dev.cairn.store.jobs.Stage;
import dev.cairn.store.jobs.Work;

/** The input of the job that sends one revision of a task to one webhook. */
public record Delivery(long webhook, String task, int revision) {

    /** One webhook's deliveries run in order, so a receiver that hangs takes up one slot at most. */
    static String orderKey(long webhook) {
        return "webhook:" + webhook;
    }

    public Work work() {
        return new Work("webhook", Stage.DELIVERING, orderKey(webhook), this);
    }
}
