package dev.cairn.models.onnx;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Creates thread pools for running models, with one thread for each core. Threads start on first use. */
public final class ModelThreads {
    private ModelThreads() {}

    public static ExecutorService named(String name) {
        return Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors(), work -> {
            Thread thread = new Thread(work, name);
            thread.setDaemon(true);
            return thread;
        });
    }
}
