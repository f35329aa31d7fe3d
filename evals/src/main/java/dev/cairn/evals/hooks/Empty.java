package dev.cairn.evals.hooks;

/** The program of the empty jar that hooks are measured against. */
public final class Empty {
    private Empty() {}

    public static void main(String[] args) {}
}
