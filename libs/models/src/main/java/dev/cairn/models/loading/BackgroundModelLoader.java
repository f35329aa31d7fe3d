package dev.cairn.models.loading;

import dev.cairn.core.error.CairnException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jboss.logging.Logger;

/** Loads one model on a thread of its own, and keeps trying until it succeeds or is closed. */
public final class BackgroundModelLoader<T extends Model> implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(BackgroundModelLoader.class);

    /** The first retry comes soon, because an endpoint that starts together with Cairn is often only a moment late. */
    private static final Duration FIRST_PAUSE = Duration.ofSeconds(1);

    /** This limits how long the model stays unavailable after the cause of a failure is fixed. */
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(30);

    private final String label;
    private final Supplier<T> loader;
    private final CountDownLatch settled = new CountDownLatch(1);
    private final CountDownLatch closed = new CountDownLatch(1);
    private volatile ModelState<T> state = ModelState.loading();

    private BackgroundModelLoader(String label, Supplier<T> loader) {
        this.label = label;
        this.loader = loader;
    }

    /** Starts loading; {@code label} names the model in the log. */
    public static <T extends Model> BackgroundModelLoader<T> start(String label, Supplier<T> loader) {
        BackgroundModelLoader<T> load = new BackgroundModelLoader<>(label, loader);
        Thread thread = new Thread(load::loadUntilDone, "model-loader");
        thread.setDaemon(true);
        thread.start();
        return load;
    }

    public ModelState<T> state() {
        return state;
    }

    /** Waits until the first attempt has ended or the time limit has passed, and returns the state. */
    public ModelState<T> await(Duration limit) {
        try {
            return settled.await(limit.toMillis(), TimeUnit.MILLISECONDS) ? state : ModelState.loading();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return state;
        }
    }

    @Override
    public synchronized void close() {
        closed.countDown();
        ModelState<T> last = state;
        state = ModelState.unavailable("The " + label + " has been released.");
        settled.countDown();
        last.model().ifPresent(Model::close);
    }

    private void loadUntilDone() {
        long pause = FIRST_PAUSE.toMillis();
        try {
            while (!attempt() && !closed.await(pause, TimeUnit.MILLISECONDS)) {
                pause = Math.min(2 * pause, LONGEST_PAUSE.toMillis());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private boolean attempt() {
        ModelState<T> outcome;
        try {
            outcome = ModelState.ready(loader.get());
        } catch (CairnException e) {
            outcome = ModelState.unavailable(e.detail());
        } catch (RuntimeException | LinkageError | OutOfMemoryError e) {
            // Treat any other failure, even a missing native library, as a failed attempt. The service can then still
            // start, with keyword search alone if it has no embedding model.
            outcome = ModelState.unavailable("The " + label + " could not be loaded: " + e);
        }
        publish(outcome);
        return outcome.available();
    }

    private synchronized void publish(ModelState<T> outcome) {
        if (closed.getCount() == 0) {
            outcome.model().ifPresent(Model::close);
            return;
        }
        if (outcome.available()) {
            LOG.infof("Loaded the %s", label);
        } else if (!outcome.equals(state)) {
            LOG.warnf(
                    "Running without the %s, and trying again in the background. %s",
                    label, outcome.problem().orElseThrow());
        }
        state = outcome;
        settled.countDown();
    }
}
