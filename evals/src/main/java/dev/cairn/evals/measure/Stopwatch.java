package dev.cairn.evals.measure;

/** Measures the time that has passed since the stopwatch was created. */
public final class Stopwatch {
    private final long start = System.nanoTime();

    public static double millisOf(Runnable work) {
        Stopwatch watch = new Stopwatch();
        work.run();
        return watch.millis();
    }

    public double millis() {
        return (System.nanoTime() - start) / 1e6;
    }

    public double seconds() {
        return millis() / 1e3;
    }
}
