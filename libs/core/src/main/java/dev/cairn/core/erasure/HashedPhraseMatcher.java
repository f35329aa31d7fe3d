package dev.cairn.core.erasure;

import dev.cairn.core.text.KeyedHash;
import dev.cairn.core.text.RemovedRanges;
import dev.cairn.core.text.TextRange;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Finds erased phrases as {@link PhraseMatcher} does, but knows only their lengths and keyed hashes. */
public final class HashedPhraseMatcher {
    private static final int ENTRY_BYTES = Integer.BYTES + Character.BYTES + Long.BYTES;
    private static final int MAX_WINDOW = 32;

    /**
     * One hashed phrase. {@code probe} is 16 bits of a rolling hash of the phrase's start, and the slower keyed hash is
     * computed only where the probe matches.
     */
    private record Entry(int length, char probe, long hash) {}

    private final KeyedHash key;
    private final long base;
    private final Map<Integer, Map<Character, List<Entry>>> byWindow;

    /** Creates a matcher from results of {@link #hash} that were made with the same key. */
    public HashedPhraseMatcher(KeyedHash key, Collection<byte[]> stored) {
        this.key = key;
        base = base(key);
        List<Entry> entries = new ArrayList<>();
        for (byte[] bytes : stored) {
            for (ByteBuffer rest = ByteBuffer.wrap(bytes); rest.hasRemaining(); ) {
                entries.add(new Entry(rest.getInt(), rest.getChar(), rest.getLong()));
            }
        }
        byWindow = entries.stream()
                .distinct()
                .collect(Collectors.groupingBy(entry -> window(entry.length()), Collectors.groupingBy(Entry::probe)));
    }

    public static byte[] hash(KeyedHash key, PhraseMatcher phrases) {
        long base = base(key);
        ByteBuffer bytes = ByteBuffer.allocate(ENTRY_BYTES * phrases.folded().size());
        for (String phrase : phrases.folded()) {
            long rolling = 0;
            for (int at = 0; at < window(phrase.length()); at++) {
                rolling = (rolling + phrase.charAt(at)) * base;
            }
            bytes.putInt(phrase.length()).putChar(probe(rolling)).putLong(hash(key, phrase));
        }
        return bytes.array();
    }

    public RemovedRanges find(String text) {
        return byWindow.isEmpty()
                ? RemovedRanges.NONE
                : FoldedText.readings(text).stream().map(this::find).reduce(RemovedRanges.NONE, RemovedRanges::and);
    }

    private RemovedRanges find(FoldedText searched) {
        String letters = searched.letters();
        List<TextRange> found = new ArrayList<>();
        byWindow.forEach((window, entries) -> {
            BitSet probes = new BitSet();
            entries.keySet().forEach(probes::set);
            long oldestWeight = 1;
            long rolling = 0;
            for (int at = 0; at < letters.length(); at++) {
                if (at < window) {
                    oldestWeight *= base;
                } else {
                    rolling -= letters.charAt(at - window) * oldestWeight;
                }
                rolling = (rolling + letters.charAt(at)) * base;
                int start = at + 1 - window;
                if (start < 0 || !probes.get(probe(rolling))) {
                    continue;
                }
                for (Entry entry : entries.getOrDefault(probe(rolling), List.of())) {
                    int end = start + entry.length();
                    if (end <= letters.length()
                            && PhraseMatcher.mayMatch(searched, letters, start, end)
                            && hash(key, letters.substring(start, end)) == entry.hash()) {
                        found.add(searched.source(start, end));
                    }
                }
            }
        });
        return new RemovedRanges(found);
    }

    /**
     * Returns how many of a phrase's first letters the rolling hash covers. The length is rounded down to a power of
     * two, so that phrases share a few sizes and a text is scanned only once for each size.
     */
    private static int window(int length) {
        return Math.min(MAX_WINDOW, Integer.highestOneBit(length));
    }

    private static char probe(long rolling) {
        return (char) (rolling >>> (Long.SIZE - Character.SIZE));
    }

    private static long base(KeyedHash key) {
        return ByteBuffer.wrap(key.of("rolling base")).getLong() | 1;
    }

    private static long hash(KeyedHash key, String letters) {
        return ByteBuffer.wrap(key.of("erased phrase", letters)).getLong();
    }
}
