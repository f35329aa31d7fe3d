package dev.cairn.formats.transcript;

import java.util.ArrayList;
import java.util.List;

/** Cuts turns into lists that each fit one request under the server's default limits. */
public final class TurnBatches {
    private static final int TURNS = 2_000;

    /** A character takes up to six bytes in JSON, and a request's body may have 16 MiB. */
    private static final int CHARS = 2_000_000;

    private TurnBatches() {}

    public static List<List<LogTurn>> of(List<LogTurn> turns) {
        List<List<LogTurn>> batches = new ArrayList<>();
        int start = 0;
        int chars = 0;
        for (int at = 0; at < turns.size(); at++) {
            int length = turns.get(at).content().length();
            if (at > start && (at - start == TURNS || chars + length > CHARS)) {
                batches.add(turns.subList(start, at));
                start = at;
                chars = 0;
            }
            chars += length;
        }
        if (start < turns.size()) {
            batches.add(turns.subList(start, turns.size()));
        }
        return batches;
    }
}
