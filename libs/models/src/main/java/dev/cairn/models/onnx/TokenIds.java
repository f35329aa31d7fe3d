package dev.cairn.models.onnx;

/** The token ids of one text or one pair of texts, with the segment that each token belongs to. */
public final class TokenIds {
    private final long[] ids;
    private final long[] segments;

    TokenIds(long[] ids, long[] segments) {
        this.ids = ids;
        this.segments = segments;
    }

    public int length() {
        return ids.length;
    }

    long[] ids() {
        return ids;
    }

    long[] segments() {
        return segments;
    }
}
