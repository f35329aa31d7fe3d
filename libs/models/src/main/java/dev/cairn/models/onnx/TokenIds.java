package dev.cairn.models.onnx;

/** The token ids of one text or one pair of texts, with the segment that each token belongs to. */
@SuppressWarnings("ArrayRecordComponent") // Token ids are never compared.
public record TokenIds(long[] ids, long[] segments) {
    public int length() {
        return ids.length;
    }
}
