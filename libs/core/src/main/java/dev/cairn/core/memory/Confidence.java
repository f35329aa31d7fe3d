package dev.cairn.core.memory;

import dev.cairn.core.text.Labelled;

/** The three named levels of confidence, each with its value between 0 and 1. */
public enum Confidence implements Labelled {
    LOW(0.3),
    MEDIUM(0.6),
    HIGH(0.9);

    private final double value;

    Confidence(double value) {
        this.value = value;
    }

    public double value() {
        return value;
    }

    public static Confidence nearest(double value) {
        if (value < (LOW.value + MEDIUM.value) / 2) {
            return LOW;
        }
        return value < (MEDIUM.value + HIGH.value) / 2 ? MEDIUM : HIGH;
    }
}
