package dev.cairn.core.redact;

/** Text that has been redacted. Only the {@link Redactor} can create one, so the type proves that this was done. */
public final class Redacted {
    private final String text;
    private final int count;

    Redacted(String text, int count) {
        this.text = text;
        this.count = count;
    }

    public String text() {
        return text;
    }

    /** How many secrets this redaction replaced; placeholders that were already there do not count. */
    public int count() {
        return count;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Redacted that && count == that.count && text.equals(that.text);
    }

    @Override
    public int hashCode() {
        return 31 * text.hashCode() + count;
    }

    /** Leaves the text out, so that it cannot reach a log. */
    @Override
    public String toString() {
        return "Redacted[length=" + text.length() + ", count=" + count + "]";
    }
}
